package queue_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// rig is two instances of one q, and a log of what their handlers finished.
type rig struct {
	t    *testing.T
	db   *memstore.Store
	q    *queue.Queue
	mu   sync.Mutex
	done []string
}

func inRig(t *testing.T, handle func(context.Context, *queue.Message) error, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, db: memstore.New(memstore.Config{})}
		defer r.db.Close()
		deriver, _ := downstream.New(downstream.Config{})
		config := queue.QueueConfig{DB: r.db, Kind: "event", Deriver: deriver, Logger: slog.New(slog.DiscardHandler)}
		if handle != nil {
			config.Handle = func(ctx context.Context, m *queue.Message) error {
				err := handle(ctx, m)
				r.mu.Lock()
				defer r.mu.Unlock()
				if err == nil {
					r.done = append(r.done, m.Record.ID)
				}
				return err
			}
		}
		ctx, stop := context.WithCancel(t.Context())
		var loops sync.WaitGroup
		defer loops.Wait()
		defer stop()
		for range 2 {
			q := queue.NewQueue(config)
			r.q = q
			loops.Go(func() { q.Run(ctx) })
		}
		test(r)
	})
}

func (r *rig) add(ids ...string) {
	for _, id := range ids {
		w, err := r.q.Add(id, &queue.Message{Origin: id, Event: event.Event{Data: []byte("{ \"as\":\n\"it came\" }")}})
		require.NoError(r.t, err)
		_, err = r.db.Put(r.t.Context(), w)
		require.NoError(r.t, err)
	}
}

func (r *rig) after(d time.Duration) []string {
	time.Sleep(d)
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.done
}

func (r *rig) get(id string) *queue.Message {
	m, err := r.q.Get(r.t.Context(), id)
	require.NoError(r.t, err)
	return m
}

func TestLaneTakesTurnsAndHoldsUpNoOther(t *testing.T) {
	a1, a2, a3, b1 := queue.Place("a", 1), queue.Place("a", 2), queue.Place("a", 3), queue.Place("b", 1)
	inRig(t, func(_ context.Context, m *queue.Message) error {
		if m.Record.ID == a1 && m.Failures < 3 {
			panic("bug")
		}
		return nil
	}, func(r *rig) {
		r.add(a1, a2, a3, b1)
		assert.Equal(t, []string{b1}, r.after(time.Second))
		assert.Equal(t, []string{b1, a1, a2, a3}, r.after(15*time.Second))
		assert.Equal(t, "{ \"as\":\n\"it came\" }", string(r.get(a1).Event.Data))
	})
}

func TestFailingEventIsTriedForDaysAndThenWaitsForAnOperator(t *testing.T) {
	var mended atomic.Bool
	var first, last atomic.Int64
	a1, a2 := queue.Place("a", 1), queue.Place("a", 2)
	inRig(t, func(_ context.Context, m *queue.Message) error {
		if m.Record.ID == a2 || mended.Load() {
			return nil
		}
		first.CompareAndSwap(0, time.Now().Unix())
		last.Store(time.Now().Unix())
		return errors.New("no")
	}, func(r *rig) {
		r.add(a1, a2)
		assert.Equal(t, []string{a2}, r.after(4*24*time.Hour))
		assert.InDelta(t, 3, float64(last.Load()-first.Load())/86400, 0.5)
		dead := r.get(a1)
		assert.Equal(t, "dead 30 no true", fmt.Sprint(dead.Record.State, " ", dead.Failures, " ", dead.Error, " ", dead.Record.Expires.IsZero()))

		mended.Store(true)
		stale := *dead
		require.NoError(t, r.q.Retry(t.Context(), dead, queue.Action{By: "on-call"}))
		require.ErrorIs(t, r.q.Discard(t.Context(), &stale, queue.Action{}), queue.ErrChanged)
		assert.Equal(t, []string{a2, a1}, r.after(time.Second))
		assert.WithinDuration(t, time.Now().Add(90*24*time.Hour), r.get(a1).Record.Expires, time.Minute)
	})
}

func TestLongHandlerKeepsItsLease(t *testing.T) {
	inRig(t, func(context.Context, *queue.Message) error { time.Sleep(4 * time.Minute); return nil }, func(r *rig) {
		r.add("slow")
		assert.Equal(t, []string{"slow"}, r.after(10*time.Minute))
	})
}

func TestHandlersKeysAreStableAndBoundByTheWindow(t *testing.T) {
	var keys []string
	var last error
	inRig(t, func(ctx context.Context, _ *queue.Message) error {
		run, _ := downstream.FromContext(ctx)
		var key string
		if key, last = run.Key("square", "ship"); last == nil {
			keys = append(keys, key)
		}
		return errors.New("no")
	}, func(r *rig) { r.add("e"); r.after(3 * time.Hour) })
	assert.ErrorIs(t, last, downstream.ErrWindowPassed)
	require.Greater(t, len(keys), 5)
	assert.Equal(t, keys[0], keys[len(keys)-1])
}

func TestUnavailableReceiverSlowsAllDeliveries(t *testing.T) {
	var tries atomic.Int32
	inRig(t, func(context.Context, *queue.Message) error { tries.Add(1); return event.ErrUnavailable }, func(r *rig) {
		for i := range 5000 {
			r.add(fmt.Sprint(i))
		}
		r.after(5 * time.Second)
		assert.Less(t, tries.Load(), int32(2000))
	})
}

func TestWithNoHandlerNothingPilesUp(t *testing.T) {
	inRig(t, nil, func(r *rig) {
		r.add("e")
		r.after(time.Second)
		assert.Equal(t, queue.Unclaimed, r.get("e").End)
		due, err := r.db.List(t.Context(), store.Query{Kind: "event", Overdue: true, Limit: 1})
		require.NoError(t, err)
		assert.Empty(t, due)
	})
}
