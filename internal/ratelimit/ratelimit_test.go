package ratelimit_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/internal/ratelimit"
)

func retryAfter(t require.TestingT, err error) time.Duration {
	busy, ok := errors.AsType[*ratelimit.BusyError](err)
	require.True(t, ok, "%v", err)
	return busy.RetryAfter
}

func TestBackgroundCallsStayUnderTheRateAndOutOfPauses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			var limiter ratelimit.Limiter
			var mu sync.Mutex
			var starts []time.Time
			var pauses [][2]time.Time
			var all sync.WaitGroup
			background, foreground := limiter.Background(context.Background()), limiter.Foreground(context.Background())
			for range rapid.IntRange(1, 30).Draw(t, "steps") {
				for range rapid.IntRange(0, 30).Draw(t, "background calls") {
					all.Go(func() {
						if ratelimit.Wait(background) == nil {
							mu.Lock()
							defer mu.Unlock()
							starts = append(starts, time.Now())
						}
					})
				}
				began := time.Now()
				for range rapid.IntRange(0, 5).Draw(t, "foreground calls") {
					require.NoError(t, ratelimit.Wait(foreground))
				}
				require.Zero(t, time.Since(began), "a foreground call waited")
				if rapid.IntRange(0, 9).Draw(t, "429") == 0 {
					ratelimit.Pause(foreground, 3*time.Second)
					pauses = append(pauses, [2]time.Time{began, began.Add(3 * time.Second)})
				}
				time.Sleep(time.Duration(rapid.IntRange(0, 1500).Draw(t, "ms")) * time.Millisecond)
			}
			all.Wait()

			slices.SortFunc(starts, time.Time.Compare)
			for i, start := range starts {
				require.False(t, i >= 20 && start.Sub(starts[i-20]) <= time.Second, "21 calls in a second")
				for _, pause := range pauses {
					require.False(t, start.After(pause[0]) && start.Before(pause[1]), "a call started in a pause")
				}
			}
		})
	})
}

func TestBuyersSlowBackgroundCallsDownButNeverStopThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter ratelimit.Limiter
		ctx, stop := context.WithTimeout(t.Context(), 10*time.Second)
		defer stop()
		go func() {
			for ctx.Err() == nil {
				assert.NoError(t, ratelimit.Wait(limiter.Foreground(ctx)))
				time.Sleep(5 * time.Millisecond)
			}
		}()
		calls := 0
		for ratelimit.Wait(limiter.Background(ctx)) == nil {
			calls++
		}
		assert.InDelta(t, 50, calls, 5)
		time.Sleep(time.Second)
	})
}

func TestWorkThatIsTurnedAwayComesBackSpacedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter ratelimit.Limiter
		ctx := limiter.Background(t.Context())
		assert.Zero(t, limiter.Delay())
		ratelimit.Pause(ctx, time.Minute)
		assert.Equal(t, time.Minute, limiter.Delay())

		var all sync.WaitGroup
		for range 200 {
			wait := retryAfter(t, ratelimit.Wait(ctx))
			all.Go(func() {
				time.Sleep(wait)
				assert.Zero(t, limiter.Delay())
				assert.NoError(t, ratelimit.Wait(ctx))
			})
		}
		all.Wait()
	})
}

func TestACallGivesUpRatherThanWaitOutItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter ratelimit.Limiter
		ctx, stop := context.WithTimeout(limiter.Background(t.Context()), 60*time.Millisecond)
		defer stop()
		require.NoError(t, ratelimit.Wait(ctx))
		assert.Positive(t, retryAfter(t, ratelimit.Wait(ctx)))
		assert.NoError(t, ctx.Err())
	})
}
