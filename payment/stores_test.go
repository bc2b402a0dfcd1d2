package payment_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/testserver"
)

type database interface {
	store.Database
	Close() error
}

func TestRacesOverTwoInstancesOnRealStores(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "idem.db")
		races(t, func() (database, error) { return sqlitestore.Open(ctx, path) })
	})
	t.Run("postgres", func(t *testing.T) {
		server, err := testserver.StartPostgres()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		races(t, func() (database, error) { return pgstore.Open(ctx, server.URL, pgstore.Config{}) })
	})
}

func races(t *testing.T, open func() (database, error)) {
	simulator := stripe.Simulator()
	var mu sync.Mutex
	var emitted []string
	var instances []*payment.Service
	for range 2 {
		db, err := open()
		require.NoError(t, err)
		adapter, _, err := stripe.Connect(sim.Transport(simulator))
		require.NoError(t, err)
		service, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"it": adapter}, Handler: func(_ context.Context, e event.Event) error {
			mu.Lock()
			defer mu.Unlock()
			emitted = append(emitted, e.Type)
			return nil
		}})
		require.NoError(t, err)
		instances = append(instances, service)

		running, stop := context.WithCancel(ctx)
		var loop sync.WaitGroup
		loop.Go(func() { service.Run(running) })
		t.Cleanup(func() { stop(); loop.Wait(); _ = db.Close() })
	}

	var all sync.WaitGroup
	var winner atomic.Pointer[payment.ID]
	for i := range 20 {
		all.Go(func() {
			attempt := adaptertest.Attempt(fmt.Sprint(i))
			if _, err := instances[i%2].Pay(ctx, attempt, pays); !errors.Is(err, payment.ErrOrderHeld) {
				assert.NoError(t, err)
				winner.Store(&attempt)
			}
		})
	}
	all.Wait()
	for i := range 50 {
		all.Go(func() {
			if _, err := instances[i%2].Refund(ctx, *winner.Load(), fmt.Sprint(i), payment.RefundRequest{Money: usd(300)}); err != nil {
				assert.ErrorIs(t, err, payment.ErrOverCap)
			}
		})
	}
	all.Wait()

	assert.Len(t, simulator.State().Calls(), 4)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		mu.Lock()
		defer mu.Unlock()
		assert.Equal(t, []string{"payment.succeeded", "refund.succeeded", "refund.succeeded", "refund.succeeded"}, emitted)
	}, time.Minute, 10*time.Millisecond)
}
