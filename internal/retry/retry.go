// Package retry has the one loop that repeats a write until its outcome is known, and the pauses
// between tries.
package retry

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/idem/idem/store"
)

const (
	firstPause   = 20 * time.Millisecond
	longestPause = 500 * time.Millisecond
)

// Write calls write until the store answers, or says that it never will, or ctx ends. It then
// returns the last try's result. The first try is made even if ctx has ended.
func Write[T any](ctx context.Context, write func() (T, error)) (T, error) {
	for failures := 0; ; failures++ {
		result, err := write()
		if err == nil || isPermanent(err) {
			return result, err
		}
		select {
		case <-ctx.Done():
			return result, err
		case <-time.After(Backoff(failures, firstPause, longestPause)):
		}
	}
}

func isPermanent(err error) bool {
	return errors.Is(err, store.ErrInvalid) || errors.Is(err, store.ErrClosed) || errors.Is(err, store.ErrUnreadable)
}

// commitTimeout is how long a caller is kept waiting to learn whether its write happened.
const commitTimeout = 3 * time.Second

// Commit is [store.Database.Commit], repeated for a few seconds if the first try may or may not
// have happened. If that stays unknown, it returns the first try's error.
func Commit(ctx context.Context, db store.Database, head store.Write, also ...store.Write) (store.Result, error) {
	result, err := db.Commit(ctx, head, also...)
	if err == nil || store.NotWritten(err) {
		return result, err
	}
	detached := context.WithoutCancel(ctx)
	limit, cancel := context.WithTimeout(detached, commitTimeout)
	defer cancel()
	repeated, repeatErr := Write(limit, func() (store.Result, error) { return db.Commit(detached, head, also...) })
	if repeatErr != nil {
		return result, err
	}
	return repeated, nil
}

// Backoff returns the pause after so many earlier failures. It doubles from first up to longest,
// less a random part of up to a quarter.
func Backoff(failures int, first, longest time.Duration) time.Duration {
	pause := min(first<<min(failures, 20), longest)
	return pause - rand.N(pause/4)
}
