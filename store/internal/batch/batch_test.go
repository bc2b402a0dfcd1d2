package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// rig is a Batcher whose batches each wait at a gate.
type rig struct {
	*Batcher
	t       *testing.T
	gate    chan struct{}
	batches [][]string
	fail    func(ids []string) error
}

type outcome struct {
	store.Result
	err  error
	done atomic.Bool
}

// withBusyWriters runs test once every writer is held at the gate.
func withBusyWriters(t *testing.T, writers int, test func(t *testing.T, r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, gate: make(chan struct{}), fail: func([]string) error { return nil }}
		r.Batcher = New(writers, r.applyAtGate)
		for i := range writers {
			r.start(create(fmt.Sprint("busy ", i)))
		}
		require.Len(t, r.batches, writers, "a call that finds a writer free is not queued")
		r.batches = nil
		test(t, r)
		r.release()
		r.Close()
	})
}

func (r *rig) applyAtGate(calls []*Call) error {
	var ids []string
	for _, c := range calls {
		ids = append(ids, c.First.ID)
		c.Result.Record = c.First.At(time.Now())
	}
	r.mu.Lock()
	r.batches = append(r.batches, ids)
	r.mu.Unlock()
	<-r.gate
	return r.fail(ids)
}

func (r *rig) start(first store.Write, also ...store.Write) *outcome {
	return r.startWith(r.t.Context(), first, also...)
}

func (r *rig) startWith(ctx context.Context, first store.Write, also ...store.Write) *outcome {
	o := &outcome{}
	go func() {
		o.Result, o.err = r.Commit(ctx, first, also...)
		o.done.Store(true)
	}()
	synctest.Wait()
	return o
}

// release lets batches through, one at a time, until none is left.
func (r *rig) release() {
	for {
		synctest.Wait()
		select {
		case r.gate <- struct{}{}:
		default:
			return
		}
	}
}

func create(id string) store.Write {
	return store.Write{Key: store.Key{Kind: "test", ID: id}, Version: store.NewVersion()}
}

func update(id string) store.Write {
	w := create(id)
	w.Expect = store.NewVersion()
	return w
}

var zeros = make([]byte, 2*updateLimit.bytes)

func sized(w store.Write, bytes int) store.Write {
	w.Body = zeros[:bytes]
	return w
}

func TestQueuedCallsShareOneSortedBatch(t *testing.T) {
	for _, writers := range []int{1, 3} {
		withBusyWriters(t, writers, func(t *testing.T, r *rig) {
			c, a, b := r.start(update("c")), r.start(create("a")), r.start(create("b"))
			require.False(t, a.done.Load())
			r.release()
			assert.Equal(t, [][]string{{"a", "b", "c"}}, r.batches)
			assert.Equal(t, []string{"a", "b", "c"}, []string{a.ID, b.ID, c.ID})
		})
	}
}

func TestFreeWriterWaitsForABatchLikeTheOneUnderWay(t *testing.T) {
	withBusyWriters(t, 2, func(t *testing.T, r *rig) {
		for _, id := range []string{"a", "b", "c"} {
			r.start(create(id))
		}
		for range 2 {
			r.gate <- struct{}{}
			synctest.Wait()
		}
		r.start(create("d"))
		r.start(create("e"))
		assert.Equal(t, [][]string{{"a", "b", "c"}}, r.batches)
		r.start(create("f"))
		last := r.start(create("g"))
		assert.Equal(t, [][]string{{"a", "b", "c"}, {"d", "e", "f"}}, r.batches)
		r.release()
		assert.True(t, last.Found(), "the last writer takes whatever is left")
	})
}

func TestFreeWriterPassesABatchThatIsStuck(t *testing.T) {
	withBusyWriters(t, 2, func(t *testing.T, r *rig) {
		r.start(create("a"))
		r.start(create("b"))
		for range 2 {
			r.gate <- struct{}{}
			synctest.Wait()
		}
		r.start(create("c"))
		r.mu.Lock() // a timer adds the next one
		assert.Equal(t, [][]string{{"a", "b"}}, r.batches)
		r.mu.Unlock()
		time.Sleep(watchEvery)
		synctest.Wait()
		assert.Equal(t, [][]string{{"a", "b"}, {"c"}}, r.batches)
	})
}

func TestBatchHasEachKeyOnce(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		r.start(update("a"), create("child"))
		r.start(update("a"))
		r.start(update("b"), create("child"))
		r.start(create("child"))
		r.start(create("z"))
		r.release()
		assert.Equal(t, [][]string{{"a", "z"}, {"a", "b"}, {"child"}}, r.batches)
	})
}

func TestCreatesOfOneKeyShareOneTry(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		w := create("a")
		first, duplicate := r.start(w), r.start(create("a"))
		withMore := r.start(create("a"), create("child"))
		r.release()
		assert.Equal(t, [][]string{{"a"}, {"a"}}, r.batches)
		assert.Equal(t, w.Version, first.Version)
		assert.Equal(t, first, duplicate)
		assert.NotEqual(t, w.Version, withMore.Version)
	})
}

