// Package spread lets the contract's tests treat several instances as one store.
package spread

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/idem/idem/store"
)

// Over returns a database that sends each call to any of several, which share their records.
func Over(databases ...store.Database) store.Database { return instances(databases) }

type instances []store.Database

func (s instances) pick() store.Database { return s[rand.IntN(len(s))] }

func (s instances) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.pick().Get(ctx, key)
}

func (s instances) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return store.GetAll(ctx, s.pick(), first, more...)
}

func (s instances) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.pick().Put(ctx, w)
}

func (s instances) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return s.pick().List(ctx, q)
}

func (s instances) Count(ctx context.Context, q store.Query) ([]store.Tally, error) {
	return store.Count(ctx, s.pick(), q)
}

func (s instances) Kinds(ctx context.Context) ([]store.Kind, error) {
	return store.Kinds(ctx, s.pick())
}

func (s instances) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	return store.Rewrite(ctx, s.pick(), r, was)
}

func (s instances) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return s.pick().Commit(ctx, first, also...)
}

func (s instances) Schedule(ctx context.Context) (store.Schedule, error) {
	return s.pick().Schedule(ctx)
}

func (s instances) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return s.pick().Lease(ctx, kind, quotas, d)
}
