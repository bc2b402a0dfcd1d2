package sqlitestore

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.Store { return openAt(t, tempPath(t)) })
}

// shared sends each call to one of two stores on the same file.
type shared [2]*Store

func (s shared) either() *Store { return s[rand.IntN(len(s))] }

func (s shared) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.either().Get(ctx, key)
}

func (s shared) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.either().Put(ctx, w)
}

func (s shared) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return s.either().List(ctx, q)
}

func (s shared) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.either().Commit(ctx, head, also...)
}

func (s shared) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) ([]store.Record, error) {
	return s.either().Lease(ctx, kind, n, d)
}

func TestContractOnSharedFile(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.Store {
		path := tempPath(t)
		return shared{openAt(t, path), openAt(t, path)}
	})
}
