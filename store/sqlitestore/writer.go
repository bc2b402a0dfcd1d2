package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// durable syncs the log at each commit. On macOS a plain fsync stops at the
	// drive's cache; other systems ignore fullfsync.
	durable = "_pragma=synchronous(FULL)&_pragma=fullfsync(1)"

	// erasing keeps a body that has expired, or has since been encrypted, out of
	// the file's free space.
	erasing = "_pragma=secure_delete(1)"

	// A long log lets a checkpoint copy a hot page only once. The page cache stays
	// small: a commit that split a page scans all of it, which costs more than
	// the reads that a large one saves.
	tuning = "_pragma=wal_autocheckpoint(16000)&_pragma=journal_size_limit(134217728)"

	// checkpointEvery is in commits. It keeps the log short when commits are
	// small, because a sync costs more while the file is still growing.
	checkpointEvery = 512

	// lockWait is how long a transaction waits for its turn in this process, and
	// then for the file's lock.
	lockWait = 2 * time.Second
	// lockPoll is brief, as a busy server frees the lock only between batches.
	// SQLite's own back-off soon sleeps for 100 ms, and would miss those gaps.
	lockPoll = time.Millisecond
)

var errNoTurn = fmt.Errorf("%w: the writer was not free within %v", store.ErrBusy, lockWait)

// writer is the one connection that writes. Its statements run without a
// context: an interrupt would undo a whole batch for one caller's sake.
type writer struct {
	db   *sql.DB
	conn *sql.Conn

	// turn holds a token during a transaction, and guards all below. It serves
	// waiters in order, so batches and sweep steps alternate.
	turn    chan struct{}
	closed  bool
	commits int
	// stuckLog is the log's length in pages when it last could not be emptied.
	stuckLog int
	args     []any

	begin, commit, rollback, checkpoint *sql.Stmt
	get, create, update, replace        *sql.Stmt
	keepLabels, keepReference           *sql.Stmt
	extend, expired, remove             *sql.Stmt
}

func openWriter(ctx context.Context, uri string) (*writer, error) {
	db, err := sql.Open("sqlite", uri+"?"+durable+"&"+erasing+"&"+tuning+"&_busy_timeout=1")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	w := &writer{db: db, turn: make(chan struct{}, 1)}
	if err := w.setUp(ctx); err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *writer) setUp(ctx context.Context) error {
	if err := whileLocked(ctx, func() error { return migrate(w.db) }); err != nil {
		return err
	}
	// The mode is kept in the file, so it is set once the file is known to be ours.
	var mode string
	err := whileLocked(ctx, func() error { return w.db.QueryRow("PRAGMA journal_mode = WAL").Scan(&mode) })
	if err != nil {
		return err
	}
	if mode != "wal" {
		return errors.New("the file system cannot hold a write-ahead log: use a local disk")
	}
	if w.conn, err = w.db.Conn(ctx); err != nil {
		return err
	}
	for stmt, query := range map[**sql.Stmt]string{
		&w.begin: "BEGIN IMMEDIATE", &w.commit: "COMMIT", &w.rollback: "ROLLBACK",
		&w.checkpoint: "PRAGMA wal_checkpoint(PASSIVE)",
		&w.get:        getSQL, &w.create: createSQL, &w.update: updateSQL, &w.replace: replaceSQL,
		&w.keepLabels: keepLabelsSQL, &w.keepReference: keepReferenceSQL,
		&w.extend: extendSQL, &w.expired: expiredSQL, &w.remove: removeSQL,
	} {
		err := whileLocked(ctx, func() (err error) {
			*stmt, err = w.conn.PrepareContext(context.Background(), query)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) close() (err error) {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.closed = true
	if w.conn != nil {
		err = w.conn.Close()
	}
	return errors.Join(err, w.db.Close())
}

// transact runs work under the file's write lock and commits. ctx limits only
// the wait for the lock. A transaction that changes nothing syncs nothing.
func (w *writer) transact(ctx context.Context, work func(now time.Time) error) error {
	if err := w.awaitTurn(ctx); err != nil {
		return err
	}
	defer func() { <-w.turn }()
	if w.closed {
		return store.ErrClosed
	}
	if err := whileLocked(ctx, func() error { return exec(w.begin) }); err != nil {
		return classify(err)
	}
	if err := work(clock()); err != nil {
		_ = exec(w.rollback) // fails if SQLite has rolled back by itself
		return fmt.Errorf("%w: %w", batch.ErrRolledBack, classify(err))
	}
	if err := exec(w.commit); err != nil {
		_ = exec(w.rollback)
		if resultCode(err) == sqlite3.SQLITE_FULL {
			return fmt.Errorf("%w: %w", batch.ErrRolledBack, classify(err))
		}
		return classify(err)
	}
	if w.commits++; w.commits%checkpointEvery == 0 {
		_ = exec(w.checkpoint) // the log is safe as it is, and the next one catches up
	}
	return nil
}

func (w *writer) awaitTurn(ctx context.Context) error {
	select {
	case w.turn <- struct{}{}: // the usual case needs no timer
		return nil
	default:
	}
	select {
	case w.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return batch.Withdrawn(ctx)
	case <-time.After(lockWait):
		return errNoTurn
	}
}

// whileLocked repeats try for up to lockWait while the file is locked.
func whileLocked(ctx context.Context, try func() error) error {
	for start := time.Now(); ctx.Err() == nil; time.Sleep(lockPoll) {
		if err := try(); resultCode(err) != sqlite3.SQLITE_BUSY || time.Since(start) >= lockWait {
			return err
		}
	}
	return batch.Withdrawn(ctx)
}

func exec(stmt *sql.Stmt, args ...any) error {
	_, err := stmt.Exec(args...)
	return err
}