func TestUpdatesGoFirst(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		for i := range MaxWrites {
			r.start(create(strconv.Itoa(i)))
		}
		r.start(update("late"))
		r.release()
		require.Len(t, r.batches, 2)
		assert.Contains(t, r.batches[0], "late")
		assert.Equal(t, []string{strconv.Itoa(MaxWrites - 1)}, r.batches[1])
	})
}

func TestLargeCallKeepsItsPlace(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		r.start(create("a"))
		r.start(sized(create("large"), MaxBytes+1))
		r.start(create("b"))
		r.release()
		assert.Equal(t, [][]string{{"a"}, {"large"}, {"b"}}, r.batches)
	})
}

func TestFullQueueRefusesCreatesFirst(t *testing.T) {
	many := func(prefix string, n int) (writes []store.Write) {
		for i := range n {
			writes = append(writes, create(prefix+strconv.Itoa(i)))
		}
		return writes
	}
	for name, fill := range map[string]func(*rig, store.Write) *outcome{
		"bytes":  func(r *rig, w store.Write) *outcome { return r.start(sized(w, createLimit.bytes)) },
		"writes": func(r *rig, w store.Write) *outcome { return r.start(w, many(w.ID, createLimit.writes-1)...) },
	} {
		t.Run(name, func(t *testing.T) {
			withBusyWriters(t, 1, func(t *testing.T, r *rig) {
				first := fill(r, create("a"))
				require.ErrorIs(t, r.start(sized(create("b"), 1)).err, store.ErrBusy)
				second := fill(r, update("c"))
				require.ErrorIs(t, r.start(sized(update("d"), 1)).err, store.ErrBusy)
				r.release()
				assert.True(t, first.Found() && second.Found())
				assert.Equal(t, [][]string{{"c"}, {"a"}}, r.batches)
			})
		})
	}
}

func TestCallOverTheQueueLimitFitsAlone(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		huge := r.start(sized(create("a"), len(zeros)))
		r.release()
		assert.True(t, huge.Found())
	})
}

func TestBadWriteFailsAlone(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		r.fail = func(ids []string) error {
			if slices.Contains(ids, "5") {
				return fmt.Errorf("%w: %w", ErrRolledBack, store.ErrFull)
			}
			return nil
		}
		var outcomes []*outcome
		for i := range 9 {
			outcomes = append(outcomes, r.start(create(strconv.Itoa(i))))
		}
		r.release()
		for i, o := range outcomes {
			assert.Equal(t, i == 5, errors.Is(o.err, store.ErrFull))
			assert.Equal(t, i != 5, o.Found())
		}
	})
}

func TestBatchInDoubtIsNotRepeated(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		r.fail = func([]string) error { return assert.AnError }
		outcomes := []*outcome{r.start(create("a")), r.start(create("a")), r.start(create("b"))}
		r.release()
		assert.Len(t, r.batches, 1)
		for _, o := range outcomes {
			assert.ErrorIs(t, o.err, assert.AnError)
			assert.Zero(t, o.Result)
		}
	})
}

func TestEndedContextWithdrawsOnlyQueuedCalls(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithCancel(t.Context())
		taken := r.startWith(ctx, create("taken"))
		r.gate <- struct{}{}
		synctest.Wait()
		queued := r.startWith(ctx, create("queued"))
		r.start(create("other"))

		cancel()
		for _, o := range []*outcome{r.startWith(ctx, create("late")), queued} {
			assert.ErrorIs(t, o.err, context.Canceled)
			assert.True(t, store.NotWritten(o.err))
		}
		assert.False(t, taken.done.Load())
		r.release()
		assert.True(t, taken.Found())
		assert.Equal(t, [][]string{{"taken"}, {"other"}}, r.batches)
	})
}

func TestLongWaitIsWithdrawn(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		pass := func(d time.Duration) {
			time.Sleep(d) // on synctest's clock
			synctest.Wait()
		}
		for range 2 { // the watchdog starts again after a quiet spell
			old := r.start(update("old"))
			pass(maxWait / 2)
			young := r.start(create("young"))
			pass(maxWait / 2)
			assert.ErrorIs(t, old.err, store.ErrBusy)
			assert.False(t, young.done.Load())
			pass(maxWait)
			assert.ErrorIs(t, young.err, store.ErrBusy)
		}
		r.release()
		assert.Empty(t, r.batches)
	})
}

func TestCloseDrains(t *testing.T) {
	withBusyWriters(t, 2, func(t *testing.T, r *rig) {
		queued := r.start(create("queued"))
		closed := make(chan struct{}, 1)
		go func() {
			r.Close()
			closed <- struct{}{}
		}()
		synctest.Wait()
		assert.ErrorIs(t, r.start(create("late")).err, store.ErrClosed)
		assert.Empty(t, closed)
		r.release()
		assert.Len(t, closed, 1)
		assert.True(t, queued.Found())
	})
}
