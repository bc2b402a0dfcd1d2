package inbox_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// sink is a destination that notes what it has handled.
type sink struct {
	event.Destination
	// before, if set, runs first, and can make the handler fail.
	before event.Handler

	mu     sync.Mutex
	events []event.Event
}

func newSink(name string, types ...string) *sink {
	s := &sink{}
	s.Destination = event.Destination{Name: name, Types: types, Handler: func(ctx context.Context, e event.Event) error {
		if s.before != nil {
			if err := s.before(ctx, e); err != nil {
				return err
			}
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.events = append(s.events, e)
		return nil
	}}
	return s
}

// got returns the last word of each event's type.
func (s *sink) got() (words []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.events {
		words = append(words, e.Type[strings.LastIndexByte(e.Type, '.')+1:])
	}
	return words
}

func destinationsOf(sinks ...*sink) (all []event.Destination) {
	for _, s := range sinks {
		all = append(all, s.Destination)
	}
	return all
}

// to gives an inbox these destinations and no other, as the binary does.
func to(sinks ...*sink) func(*inbox.Config) {
	return func(c *inbox.Config) {
		c.Handler = nil
		c.NoKeys = true
		c.Destinations = destinationsOf(sinks...)
	}
}

var (
	processing = intentEvent("evt_0", "pi_1", "processing", 10)
	invoiced   = stripeEvent("inv", "invoice.paid", 12, "invoice", `"status":"paid"`)
)

func failing(context.Context, event.Event) error { return errors.New("a bug") }

func (f *fixture) items(filter admin.Filter) (items []admin.Item) {
	page, err := admin.New(f.inbox).List(ctx, filter, "", 100)
	require.NoError(f.t, err)
	return page.Items
}

func TestEachDestinationGetsTheEventsThatItSelects(t *testing.T) {
	all, billing, other := newSink("all"), newSink("billing", "stripe.invoice.*"), newSink("other")
	other.From = "b"
	withFixture(t, func(f *fixture) {
		f.start()
		f.postInTurn(processing, paid, invoiced, invoiced)
		assert.Equal(t, []string{"processing", "succeeded", "paid"}, all.got())
		assert.Equal(t, []string{"paid"}, billing.got())
		assert.Empty(t, other.got())
		assert.Equal(t, all.events[2].ID, billing.events[0].ID)

		assert.Len(t, f.items(admin.Filter{}), 4)
		assert.Len(t, f.items(admin.Filter{Destination: "all"}), 3)
		listed := f.items(admin.Filter{Destination: "billing", Status: "done"})
		require.Len(t, listed, 1)
		_, err := admin.New(f.inbox).Retry(ctx, listed[0].ID, admin.Action{By: "ann", Reason: "again"})
		require.NoError(t, err)
		time.Sleep(time.Second)
		assert.Len(t, billing.got(), 2)
		assert.Len(t, all.got(), 3)
	}, to(all, billing, other))
}

func TestADestinationThatHangsOrFailsHoldsUpNoOther(t *testing.T) {
	hangs, fails, works := newSink("hangs", "*.processing"), newSink("fails", "*.succeeded"), newSink("works", "*.succeeded", "*.canceled")
	hangs.before = func(ctx context.Context, _ event.Event) error { <-ctx.Done(); return ctx.Err() }
	fails.before = func(context.Context, event.Event) error { return queue.ErrForOperator }
	withFixture(t, func(f *fixture) {
		f.start()
		// The first has one destination, so it hangs in its direct try. All are about one resource.
		f.postInTurn(processing, paid, intentEvent("evt_2", "pi_1", "canceled", 12))
		assert.Equal(t, []string{"succeeded", "canceled"}, works.got())

		dead := f.receipts(f.inbox.Attention)
		require.Len(t, dead, 1)
		assert.Equal(t, "fails", dead[0].Destination)
		assert.Len(t, f.items(admin.Filter{Status: "queued"}), 1)
	}, to(hangs, fails, works))
}

func TestEventsWaitForADestinationThatOnlyAStoppedInstanceHas(t *testing.T) {
	here, elsewhere := newSink("here"), newSink("elsewhere", "stripe.payment_intent.*")
	withFixture(t, func(f *fixture) {
		f.start()
		f.postInTurn(intentEvent("evt_early", "pi_0", "canceled", 1))
		other := newFixture(t, f.db, to())
		require.NoError(t, other.inbox.SetDestinations(ctx, destinationsOf(elsewhere)))

		f.postInTurn(processing, paid, invoiced)
		assert.Len(t, here.got(), 4)
		time.Sleep(time.Hour)
		other.work(time.Minute)
		assert.Equal(t, []string{"processing", "succeeded"}, elsewhere.got())
		assert.True(t, elsewhere.events[0].Stale)
	}, to(here))
}

func TestAnEventThatNoDestinationSelectsCanBeReplayed(t *testing.T) {
	billing, late, later := newSink("billing", "stripe.invoice.*"), newSink("late"), newSink("later")
	withFixture(t, func(f *fixture) {
		f.start()
		f.postInTurn(paid)
		require.NoError(t, f.inbox.SetDestinations(ctx, destinationsOf(billing, late, later)))
		receipt := f.receipts(f.inbox.All)[0]
		assert.Equal(t, "unclaimed", receipt.Status())

		require.NoError(t, f.inbox.Retry(ctx, receipt, "ann", "it has a destination now"))
		time.Sleep(time.Second)
		assert.Empty(t, billing.got())
		assert.Equal(t, []string{"succeeded"}, late.got())
		assert.Equal(t, []string{"succeeded"}, later.got())
	}, to(billing))
}

func TestADestinationIsChangedAndRenamedWhileItHasABacklog(t *testing.T) {
	broken, renamed := newSink("default"), newSink("billing", "stripe.payment_intent.*")
	broken.before = failing
	renamed.Was = "default"
	withFixture(t, func(f *fixture) {
		f.start()
		f.postInTurn(processing)
		time.Sleep(time.Minute)
		require.Error(t, f.inbox.SetDestinations(ctx, destinationsOf(renamed, broken)))
		require.NoError(t, f.inbox.SetDestinations(ctx, destinationsOf(renamed)))
		f.postInTurn(paid, invoiced)
		time.Sleep(time.Hour)
		assert.Equal(t, []string{"processing", "succeeded"}, renamed.got())

		// The old name is free again once no destination says that it had it.
		renamed.Was = ""
		reused := newSink("default")
		require.NoError(t, f.inbox.SetDestinations(ctx, destinationsOf(reused, renamed)))
		f.postInTurn(intentEvent("evt_2", "pi_2", "canceled", 12))
		assert.Equal(t, []string{"canceled"}, reused.got())
		assert.Len(t, renamed.got(), 3)
	}, to(broken))
}

func TestAMovedBacklogComesInTurnAndOnce(t *testing.T) {
	gone, kept := newSink("gone", "*.processing", "*.succeeded"), newSink("kept", "*.succeeded", "*.canceled")
	withFixture(t, func(f *fixture) {
		f.work(time.Second)
		bare := newFixture(t, f.db, to())
		stop := bare.start()
		bare.postInTurn(processing, paid, intentEvent("evt_2", "pi_1", "canceled", 12))
		stop()

		queues, err := queue.WithDestinations(ctx, f.db, "")
		require.NoError(t, err)
		require.NoError(t, queue.RemoveDestination(ctx, queues, "gone", queue.Removal{MoveTo: "kept"}))
		kept.before = func(context.Context, event.Event) error { time.Sleep(time.Second); return nil }
		newFixture(t, f.db, to(kept)).work(time.Hour)
		assert.Equal(t, []string{"processing", "succeeded", "canceled"}, kept.got())
		assert.Empty(t, f.items(admin.Filter{Status: "queued"}))
	}, to(gone, kept))
}

func TestEachDestinationDerivesKeysOfItsOwn(t *testing.T) {
	first, second := newSink("first"), newSink("second")
	var keys sync.Map
	derive := func(ctx context.Context, _ event.Event) error {
		run, err := downstream.FromContext(ctx)
		if err == nil {
			keys.Store(run.Origin, true)
		}
		return err
	}
	first.before = derive
	second.before = derive
	withFixture(t, func(f *fixture) {
		f.fail = derive
		f.start()
		f.postInTurn(paid)
		distinct := 0
		for range keys.Range {
			distinct++
		}
		assert.Equal(t, 3, distinct)
		assert.Len(t, slices.Concat(first.got(), second.got(), f.summaries()), 3)
	}, func(c *inbox.Config) { c.Destinations = destinationsOf(first, second) })
}

func TestAWrongDestinationIsRefused(t *testing.T) {
	for want, d := range map[string]event.Destination{
		"needs a name":    {Name: "a/b", Handler: failing},
		"given twice":     {Name: "default", Handler: failing},
		"needs a Handler": {Name: "a"},
		"empty pattern":   {Name: "a", Handler: failing, Types: []string{""}},
		"needs From":      {Name: "a", Handler: failing, Format: event.Provider},
	} {
		_, err := inbox.New(newStore(t), inbox.Config{Handler: failing, Destinations: []event.Destination{d}})
		assert.ErrorContains(t, err, want)
	}
}

// Instances with random destinations take random webhooks, while handlers fail now and then.
func TestEveryDestinationGetsItsEventsOnceAndInTurnOnInstancesThatDiffer(t *testing.T) {
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) { checkRandomInstances(t, newStore(t), seed) })
	}
}

