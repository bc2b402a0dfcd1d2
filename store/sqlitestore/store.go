// Package sqlitestore keeps idem's records in one SQLite file, without cgo.
//
// Every write is synced to disk before it is acknowledged, and concurrent
// writes share a sync. Several processes on one machine may open the same file.
// It must be on a local disk: SQLite's write-ahead log does not work over a
// network file system.
package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// Store is a [store.Database] in a SQLite file. It is safe for concurrent use.
type Store struct {
	writer  *writer
	batcher *batch.Batcher
	getter  *getter
	lists   *sql.DB

	// alive ends when Close begins.
	alive context.Context
	close func() error
}

var (
	_ store.Database = (*Store)(nil)
	_ store.Gatherer = (*Store)(nil)
)

// Open opens the database at path, which is a file name and not a URL, and
// brings its schema up to date. A missing file is created, readable by its owner
// alone. A file that is not idem's, or is from a newer release, is refused and
// left as it was. ctx limits only the opening.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("open SQLite store %q: %w", path, err)
	}
	return s, nil
}

func open(ctx context.Context, path string) (*Store, error) {
	uri, err := ensureFile(path)
	if err != nil {
		return nil, err
	}
	s := &Store{}
	if s.writer, err = openWriter(ctx, uri); err != nil {
		return nil, classify(err)
	}
	if s.getter, err = openGetter(ctx, uri); err != nil {
		return nil, errors.Join(classify(err), s.writer.close())
	}
	if s.lists, err = openReaders(uri, listers); err != nil {
		return nil, errors.Join(err, s.getter.close(), s.writer.close())
	}
	s.batcher = batch.New(1, s.writer.apply)

	alive, stop := context.WithCancel(context.Background())
	var sweeper sync.WaitGroup
	sweeper.Go(func() { s.writer.sweepUntil(alive) })
	s.alive = alive
	s.close = sync.OnceValue(func() error {
		stop()
		s.batcher.Close()
		sweeper.Wait()
		return errors.Join(s.getter.close(), s.lists.Close(), s.writer.close())
	})
	return s, nil
}

// Close finishes the writes already accepted and closes the file. Later calls
// get [store.ErrClosed].
func (s *Store) Close() error { return s.close() }

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.batcher.Commit(ctx, w)
}

// Commit implements [store.Database].
func (s *Store) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.batcher.Commit(ctx, head, also...)
}
