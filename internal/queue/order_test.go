package queue_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
)

func TestKeyTakesTurnsAndHoldsUpNoOther(t *testing.T) {
	inRig(t, func(r *rig) {
		panicsAtFirst := func(_ context.Context, m *queue.Message) error {
			if m.OrderingKey == "a" && m.Sequence == 1 && m.Failures < 3 {
				panic("bug")
			}
			return nil
		}
		r.start(panicsAtFirst)
		in := r.start(panicsAtFirst)
		in.add(keyed("a", 1), keyed("a", 2))
		require.NoError(r, in.commit(keyed("a", 5), keyed("b", 1), keyed("a", 6), keyed("b", 2)))
		in.add(keyed("a", 20))
		assert.Equal(r, line("b", 1, 2), r.after(time.Second))
		assert.Equal(r, append(line("b", 1, 2), line("a", 1, 2, 5, 6, 20)...), r.after(15*time.Second))
	})
}

// The first message has failed for an hour, so nothing may rely on due times that were set meanwhile.
func TestKillAtAnyStoreCallDelaysTheNextMessageByOneLeaseAtMost(t *testing.T) {
	const messages = 12
	for call, killed := int64(1), true; killed; call++ {
		inRig(t, func(r *rig) {
			failing := r.start(func(context.Context, *queue.Message) error { return errors.New("not yet") })
			failing.addLine("a", messages)
			r.after(time.Hour)
			failing.stop()
			require.NoError(r, failing.Retry(r.Context(), failing.get(queue.RecordID("a", 1)), "ann", "mended"))

			doomed := r.open(succeed)
			doomed.link.cutAfter.Store(call)
			doomed.stop = background(doomed.Run)
			r.after(0)
			killed = doomed.link.isCut()
			doomed.stop()

			r.start(succeed)
			require.Equal(r, line("a", upTo(messages)...), slices.Compact(r.after(lease+time.Second)), "killed at call %d", call)
		})
	}
}

func TestLongLineCostsTheSameForEachMessageAndHoldsUpNoOther(t *testing.T) {
	callsEach := func(n int) (each float64) {
		inRig(t, func(r *rig) {
			r.open(succeed).addLine("a", n)
			in := r.start(func(context.Context, *queue.Message) error { time.Sleep(time.Millisecond); return nil })
			in.add(single("other"))
			assert.Contains(r, r.after(time.Millisecond), "other")
			done := slices.DeleteFunc(r.after(time.Minute), func(id string) bool { return id == "other" })
			require.Equal(r, line("a", upTo(n)...), done)
			assert.Less(r, in.link.leased.Load(), int64(30), "waiting messages are not leased")
			each = float64(in.link.calls.Load()) / float64(n)
		})
		return each
	}
	assert.LessOrEqual(t, callsEach(2000), callsEach(100))
}

func TestBlockedLineCostsNothingWhileItWaits(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(context.Context, *queue.Message) error { return queue.Postpone(day) })
		in.addLine("a", 20)
		r.after(time.Minute)
		before := in.link.calls.Load()
		r.after(time.Hour)
		assert.Equal(r, before, in.link.calls.Load())
	})
}

func TestDiscardingAWaitingMessageLetsNoneJumpTheRunningOne(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(_ context.Context, m *queue.Message) error {
			if m.Sequence == 1 {
				time.Sleep(time.Minute)
			}
			return nil
		})
		in.addLine("a", 3)
		r.after(time.Second)
		require.NoError(r, in.Discard(r.Context(), in.get(queue.RecordID("a", 2)), "ann", "a test"))
		assert.Empty(r, r.after(58*time.Second))
		assert.Equal(r, line("a", 1, 3), r.after(2*time.Second))
	})
}

func TestReplayWaitsForTheRunningMessageAndThenGoesFirst(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(_ context.Context, m *queue.Message) error {
			if m.Sequence == 2 {
				time.Sleep(time.Minute)
			}
			return nil
		})
		in.addLine("a", 3)
		r.after(time.Second)
		require.NoError(r, in.Retry(r.Context(), in.get(queue.RecordID("a", 1)), "ann", "again"))
		assert.Equal(r, line("a", 1), r.after(58*time.Second))
		assert.Equal(r, line("a", 1, 2, 1, 3), r.after(3*time.Second))
	})
}

func TestPostponedMessageKeepsItsPlaceUntilItIsResumed(t *testing.T) {
	for name, resumeAfter := range map[string]time.Duration{"during the try": time.Millisecond, "after it": time.Minute} {
		t.Run(name, func(t *testing.T) {
			inRig(t, func(r *rig) {
				var released atomic.Bool
				in := r.start(func(context.Context, *queue.Message) error {
					if released.Load() {
						return nil
					}
					time.Sleep(100 * time.Millisecond)
					return queue.Postpone(time.Hour)
				})
				in.addLine("a", 2)
				assert.Empty(r, r.after(resumeAfter))
				released.Store(true)
				require.NoError(r, in.Resume(r.Context(), "a"))
				assert.Equal(r, line("a", 1, 2), r.after(0))
				assert.Equal(r, []string{"done"}, history(in.get(queue.RecordID("a", 1))))
			})
		})
	}
}