func checkRandomInstances(t *testing.T, db store.Database, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	sinks := []*sink{newSink("odd", "*.t1", "*.t3"), newSink("low", "*.t1", "*.t2"), newSink("zero", "*.t0")}
	var instances []*fixture
	for _, s := range sinks {
		var tries atomic.Int64
		s.before = func(context.Context, event.Event) error {
			time.Sleep(300 * time.Millisecond)
			if tries.Add(1)%4 == 0 {
				return errors.New("not now")
			}
			return nil
		}
		own := []*sink{s}
		if extra := sinks[random.IntN(len(sinks))]; extra != s {
			own = append(own, extra)
		}
		instances = append(instances, newFixture(t, db, to(own...)))
	}
	for _, f := range instances {
		f.start()
	}

	want := map[*sink][]string{}
	for i := range 30 {
		eventType := fmt.Sprint("t", random.IntN(5))
		body := stripeEvent(i, "customer."+eventType, i+1, "customer", fmt.Sprintf(`"n":%d`, i))
		require.Equal(t, http.StatusOK, instances[random.IntN(len(instances))].send("a", signed("a", body, time.Now())))
		time.Sleep(time.Duration(1+random.IntN(1000)) * time.Millisecond)
		for _, s := range sinks {
			if slices.Contains(s.Types, "*."+eventType) {
				want[s] = append(want[s], body)
			}
		}
	}
	time.Sleep(5 * time.Minute)
	for _, s := range sinks {
		var got []string
		s.mu.Lock()
		for _, e := range s.events {
			got = append(got, string(e.Data))
		}
		s.mu.Unlock()
		assert.Equal(t, want[s], got, "seed %d, destination %s", seed, s.Name)
	}
}
