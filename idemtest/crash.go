package idemtest

import (
	"context"
	"sync"
	"time"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// crashingStore plays a crash just before a handler's completion is stored: the handler's
// transaction rolls back, and its record stays as it was, with its lease run out.
type crashingStore struct {
	store.Database

	mu sync.Mutex
	// isCompletion picks the writes that crash. Each record crashes once.
	isCompletion func(store.Write) bool
	crashed      map[store.Key]bool
}

// asGiven returns the store as an instance gets it, which is a [store.Local] if the real one is.
func (c *crashingStore) asGiven() store.Database {
	if _, isLocal := c.Database.(store.Local); isLocal {
		return localStore{c}
	}
	return c
}

type localStore struct{ *crashingStore }

func (localStore) Local() {}

func completesRequest(w store.Write) bool {
	return w.Kind == store.KindRequest && w.Expect != 0 && w.DueIn <= 0
}

func completesEvent(w store.Write) bool {
	return w.Kind != store.KindRequest && w.Expect != 0 && w.Status == string(queue.Done)
}

// crashAt makes the chosen completions crash from now on. With nil, none does.
func (c *crashingStore) crashAt(isCompletion func(store.Write) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isCompletion = isCompletion
	c.crashed = map[store.Key]bool{}
}

func (c *crashingStore) crashes(w store.Write) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isCompletion == nil || !c.isCompletion(w) || c.crashed[w.Key] {
		return false
	}
	c.crashed[w.Key] = true
	return true
}

// endLease makes a record due, under a new version that shuts its handler out.
func (c *crashingStore) endLease(ctx context.Context, key store.Key) (store.Result, error) {
	stored, err := c.Get(ctx, key)
	if err != nil {
		return stored, err
	}
	lapsed := stored.AsWrite()
	lapsed.Version = store.NewVersion()
	lapsed.DueIn = store.AtOnce
	return c.Database.Put(ctx, lapsed)
}

func (c *crashingStore) Put(ctx context.Context, w store.Write) (store.Result, error) {
	if c.crashes(w) {
		return c.endLease(ctx, w.Key)
	}
	return c.Database.Put(ctx, w)
}

func (c *crashingStore) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	if c.crashes(first) {
		return c.endLease(ctx, first.Key)
	}
	return c.Database.Commit(ctx, first, also...)
}

func (c *crashingStore) Begin(ctx context.Context, deadline time.Time) (store.Tx, error) {
	transactor, ok := c.Database.(store.Transactor)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	tx, err := transactor.Begin(ctx, deadline)
	if err != nil {
		return nil, err
	}
	return &crashingTx{Tx: tx, store: c}, nil
}

type crashingTx struct {
	store.Tx
	store *crashingStore
}

func (t *crashingTx) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	if t.store.crashes(first) {
		t.Rollback(ctx)
		return t.store.endLease(ctx, first.Key)
	}
	return t.Tx.Commit(ctx, first, also...)
}

// Unwrap lets pgstore.Tx find its own transaction.
func (t *crashingTx) Unwrap() store.Tx { return t.Tx }
