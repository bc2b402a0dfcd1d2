package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/store"
)

const (
	getters     = 2
	listers     = 4
	readTimeout = 5 * time.Second
)

var errSlowRead = fmt.Errorf("%w: a read took over %v", store.ErrBusy, readTimeout)

// pool holds the idle connections of a set that only reads. They see a commit only after its
// sync, and never wait for the writer. All are opened at the start, so that none can
// find another file at the store's path.
type pool chan *conn

func openPool(path string, size int) (pool, error) {
	p := make(pool, size)
	for range size {
		c, err := connect(path, lockWait)
		if err == nil {
			p <- c
			// The last connection to close empties the log, so any may have to sync. The query opens the log.
			err = c.Exec(durable + "PRAGMA query_only = ON; SELECT 1 FROM sqlite_schema LIMIT 1")
		}
		if err != nil {
			return nil, errors.Join(err, p.closeSome(len(p)))
		}
	}
	return p, nil
}

// close waits for every connection to be idle.
func (p pool) close() error { return p.closeSome(cap(p)) }

func (p pool) closeSome(n int) (err error) {
	for range n {
		err = errors.Join(err, (<-p).close())
	}
	return err
}

// view runs read on one snapshot of the file, and interrupts it if it is slow.
func (s *Store) view(ctx context.Context, read func(c *conn) error) error {
	if s.alive.Err() != nil {
		return store.ErrClosed
	}
	if err := s.writer.files.failure(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, readTimeout, errSlowRead)
	defer cancel()
	var err error
	select {
	case c := <-s.listers:
		defer func() { s.listers <- c }()
		err = c.snapshot(ctx, read)
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-s.alive.Done():
		return store.ErrClosed
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return classify(err)
}

func (c *conn) snapshot(ctx context.Context, read func(c *conn) error) error {
	if err := c.run("BEGIN"); err != nil {
		return err
	}
	defer c.rollBack()
	uninterrupted := c.SetInterrupt(ctx)
	defer c.SetInterrupt(uninterrupted)
	return read(c)
}

// rollBack ends the connection's transaction, unless SQLite has done so after an error.
func (c *conn) rollBack() {
	if !c.GetAutocommit() {
		_ = c.run("ROLLBACK") // It needs no room and no lock, and the next BEGIN would report a failure.
	}
}
