package pgstore

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/storetest"
)

func TestContract(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		t.Parallel()
		storetest.Run(t, func(t *testing.T) store.Store { return openAt(t, url, newSchema()) })
	})
}

// instances sends each call to any of several stores on one schema.
type instances []*Store

func (s instances) any() *Store { return s[rand.IntN(len(s))] }

func (s instances) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.any().Get(ctx, key)
}

func (s instances) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.any().Put(ctx, w)
}

func (s instances) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return s.any().List(ctx, q)
}

func (s instances) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.any().Commit(ctx, head, also...)
}

func (s instances) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) ([]store.Record, error) {
	return s.any().Lease(ctx, kind, n, d)
}

// The database has a language's collation, and defaults that the store must not inherit.
func TestContractOnInstancesOfAnOddDatabase(t *testing.T) {
	t.Parallel()
	name := newSchema()
	admin := connect(t, direct(t))
	exec(t, admin, "CREATE DATABASE "+name+" TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'sv'")
	for _, setting := range []string{"default_transaction_isolation = serializable", "client_encoding = latin1", "timezone = 'Pacific/Chatham'"} {
		exec(t, admin, "ALTER DATABASE "+name+" SET "+setting)
	}
	url := direct(t) + "&dbname=" + name
	storetest.Run(t, func(t *testing.T) store.Store {
		schema := newSchema()
		return instances{openAt(t, url, schema), openAt(t, url, schema), openAt(t, url, schema)}
	})
}
