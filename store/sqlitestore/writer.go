package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// erasing keeps a body that has expired, or has since been encrypted, out of
	// the file's free space.
	erasing = "PRAGMA secure_delete = ON;"

	// A long log lets a checkpoint copy a hot page only once. The page cache stays
	// small: a commit that split a page scans all of it, which costs more than
	// the reads that a large one saves.
	tuning = "PRAGMA wal_autocheckpoint = 16000; PRAGMA journal_size_limit = 134217728;"

	// lockWait is how long a transaction waits for its turn in this process, and
	// then for the file's lock.
	lockWait = 2 * time.Second
	// lockPoll is brief, as a busy server frees the lock only between batches.
	lockPoll = time.Millisecond
)

var errNoTurn = fmt.Errorf("%w: the writer was not free within %v", store.ErrBusy, lockWait)

// writer is the one connection that writes. Its statements run without a
// context: an interrupt would undo a whole batch for one caller's sake.
type writer struct {
	files    *files
	pageSize int64

	// turn holds a token while the connection is in use, and guards all below. It serves
	// waiters in order, so batches and sweep steps alternate.
	turn chan struct{}
	*conn
	closed   bool
	salvaged bool
	commits  int
	updates  map[columnSet]string
	// stuckLog is the log's length in pages when it last could not be emptied.
	stuckLog int
	// sweepAhead lets a test expire records without a write, for which a full disk has no room.
	sweepAhead time.Duration
	headroom   headroom
	// advanced is when the generation last went up.
	advanced time.Time
	// reserveErr is why the reserve could not be made, when that was last tried.
	reserveErr   error
	reserveTried time.Time
}

func openWriter(ctx context.Context, path string, prepare schemaStep) (*writer, error) {
	f, err := openFiles(path)
	if err != nil {
		return nil, err
	}
	w := &writer{files: f, turn: make(chan struct{}, 1), updates: map[columnSet]string{}}
	err = f.refuseStaleLog()
	if err == nil {
		w.conn, err = connect(f.path, 0)
	}
	if err != nil {
		return nil, errors.Join(err, f.main.Close())
	}
	setUp := func() error { return whileLocked(ctx, w.setUp) }
	err = setUp()
	if outOfSpace(err) && f.releaseReserve() {
		err = setUp()
	}
	if err == nil {
		err = prepare(w, ctx)
	}
	if err != nil {
		return nil, errors.Join(err, w.conn.close(), f.main.Close())
	}
	return w, nil
}

// setUp opens the log. It writes nothing to a store that exists, so a full disk does not stop it.
func (w *writer) setUp() error {
	if err := w.files.createLog(); err != nil {
		return err
	}
	// The journal mode is kept in the file, so it is set once the file is known to be ours.
	if _, err := w.schemaVersion(); err != nil {
		return err
	}
	var mode string
	err := w.Exec(durable + erasing + tuning)
	if err == nil {
		err = w.query("PRAGMA journal_mode = WAL", nil, func(row *sqlite3.Stmt) { mode = row.ColumnText(0) })
	}
	if err != nil {
		return err
	}
	if mode != "wal" {
		return errors.New("the file system cannot hold a write-ahead log: use a local disk")
	}
	if err := w.files.createLog(); err != nil {
		return err
	}
	w.pageSize, err = w.number("SELECT page_size FROM pragma_page_size, pragma_schema_version")
	if err != nil {
		return err
	}
	return errors.Join(w.files.remember(), w.files.syncLog())
}

func (w *writer) close() error {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.closed = true
	intact := w.files.verify() == nil
	w.salvage()
	err := w.conn.close()
	if intact {
		_ = w.files.makeReserve() // The log's room is free now, and the next start may need it. A full disk is no fault of Close.
	}
	return errors.Join(err, w.files.main.Close())
}

// transact runs work under the file's write lock and commits. ctx limits only
// the wait for the lock. A transaction that changes nothing syncs nothing.
func (w *writer) transact(ctx context.Context, work func(now time.Time) error) error {
	return w.inTurn(ctx, func() error {
		if err := whileLocked(ctx, func() error { return w.run("BEGIN IMMEDIATE") }); err != nil {
			return classify(err)
		}
		err := w.commit(work)
		w.rollBack()
		w.commits++
		if w.files.failure() == nil && (outOfSpace(err) || w.commits%checkpointEvery == 0) {
			w.checkpoint()
		}
		return err
	})
}

func (w *writer) commit(work func(now time.Time) error) error {
	now := clock()
	changes := w.TotalChanges()
	err := work(now)
	if err == nil && w.TotalChanges() != changes {
		err = w.beforeCommit(now)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", batch.ErrRolledBack, classify(err))
	}
	err = classify(w.commitBuffered())
	if errors.Is(err, store.ErrFull) {
		return fmt.Errorf("%w: %w", batch.ErrRolledBack, err)
	}
	return err
}

func (w *writer) beforeCommit(now time.Time) error {
	if err := w.files.verify(); err != nil {
		return err
	}
	if err := w.advanceGeneration(now); err != nil {
		return err
	}
	return w.allocate()
}

// inTurn runs use with the connection to itself. ctx limits only the wait for that.
func (w *writer) inTurn(ctx context.Context, use func() error) error {
	if err := w.awaitTurn(ctx); err != nil {
		return err
	}
	defer func() { <-w.turn }()
	if w.closed {
		return store.ErrClosed
	}
	if err := w.files.failure(); err != nil {
		return err
	}
	defer w.salvage()
	return use()
}

func (w *writer) awaitTurn(ctx context.Context) error {
	select {
	case w.turn <- struct{}{}: // The usual case needs no timer.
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
		if err := try(); !errors.Is(err, sqlite3.BUSY) || time.Since(start) >= lockWait {
			return err
		}
	}
	return batch.Withdrawn(ctx)
}
