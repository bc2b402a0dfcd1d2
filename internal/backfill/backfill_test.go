package backfill_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

const kind store.Kind = "pay"

var quiet = slog.New(slog.DiscardHandler)

// durable hides that a store is in memory, where a backfill has nothing to do.
type durable struct{ store.Rewriter }

func key(i int) store.Key { return store.Key{Kind: kind, ID: fmt.Sprintf("%05d", i)} }

// withOld returns a store of n records of format 1, whose bodies are their status.
func withOld(t *testing.T, n int) durable {
	memory := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, memory.Close()) })
	for i := range n {
		_, err := memory.Put(t.Context(), store.Write{Key: key(i), Version: 1, Body: []byte("paid"), DueIn: time.Hour})
		require.NoError(t, err)
	}
	return durable{memory}
}

// job labels each record with its body, after calling before.
func job(before func(ctx context.Context, old store.Record) error) backfill.Job {
	return backfill.Job{Kind: kind, Upgrade: func(ctx context.Context, r store.Record) (store.Record, error) {
		err := before(ctx, r)
		r.Status = string(r.Body)
		return r, err
	}}
}

func counting(calls *atomic.Int64) backfill.Job {
	return job(func(context.Context, store.Record) error {
		calls.Add(1)
		return nil
	})
}

func requireListed(t *testing.T, st store.Store, status string, want int, wantIncomplete bool) {
	t.Helper()
	listed := 0
	for _, err := range store.All(t.Context(), st, store.Query{Kind: kind, Newest: true, Labels: store.Labels{Status: status}}) {
		require.NoError(t, err)
		listed++
	}
	require.Equal(t, want, listed)
	incomplete, err := backfill.Incomplete(t.Context(), st, "other", kind)
	require.NoError(t, err)
	require.Equal(t, wantIncomplete, incomplete)
}

func TestEveryRecordIsListedAndOtherwiseUntouched(t *testing.T) {
	for _, n := range []int{0, 1, 16, 17, 1500} {
		st := withOld(t, n)
		before, err := st.Get(t.Context(), key(0))
		require.NoError(t, err)
		requireListed(t, st, "paid", 0, n > 0)

		var calls atomic.Int64
		var log bytes.Buffer
		for range 2 {
			backfill.Run(t.Context(), st, slog.New(slog.NewTextHandler(&log, nil)), counting(&calls))
		}
		requireListed(t, st, "paid", n, false)
		assert.EqualValues(t, n, calls.Load())
		assert.Equal(t, n > 0, strings.Contains(log.String(), fmt.Sprintf("kind=pay indexed=%d\n", n)), log.String())

		after, err := st.Get(t.Context(), key(0))
		require.NoError(t, err)
		assert.Equal(t, before.Version, after.Version)
		assert.Equal(t, before.Due, after.Due)
	}
}

func TestAPassThatWasCutShortGoesOnFromThere(t *testing.T) {
	st := withOld(t, 3000)
	ctx, cut := context.WithCancel(t.Context())
	backfill.Run(ctx, st, quiet, job(func(_ context.Context, r store.Record) error {
		if r.ID < key(2000).ID {
			return nil
		}
		cut()
		return context.Canceled
	}))
	requireListed(t, st, "paid", 2000, true)

	listing := &listCounter{durable: st}
	backfill.Run(t.Context(), listing, quiet, counting(new(atomic.Int64)))
	requireListed(t, st, "paid", 3000, false)
	assert.Less(t, listing.records, 1000+512)
}

type listCounter struct {
	durable
	records int
}

func (c *listCounter) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	page, err := c.durable.List(ctx, q)
	c.records += len(page)
	return page, err
}

func TestAWriteDuringThePassIsKept(t *testing.T) {
	st := withOld(t, 2)
	var raced [2]sync.Once
	backfill.Run(t.Context(), st, quiet, job(func(ctx context.Context, r store.Record) (err error) {
		i := slices.Index([]store.Key{key(0), key(1)}, r.Key)
		raced[i].Do(func() {
			w := store.Write{Key: r.Key, Expect: r.Version, Version: r.Version, Body: []byte("refunded")}
			if i == 0 {
				w.Status, w.Created = "refunded", time.Now()
			}
			_, err = st.Put(ctx, w)
		})
		return err
	}))
	requireListed(t, st, "refunded", 2, false)
}

func TestUnreadableRecordsWaitForAnInstanceThatCanReadThem(t *testing.T) {
	st := withOld(t, 100)
	backfill.Run(t.Context(), st, quiet, job(func(_ context.Context, r store.Record) error {
		switch r.Key {
		case key(3):
			return store.ErrUnreadable
		case key(70):
			panic("a fault in the owner's code")
		}
		return nil
	}))
	requireListed(t, st, "paid", 98, true)

	backfill.Run(t.Context(), st, quiet, counting(new(atomic.Int64)))
	requireListed(t, st, "paid", 100, false)
}

func TestAFailureOnlyPausesThePass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := withOld(t, 100)
		recovers := time.Now().Add(time.Minute)
		backfill.Run(t.Context(), st, quiet, job(func(_ context.Context, r store.Record) error {
			if r.Key == key(50) && time.Now().Before(recovers) {
				return store.ErrUnreachable
			}
			return nil
		}))
		requireListed(t, st, "paid", 100, false)
	})
}

func TestOneInstanceWorksAndAnotherTakesOverFromIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const n = 5000
		st := withOld(t, n)
		var calls [2]atomic.Int64
		var stops [2]func()
		for i := range stops {
			stops[i] = backfill.Start(st, quiet, job(func(context.Context, store.Record) error {
				calls[i].Add(1)
				time.Sleep(time.Duration(2+i) * time.Second)
				return nil
			}))
		}
		time.Sleep(15 * time.Second)
		assert.Greater(t, calls[0].Load(), int64(1000))
		assert.EqualValues(t, 16, calls[1].Load(), "it gave way after one page")
		stops[0]()

		time.Sleep(time.Minute)
		requireListed(t, st, "paid", n, false)
		stops[1]()
	})
}
