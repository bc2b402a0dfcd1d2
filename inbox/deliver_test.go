package inbox_test

import (
	"context"
	"errors"
	"fmt"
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
	"pgregory.net/rapid"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// counted counts the rows that are written, and their bytes.
type counted struct {
	store.Database
	rows, bytes, commits atomic.Int64
	// latency is that of each commit.
	latency time.Duration
}

func (c *counted) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return c.Commit(ctx, w)
}

func (c *counted) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	time.Sleep(c.latency)
	c.commits.Add(1)
	stored, err := c.Database.Commit(ctx, head, also...)
	if stored.Version == head.Version {
		for _, w := range append([]store.Write{head}, also...) {
			c.rows.Add(1)
			c.bytes.Add(int64(len(w.Body)))
		}
	}
	return stored, err
}

func (c *counted) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	records, err := c.Database.Lease(ctx, kind, quotas, d)
	c.rows.Add(int64(len(records)))
	return records, err
}

func copiesOf(t *testing.T, db store.Database, text string) (copies int) {
	kinds, err := store.Kinds(ctx, db)
	require.NoError(t, err)
	for _, kind := range kinds {
		for record, err := range store.All(ctx, db, store.Query{Kind: kind}) {
			require.NoError(t, err)
			copies += strings.Count(string(record.Body), text)
		}
	}
	return copies
}

func TestWebhookIsThreeRowWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := &counted{Database: newStore(t)}
		f := newFixture(t, db)
		f.start()
		for _, body := range []string{intentEvent("evt_0", "pi_1", "processing", 10), paid} {
			db.rows.Store(0)
			f.postInTurn(body)
			assert.EqualValues(t, 3, db.rows.Load())
			assert.Equal(t, 1, copiesOf(t, db, body))
		}
		assert.Len(t, f.summaries(), 2)
	})
}

func TestFailedFirstTryCarriesOnInTheQueue(t *testing.T) {
	withFixture(t, func(f *fixture) {
		var runs []string
		f.fail = func(ctx context.Context, e event.Event) error {
			key, err := idem.DownstreamKey(ctx, "stripe", "refund")
			run, _ := downstream.FromContext(ctx)
			runs = append(runs, fmt.Sprint(e.ID, key, run.FirstSeen, err, run.Repeat))
			if len(runs) == 1 {
				panic("a bug")
			}
			return nil
		}
		f.start()
		f.post(paid)
		time.Sleep(time.Minute)
		synctest.Wait()

		require.Len(t, runs, 2)
		assert.Equal(t, strings.TrimSuffix(runs[0], "false")+"true", runs[1])
		assert.Equal(t, 1, copiesOf(t, f.db, paid))
		receipt := f.receipts(f.inbox.All)[0]
		assert.Equal(t, paid, string(receipt.Payload))
		assert.Equal(t, []string{"failed", "done"}, []string{receipt.History[0].What, receipt.History[1].What})
	})
}

func TestEachResourcesEventsComeOnceAndInTurn(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		type try struct {
			Takes time.Duration
			Fails bool
		}
		pauses := rapid.SampledFrom([]time.Duration{0, time.Millisecond, 300 * time.Millisecond, 3 * time.Second})
		tries := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) try {
			return try{pauses.Draw(t, "takes"), rapid.IntRange(0, 2).Draw(t, "fails") == 2}
		}), 0, 8).Draw(rt, "tries")
		gaps := rapid.SliceOfN(pauses, 1, 12).Draw(rt, "gaps")
		instances := rapid.SliceOfN(rapid.IntRange(0, 2), len(gaps), len(gaps)).Draw(rt, "instances")

		var mu sync.Mutex
		var calls, done []int64
		var running, overlaps int
		handle := func(_ context.Context, e event.Event) error {
			mu.Lock()
			var this try
			if len(calls) < len(tries) {
				this = tries[len(calls)]
			}
			calls = append(calls, e.Timestamp.Unix())
			overlaps += running
			running++
			mu.Unlock()

			time.Sleep(this.Takes)
			mu.Lock()
			defer mu.Unlock()
			running--
			if this.Fails {
				return errors.New("no")
			}
			done = append(done, e.Timestamp.Unix())
			return nil
		}

		var want []int64
		synctest.Test(t, func(t *testing.T) {
			db := newStore(t)
			var all []*fixture
			for _, handler := range []event.Handler{handle, handle, nil} {
				all = append(all, newFixture(t, db, func(c *inbox.Config) { c.Handler = handler }))
				all[len(all)-1].start()
			}
			for i, gap := range gaps {
				all[instances[i]].post(stripeEvent(i, "customer.updated", i+1, "customer", `"name":"n"`))
				want = append(want, int64(i+1))
				synctest.Wait()
				time.Sleep(gap)
			}
			time.Sleep(15 * time.Minute)
		})
		require.Zero(rt, overlaps)
		require.Equal(rt, want, done)
		require.True(rt, slices.IsSorted(calls), "%v", calls)
	})
}

