package batch

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/store"
)

// offer sends creates at a steady rate for ten seconds, on the fake clock, and counts how they end.
func offer(t *testing.T, perSecond int, apply Apply) (written, refusedAtOnce, failedLate int64) {
	var ends [3]atomic.Int64
	synctest.Test(t, func(t *testing.T) {
		b := New(1, apply)
		defer b.Close()
		var callers sync.WaitGroup
		for i := range 10 * perSecond {
			callers.Go(func() {
				began := time.Now()
				switch _, err := b.Commit(t.Context(), create(strconv.Itoa(i))); {
				case err == nil:
					ends[0].Add(1)
				case time.Since(began) == 0 && store.NotWritten(err):
					ends[1].Add(1)
				default:
					ends[2].Add(1)
				}
			})
			time.Sleep(time.Second / time.Duration(perSecond))
		}
		callers.Wait()
	})
	return ends[0].Load(), ends[1].Load(), ends[2].Load()
}

func TestSlowStoreIsGivenWhatItCanFinish(t *testing.T) {
	// It writes 50 a second, and gives up on a batch after four seconds.
	written, refusedAtOnce, failedLate := offer(t, 500, func(calls []*Call) error {
		took, timeout := time.Duration(len(calls))*20*time.Millisecond, 4*time.Second
		if time.Sleep(min(took, timeout)); took > timeout {
			return store.ErrUnreachable
		}
		return nil
	})
	assert.GreaterOrEqual(t, written, int64(450))
	assert.Greater(t, refusedAtOnce, int64(4000))
	assert.Less(t, failedLate, int64(250))
}

func TestShortStallRefusesNothing(t *testing.T) {
	batches := 0
	written, _, _ := offer(t, 500, func([]*Call) error {
		if batches++; batches == 1000 {
			time.Sleep(500 * time.Millisecond)
		}
		time.Sleep(5 * time.Millisecond)
		return nil
	})
	assert.EqualValues(t, 5000, written)
}
