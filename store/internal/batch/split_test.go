package batch

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/store"
)

const lockWait = 200 * time.Millisecond

// underLock runs a full batch, any part of which fails slowly if it is locked. It
// returns the outcomes as they stand after d.
func underLock(r *rig, locked func(ids []string) bool, d time.Duration) (outcomes []*outcome) {
	for i := range MaxWrites {
		outcomes = append(outcomes, r.start(create(fmt.Sprintf("%03d", i))))
	}
	r.fail = func(ids []string) error {
		if ids[0] == "busy 0" || !locked(ids) {
			return nil
		}
		time.Sleep(lockWait)
		return fmt.Errorf("%w: %w", ErrRolledBack, store.ErrBusy)
	}
	for began := time.Now(); time.Since(began) < d; time.Sleep(lockWait) {
		r.release()
	}
	synctest.Wait()
	return outcomes
}

func TestSplitHasOneDeadline(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		for _, o := range underLock(r, func([]string) bool { return true }, maxSplit) {
			assert.True(t, o.done.Load())
			assert.ErrorIs(t, o.err, store.ErrBusy)
			assert.False(t, o.Found())
		}
	})
}

func TestCallsFinishAsTheirHalfSettles(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		outcomes := underLock(r, func(ids []string) bool { return slices.Contains(ids, "000") }, 3*lockWait)
		for i, o := range outcomes {
			assert.Equal(t, i >= MaxWrites/2, o.done.Load(), i)
		}
		for !outcomes[0].done.Load() {
			r.release()
			time.Sleep(lockWait)
		}
		r.release()
		for i, o := range outcomes {
			assert.Equal(t, i > 0, o.Found(), i)
		}
	})
}

func TestTwinThatFindsItsOwnWriteIsTriedItself(t *testing.T) {
	withBusyWriters(t, 1, func(t *testing.T, r *rig) {
		w := create("a")
		r.start(w)
		repeat := r.start(w)
		r.release()
		assert.Equal(t, [][]string{{"a"}, {"a"}}, r.batches)
		assert.Equal(t, w.Version, repeat.Version)
	})
}
