// Package sqlitestore keeps idem's records in one SQLite file, without cgo.
//
// Every write is synced to disk before it is acknowledged, and concurrent
// writes share a sync. Several processes on one machine may open the same file.
// It must be on a local disk: SQLite's write-ahead log does not work over a
// network file system.
package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// Store is a [store.Database] in a SQLite file. It is safe for concurrent use.
type Store struct {
	writer   *writer
	writes   *batch.Batcher
	reads    *batch.Reader
	firsts   *batch.FirstReader
	rewrites *batch.Rewriter
	// Lists have connections of their own, so that a slow one holds up no Get.
	getters, listers pool

	// alive ends when Close begins.
	alive context.Context
	close func() error
}

var (
	_ store.Database = (*Store)(nil)
	_ store.Gatherer = (*Store)(nil)
	_ store.Counter  = (*Store)(nil)
	_ store.Catalog  = (*Store)(nil)
	_ store.Rewriter = (*Store)(nil)
)

// Open opens the database at path, which is a file name and not a URL, and
// brings its schema up to date. A missing file is created, readable by its owner
// alone. A file that is not idem's, or is from a newer release, is refused and
// left as it was. ctx limits only the opening. A migration reports its steps to
// [slog.Default].
func Open(ctx context.Context, path string) (*Store, error) {
	return openWith(ctx, path, (*writer).migrate)
}

// OpenCurrent is [Open] for a tool that works beside a server. It refuses a file that needs a
// migration, which would shut out a server of the earlier release.
func OpenCurrent(ctx context.Context, path string) (*Store, error) {
	return openWith(ctx, path, (*writer).checkCurrent)
}

// schemaStep makes sure that a file's schema is the current one.
type schemaStep func(*writer, context.Context) error

func openWith(ctx context.Context, path string, prepare schemaStep) (*Store, error) {
	s, err := open(ctx, path, prepare)
	if err != nil {
		return nil, fmt.Errorf("open SQLite store %q: %w", path, classify(err))
	}
	return s, nil
}

func open(ctx context.Context, path string, prepare schemaStep) (*Store, error) {
	w, err := openWriter(ctx, path, prepare)
	if err != nil {
		return nil, err
	}
	s := &Store{writer: w}
	s.getters, err = openPool(w.files.path, getters)
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	s.listers, err = openPool(w.files.path, listers)
	if err != nil {
		return nil, errors.Join(err, s.getters.close(), w.close())
	}
	s.writes = batch.New(1, w.apply)
	s.rewrites = batch.NewRewriter(w.applyRewrites)
	s.reads = batch.NewReader(getters, s.read)
	s.firsts = batch.NewFirstReader(1, s.readFirsts)

	alive, stop := context.WithCancel(context.Background())
	var maintenance sync.WaitGroup
	maintenance.Go(func() { w.maintain(alive) })
	s.alive = alive
	s.close = sync.OnceValue(func() error {
		stop()
		s.writes.Close()
		s.rewrites.Close()
		s.reads.Close()
		s.firsts.Close()
		maintenance.Wait()
		// The writer goes last, as only the last connection to close empties the log.
		return errors.Join(s.getters.close(), s.listers.close(), w.close())
	})
	return s, nil
}

// Close finishes the writes already accepted and closes the file. Later calls
// get [store.ErrClosed].
func (s *Store) Close() error { return s.close() }

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, w)
}

// Commit implements [store.Database].
func (s *Store) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, head, also...)
}
