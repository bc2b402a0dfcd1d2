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
	maxReaders  = 4
	readTimeout = 5 * time.Second
)

var errSlowRead = fmt.Errorf("%w: a read took over %v", store.ErrBusy, readTimeout)

// openReaders returns the connections for Get and List. They see a commit only
// after its sync, and never wait for the writer.
func openReaders(ctx context.Context, uri string) (db *sql.DB, get *sql.Stmt, err error) {
	// The last connection to close empties the log, so any may have to sync.
	db, err = sql.Open("sqlite", fmt.Sprintf("%s?%s&_query_only=1&_busy_timeout=%d", uri, durable, lockWait.Milliseconds()))
	if err != nil {
		return nil, nil, err
	}
	db.SetMaxOpenConns(maxReaders)
	db.SetMaxIdleConns(maxReaders)
	if get, err = db.PrepareContext(ctx, getSQL); err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, get, nil
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (res store.Result, err error) {
	if err := key.Validate(); err != nil {
		return res, err
	}
	err = s.read(ctx, func(ctx context.Context) error {
		row := s.get.QueryRowContext(ctx, string(key.Kind), key.ID)
		res, err = scanResult(key.Kind, row, clock())
		return err
	})
	return res, err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) (page []store.Record, err error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	err = s.read(ctx, func(ctx context.Context) error {
		page, err = list(ctx, s.readers, &q, clock())
		return err
	})
	return page, err
}

func (s *Store) read(ctx context.Context, query func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, readTimeout, errSlowRead)
	defer cancel()
	switch err := query(ctx); {
	case err == nil:
		return nil
	case s.alive.Err() != nil:
		return store.ErrClosed
	case errors.Is(context.Cause(ctx), errSlowRead):
		return errSlowRead
	default:
		return classify(err)
	}
}
