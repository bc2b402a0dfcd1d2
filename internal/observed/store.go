// Package observed reports a store's calls to an observer.
package observed

import (
	"context"
	"errors"
	"time"

	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// Store returns st with its calls observed, or st itself if o is nil. It keeps st's transactions,
// and is a [store.Local] if st is one.
func Store(st store.Store, o observe.Observer) store.Store {
	if o == nil {
		return st
	}
	if _, ok := st.(store.Local); ok {
		return &local{basic{st, o}}
	}
	return &basic{st, o}
}

// Database returns db with its calls observed, or db itself if o is nil. It keeps db's transactions.
func Database(db store.Database, o observe.Observer) store.Database {
	if o == nil {
		return db
	}
	return &database{basic{db, o}, db}
}

func call[T any](ctx context.Context, o observe.Observer, name string, do func(context.Context) (T, error)) (T, error) {
	ctx, end := o.Begin(ctx, observe.Store, name)
	result, err := do(ctx)
	switch {
	case err == nil:
		end(observe.Done)
	case errors.Is(ctx.Err(), context.Canceled):
		end(observe.Abandoned)
	default:
		end(observe.Error)
	}
	return result, err
}

type basic struct {
	inner    store.Store
	observer observe.Observer
}

func (s *basic) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return call(ctx, s.observer, "get", func(ctx context.Context) (store.Result, error) { return s.inner.Get(ctx, key) })
}

func (s *basic) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return call(ctx, s.observer, "get", func(ctx context.Context) ([]store.Result, error) { return store.GetAll(ctx, s.inner, first, more...) })
}

func (s *basic) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return call(ctx, s.observer, "put", func(ctx context.Context) (store.Result, error) { return s.inner.Put(ctx, w) })
}

func (s *basic) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return call(ctx, s.observer, "list", func(ctx context.Context) ([]store.Record, error) { return s.inner.List(ctx, q) })
}

func (s *basic) Count(ctx context.Context, q store.Query) ([]store.Tally, error) {
	return call(ctx, s.observer, "list", func(ctx context.Context) ([]store.Tally, error) { return store.Count(ctx, s.inner, q) })
}

func (s *basic) Kinds(ctx context.Context) ([]store.Kind, error) { return store.Kinds(ctx, s.inner) }

func (s *basic) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	return call(ctx, s.observer, "put", func(ctx context.Context) (bool, error) { return store.Rewrite(ctx, s.inner, r, was) })
}

func (s *basic) Begin(ctx context.Context, deadline time.Time) (store.Tx, error) {
	transactor, ok := s.inner.(store.Transactor)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	tx, err := transactor.Begin(ctx, deadline)
	if err != nil {
		return nil, err
	}
	return &transaction{tx, s.observer}, nil
}

type local struct{ basic }

func (*local) Local() {}

type database struct {
	basic
	db store.Database
}

func (s *database) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return call(ctx, s.observer, "commit", func(ctx context.Context) (store.Result, error) { return s.db.Commit(ctx, first, also...) })
}

func (s *database) Schedule(ctx context.Context) (store.Schedule, error) {
	return call(ctx, s.observer, "schedule", s.db.Schedule)
}

// Unwrap lets all wrappers of one database share a poll for due work.
func (s *database) Unwrap() store.Database { return s.db }

func (s *database) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return call(ctx, s.observer, "lease", func(ctx context.Context) ([]store.Record, error) { return s.db.Lease(ctx, kind, quotas, d) })
}

type transaction struct {
	store.Tx
	observer observe.Observer
}

func (t *transaction) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	ctx, end := t.observer.Begin(ctx, observe.Store, "commit")
	result, err := t.Tx.Commit(ctx, first, also...)
	// A statement of the handler's own that failed is no fault of the store.
	if err == nil || errors.Is(err, store.ErrAborted) {
		end(observe.Done)
	} else {
		end(observe.Error)
	}
	return result, err
}

// Unwrap lets a handler reach the store's own transaction.
func (t *transaction) Unwrap() store.Tx { return t.Tx }