func TestHangingHandlerHoldsUpOnlyItsOwnType(t *testing.T) {
	withFixture(t, func(f *fixture) {
		release := make(chan struct{})
		defer close(release)
		f.fail = func(_ context.Context, e event.Event) error {
			if e.State == "canceled" {
				<-release
			}
			return nil
		}
		f.start()
		for i := range 300 {
			f.post(intentEvent(fmt.Sprint(i), fmt.Sprint("pi_c", i), "canceled", 1))
		}
		assert.Len(t, f.postInTurn(paid), 1)
	})
}

// hangingLookups is a receiver whose provider does not answer.
type hangingLookups struct{ provider.Receiver }

func (hangingLookups) Read(ctx context.Context, _ provider.Notice) (provider.Reading, error) {
	<-ctx.Done()
	return provider.Reading{}, ctx.Err()
}

func TestHangingLookupsHoldUpOnlyTheirOwnAccount(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.start()
		for i := range 300 {
			require.Equal(t, http.StatusOK, f.send("b", signed("b", intentEvent(fmt.Sprint(i), fmt.Sprint("pi_", i), "succeeded", 1), time.Now())))
		}
		assert.Len(t, f.postInTurn(paid), 1)
	}, func(c *inbox.Config) {
		c.Accounts["b"] = inbox.Account{Receiver: hangingLookups{c.Accounts["b"].Receiver}}
	})
}

func TestEventCostsTheSameHoweverManyItsResourceHas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := &counted{Database: newStore(t), latency: time.Millisecond}
		f := newFixture(t, db)
		f.start()
		const size = 500
		var bytes, commits []int64
		for burst := range 4 {
			var senders sync.WaitGroup
			for i := burst * size; i < (burst+1)*size; i++ {
				senders.Go(func() { f.post(stripeEvent(i, "customer.updated", i+1, "customer", `"name":"n"`)) })
			}
			senders.Wait()
			other := strings.ReplaceAll(stripeEvent(fmt.Sprint("other", burst), "customer.updated", burst+1, "customer", `"name":"n"`), `"x"`, `"y"`)
			f.post(other)
			time.Sleep(200 * time.Millisecond)
			f.mu.Lock()
			assert.True(t, slices.ContainsFunc(f.handled, func(e event.Event) bool { return string(e.Data) == other }), "another resource's event has not waited")
			f.mu.Unlock()

			time.Sleep(time.Minute)
			require.Len(t, f.summaries(), (burst+1)*(size+1))
			bytes = append(bytes, db.bytes.Swap(0))
			commits = append(commits, db.commits.Swap(0))
		}
		assert.InEpsilon(t, bytes[0], bytes[3], 0.2)
		assert.Less(t, slices.Max(commits), int64(5*size))
	})
}

func TestBacklogIsDueSoonAfterTheHandlerWorksAgain(t *testing.T) {
	withFixture(t, func(f *fixture) {
		back := time.Now().Add(30 * time.Minute)
		f.fail = func(context.Context, event.Event) error {
			time.Sleep(time.Second)
			if time.Now().Before(back) {
				return errors.New("its database is down")
			}
			return nil
		}
		f.start()
		for i := range 20 {
			f.post(intentEvent(fmt.Sprint(i), fmt.Sprint("pi_", i), "succeeded", 1))
		}
		time.Sleep(time.Until(back) + time.Minute)
		assert.Len(t, f.summaries(), 20)
	})
}
