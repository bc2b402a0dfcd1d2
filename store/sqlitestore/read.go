package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/store"
)

const (
	listers     = 4
	readTimeout = 5 * time.Second
)

var errSlowRead = fmt.Errorf("%w: a read took over %v", store.ErrBusy, readTimeout)

// openReaders returns a pool of connections that see a commit only after its sync, and never wait
// for the writer.
func openReaders(uri string, conns int) (*sql.DB, error) {
	// The last connection to close empties the log, so any may have to sync.
	db, err := sql.Open("sqlite", fmt.Sprintf("%s?%s&_query_only=1&_busy_timeout=%d", uri, durable, lockWait.Milliseconds()))
	if err == nil {
		db.SetMaxOpenConns(conns)
		db.SetMaxIdleConns(conns)
	}
	return db, err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, readTimeout, errSlowRead)
	defer cancel()
	switch page, err := list(ctx, s.lists, &q, clock()); {
	case err == nil:
		return page, nil
	case s.alive.Err() != nil:
		return nil, store.ErrClosed
	case errors.Is(context.Cause(ctx), errSlowRead):
		return nil, errSlowRead
	default:
		return nil, classify(err)
	}
}
