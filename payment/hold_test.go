package payment_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
)

// transactionalRun is a run of a guarded handler that has begun its transaction.
type transactionalRun struct{ effect.Watcher }

func (*transactionalRun) Record(context.Context, string) error { return nil }
func (*transactionalRun) Request() string                      { return "req:1" }
func (*transactionalRun) Lease() time.Duration                 { return time.Minute }
func (*transactionalRun) InTransaction() bool                  { return true }

func (r *transactionalRun) Watch(w effect.Watcher) bool {
	r.Watcher = w
	return true
}

func TestARetryThatOverlapsTheSuccessEventClearsTheRollbackOnlyIfTheOrderShips(t *testing.T) {
	noRow := errors.New("no row")
	for name, handler := range map[string]struct {
		takes        time.Duration
		whileMissing error
	}{
		"the handler fails": {time.Second, noRow}, "the handler gives up": {time.Second, nil},
		"it fails after the retry has ended": {10 * time.Second, noRow}, "it gives up after the retry has ended": {10 * time.Second, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				db := memstore.New(memstore.Config{})
				defer db.Close()
				adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", Base: sim.Transport(stripesim.New())})
				require.NoError(t, err)
				var hasRow, shipped atomic.Bool
				service, err := payment.New(db, payment.Config{
					Providers: map[string]provider.Adapter{"it": adapter},
					Handler: func(context.Context, event.Event) error {
						found := hasRow.Load()
						time.Sleep(handler.takes)
						if !found {
							return handler.whileMissing
						}
						shipped.Store(true)
						return nil
					},
				})
				require.NoError(t, err)
				go service.Run(t.Context())
				pay := func(commits bool) {
					run := new(transactionalRun)
					_, err := service.Pay(context.WithValue(ctx, effect.ContextKey{}, run), first, pays)
					require.NoError(t, err)
					hasRow.Store(commits)
					run.Ended(ctx, !commits)
					synctest.Wait()
				}

				pay(false)
				pay(true)
				time.Sleep(time.Minute)
				paid, err := service.Get(ctx, first)
				require.NoError(t, err)
				assert.Equal(t, handler.whileMissing != nil, shipped.Load())
				assert.Equal(t, !shipped.Load(), paid.Attention == payment.ReasonRolledBack)
			})
		})
	}
}

func TestEveryDestinationsEventWaitsForTheRunAndComesWhenItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", Base: sim.Transport(stripesim.New())})
		require.NoError(t, err)
		var delivered atomic.Int32
		count := func(context.Context, event.Event) error {
			delivered.Add(1)
			return nil
		}
		service, err := payment.New(db, payment.Config{
			Providers: map[string]provider.Adapter{"it": adapter}, Handler: count,
			Destinations: []event.Destination{{Name: "mail", Handler: count}, {Name: "refunds", Types: []string{"refund.*"}, Handler: count}},
		})
		require.NoError(t, err)
		go service.Run(t.Context())

		run := new(transactionalRun)
		_, err = service.Pay(context.WithValue(ctx, effect.ContextKey{}, run), first, pays)
		require.NoError(t, err)
		time.Sleep(10 * time.Second)
		assert.Zero(t, delivered.Load())
		run.Ended(ctx, false)
		time.Sleep(time.Second)
		assert.EqualValues(t, 2, delivered.Load())
	})
}

// nextRun starts a run of a request whose earlier runs have recorded their effects in journal.
func nextRun(journal *effect.Journal) (context.Context, *effect.Journal) {
	next := new(effect.Journal)
	next.Open(journal.Encode(), func() error { return nil })
	return context.WithValue(ctx, effect.ContextKey{}, next), next
}

func TestALaterRunCannotPayAnotherPartUnderANewID(t *testing.T) {
	deposit, parcels := pays, pays
	deposit.Amount, deposit.OrderTotal = 300, 1000
	parcels.MultipleCaptures = true
	for name, takePart := range map[string]func(context.Context, fixture, string) error{
		"of an order": func(run context.Context, s fixture, serial string) error {
			_, err := s.A.Pay(run, id("shop", "O1", serial), deposit)
			return err
		},
		"of an authorization": func(run context.Context, s fixture, serial string) error {
			_, err := s.A.Pay(ctx, first, parcels)
			require.NoError(s.t, err)
			_, err = s.A.CapturePart(run, first, serial, usd(300))
			return err
		},
	} {
		onStripe(t, func(s fixture) {
			run, journal := nextRun(new(effect.Journal))
			require.NoError(s.t, takePart(run, s, "1"))

			run, _ = nextRun(journal)
			assert.ErrorIs(s.t, takePart(run, s, "2"), downstream.ErrChanged, name)
			assert.NoError(s.t, takePart(run, s, "1"), name)
			assert.NoError(s.t, takePart(run, s, "2"), "it has repeated the first, so this is a second part")
		})
	}
}