func TestMessageIsSureToComeOnlyBetweenItsTries(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(context.Context, *queue.Message) error {
			time.Sleep(time.Second)
			return queue.Postpone(time.Hour)
		})
		in.addLine("a", 1)
		for _, betweenTries := range []bool{false, true} {
			r.after(600 * time.Millisecond)
			willCome, err := in.WillCome(r.Context(), in.get(queue.RecordID("a", 1)).Event.ID)
			require.NoError(r, err)
			assert.Equal(r, betweenTries, willCome)
		}
	})
}

func TestDelayedMessageComesAtItsTimeOrWhenResumed(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(succeed)
		for _, key := range []string{"a", "b"} {
			m := keyed(key, 1)
			m.Delay = time.Minute
			in.add(m, keyed(key, 2))
		}
		assert.Empty(r, r.after(time.Second))
		require.NoError(r, in.Resume(r.Context(), "b"))
		assert.Equal(r, line("b", 1, 2), r.after(58*time.Second))
		assert.Equal(r, append(line("b", 1, 2), line("a", 1, 2)...), r.after(2*time.Second))
	})
}

// Producers, an operator and three instances race over a slow store, and instances are killed.
func TestNoRaceLosesRepeatsOrOverlapsMessages(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { inRig(t, func(r *rig) { race(r, seed) }) })
	}
}

func race(r *rig, seed uint64) {
	const messages = 14
	keys := []string{"a", "b"}
	withKills := seed%2 == 1
	var mu sync.Mutex
	dice := rand.New(rand.NewPCG(seed, 0))
	roll := func(n int) int {
		mu.Lock()
		defer mu.Unlock()
		return dice.IntN(n)
	}
	pause := func(most int) { time.Sleep(time.Duration(roll(most)) * time.Millisecond) }

	var running sync.Map
	handle := func(_ context.Context, m *queue.Message) error {
		other, overlaps := running.LoadOrStore(m.OrderingKey, m.ID)
		assert.False(r, overlaps, "%s runs beside %s", m.ID, other)
		defer running.Delete(m.OrderingKey)
		pause(100)
		if m.Failures == 0 && roll(8) == 0 {
			return errors.New("once")
		}
		return nil
	}
	open := func() *instance {
		in := r.open(handle)
		in.link.before = func() { pause(30) }
		return in
	}
	for i := range 3 {
		in := open()
		if withKills && i > 0 {
			in.link.cutAfter.Store(int64(10 + roll(100)))
		}
		in.stop = background(in.Run)
	}

	operators := open()
	var actors sync.WaitGroup
	for _, key := range keys {
		actors.Go(func() {
			for _, sequence := range upTo(messages) {
				pause(200)
				r.instances[0].add(keyed(key, sequence))
			}
		})
	}
	actors.Go(func() {
		for range 40 {
			m, err := operators.Get(r.Context(), queue.RecordID(keys[roll(2)], 1+roll(messages)))
			pause(150)
			if m != nil {
				act := []func(context.Context, *queue.Message, string, string) error{operators.Retry, operators.Discard}[roll(2)]
				err = act(r.Context(), m, "ann", "a test")
			}
			if !errors.Is(err, operator.ErrChanged) && !errors.Is(err, operator.ErrRefused) {
				assert.NoError(r, err)
			}
		}
	})
	actors.Wait()

	done := r.after(3 * time.Minute)
	for _, key := range keys {
		var untouched []string
		for _, id := range line(key, upTo(messages)...) {
			entries := slices.DeleteFunc(history(operators.get(id)), func(what string) bool { return what == "failed" })
			require.Regexp(r, `^\[(retried )*((done|discarded) (retried )+)*(done|discarded)\]$`, fmt.Sprint(entries), id)
			if len(entries) == 1 && entries[0] == "done" {
				untouched = append(untouched, id)
			}
			if withKills {
				assert.GreaterOrEqual(r, count(done, id), count(entries, "done"), id)
			} else {
				assert.Equal(r, count(entries, "done"), count(done, id), id)
			}
		}
		inOrder := slices.DeleteFunc(slices.Clone(done), func(id string) bool { return !slices.Contains(untouched, id) })
		assert.Equal(r, fmt.Sprint(untouched), fmt.Sprint(slices.Compact(inOrder)))
	}
}

func count(all []string, one string) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(other string) bool { return other != one }))
}
