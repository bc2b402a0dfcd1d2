package queue_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

func TestMessageRunsAtOnceInTwoWritesAndIsFoundByItsEventID(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(succeed)
		before := in.link.calls.Load()
		m := single("record")
		m.Event.ID = "event:mine"
		m.Event.Data = []byte("{ \"as\":\n\"it came\" }")
		m.Merchant = "acme"
		existing, err := in.Put(r.Context(), m)
		require.NoError(r, err)
		require.Nil(r, existing)
		assert.Equal(r, []string{"record"}, r.after(0))
		assert.EqualValues(r, 2, in.link.calls.Load()-before)

		existing, err = in.Put(r.Context(), single("record"))
		require.NoError(r, err)
		assert.Equal(r, m.Event.Data, existing.Event.Data)
		assert.Equal(r, []string{"record"}, r.after(time.Minute))

		in.add(single("plain"))
		for eventID, want := range map[string]string{"event:mine": "record", "event:plain": "plain", "event:record": "", "event:": "", "\x00": ""} {
			found, err := in.Find(r.Context(), eventID)
			require.NoError(r, err)
			if assert.Equal(r, want != "", found != nil, eventID) && found != nil {
				assert.Equal(r, want, found.ID)
			}
		}
		labels := store.Labels{Status: "done", Merchant: "acme", Provider: "shop", Type: "test"}
		listed, err := r.db.List(r.Context(), store.Query{Kind: "event", Labels: labels, Newest: true, Limit: 10})
		require.NoError(r, err)
		assert.Len(r, listed, 1)
	})
}

func TestRefusedCommitRunsNothingAndFreesItsWorker(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(succeed, func(c *queue.Config) { c.Limit = 1 })
		stale := store.Write{Key: store.Key{Kind: "head", ID: "h"}, Expect: 1, Version: 2}
		_, err := in.Commit(r.Context(), stale, nil, single("never"))
		require.NoError(r, err)
		in.add(single("next"))
		assert.Equal(r, []string{"next"}, r.after(0))
	})
}

func TestFailingMessageIsTriedForDaysAndThenWaitsForAnOperator(t *testing.T) {
	inRig(t, func(r *rig) {
		mendedAt := time.Now().Add(4 * day)
		in := r.start(func(_ context.Context, m *queue.Message) error {
			if m.Sequence == 1 && time.Now().Before(mendedAt) {
				return errors.New("no")
			}
			return nil
		})
		in.addLine("a", 2)
		assert.Equal(r, line("a", 2), r.after(4*day))
		dead := in.get(queue.RecordID("a", 1))
		assert.InDelta(r, 3, dead.Ended.Sub(dead.Record.Created).Hours()/24, 0.5)
		assert.Equal(r, "dead 30 no true", fmt.Sprint(dead.Record.State, " ", dead.Failures, " ", dead.Error, " ", dead.Record.Expires.IsZero()))

		stale := *dead
		require.NoError(r, in.Retry(r.Context(), dead, "ann", "mended"))
		require.ErrorIs(r, in.Discard(r.Context(), &stale, "bob", "late"), operator.ErrChanged)
		assert.Equal(r, line("a", 2, 1), r.after(time.Second))

		done := in.get(dead.ID)
		assert.WithinDuration(r, time.Now().Add(90*day), done.Record.Expires, time.Minute)
		assert.Equal(r, append(history(&stale), "retried", "done"), history(done))
		assert.Len(r, done.History, 32)
		require.ErrorIs(r, in.Discard(r.Context(), done, "bob", "late"), operator.ErrRefused)
	})
}

func TestHandlerCanSetItsMessageAsideUnderAReason(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(_ context.Context, m *queue.Message) error {
			if m.Note != nil {
				return nil
			}
			m.Attention = "quarantined"
			return queue.ErrForOperator
		})
		in.add(single("odd"))
		r.after(0)
		m := in.get("odd")
		assert.Equal(r, "quarantined", m.Record.State)
		m.Note = []byte("true")
		require.NoError(r, in.Accept(r.Context(), m, "ann", "genuine"))
		r.after(0)
		assert.Equal(r, []string{"dead", "accepted", "done"}, history(in.get("odd")))
	})
}

func TestLongHandlerKeepsItsLeaseAndCannotBeDiscarded(t *testing.T) {
	inRig(t, func(r *rig) {
		slow := func(context.Context, *queue.Message) error { time.Sleep(4 * time.Minute); return nil }
		r.start(slow)
		in := r.start(slow)
		in.add(single("slow"))
		r.after(time.Minute)
		require.ErrorIs(r, in.Discard(r.Context(), in.get("slow"), "ann", "a test"), operator.ErrRefused)
		require.ErrorIs(r, in.Retry(r.Context(), in.get("slow"), "ann", "a test"), operator.ErrRefused)
		assert.Equal(r, []string{"slow"}, r.after(10*time.Minute))
		assert.Equal(r, []string{"done"}, history(in.get("slow")))
	})
}

func TestHandlersKeysAreStableAndBoundByTheWindow(t *testing.T) {
	var keys []string
	var last error
	inRig(t, func(r *rig) {
		r.start(func(ctx context.Context, _ *queue.Message) error {
			run, _ := downstream.FromContext(ctx)
			var key string
			if key, last = run.Key("square", "ship"); last == nil {
				keys = append(keys, key)
			}
			return errors.New("no")
		}).add(single("e"))
		r.after(3 * time.Hour)
	})
	assert.ErrorIs(t, last, downstream.ErrWindowPassed)
	require.Greater(t, len(keys), 5)
	assert.Equal(t, keys[0], keys[len(keys)-1])
}

func TestLaterTriesAreHeldToTheEffectsOfOneThatWasKilled(t *testing.T) {
	inRig(t, func(r *rig) {
		try := func(ctx context.Context, name string) (callErr, orderErr error) {
			run, _ := downstream.FromContext(ctx)
			_, callErr = run.Effects.BeginCall("stripe", "refund", "api.stripe.com", name)
			return callErr, effect.FromContext(ctx).Record(ctx, name)
		}
		var doomed *instance
		doomed = r.start(func(ctx context.Context, _ *queue.Message) error {
			assert.NoError(r, errors.Join(try(ctx, "first")))
			doomed.link.cutAfter.Store(1)
			return errors.New("killed")
		})
		doomed.add(single("e"))
		r.after(0)
		doomed.stop()

		r.start(func(ctx context.Context, _ *queue.Message) error {
			callErr, orderErr := try(ctx, "changed")
			assert.ErrorIs(r, callErr, downstream.ErrChanged)
			assert.ErrorIs(r, orderErr, downstream.ErrChanged)
			assert.NoError(r, errors.Join(try(ctx, "first")))
			return nil
		})
		assert.Equal(r, []string{"e"}, r.after(lease+time.Second))
	})
}

func TestMessageIsFreshOnlyOnATryThatAQuickCommitStarts(t *testing.T) {
	inRig(t, func(r *rig) {
		tries := make(chan bool, 3)
		in := r.start(func(_ context.Context, m *queue.Message) error {
			tries <- m.Fresh
			if m.ID == "quick" && m.Failures == 0 {
				return errors.New("not yet")
			}
			return nil
		})
		add := func(id string) {
			m := single(id)
			m.Fresh = true
			in.add(m)
			r.after(time.Minute)
		}
		add("quick")
		in.link.before = func() { time.Sleep(time.Second) }
		add("slow")
		assert.Equal(r, []bool{true, false, false}, []bool{<-tries, <-tries, <-tries})
	})
}
