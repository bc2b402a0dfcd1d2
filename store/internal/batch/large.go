package batch

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/idem/idem/store"
)

// A few bytes of request can ask for a stored body of many megabytes. So that many of those cannot
// fill memory before any is handed to its caller, a batch leaves large bodies out, and their calls
// are made again alone, a few at a time.
const (
	// LeftOut is the version of a record whose body is over a batch's [BodyLimit].
	LeftOut store.Version = -2

	largestShared = 128 << 10
	largeAtOnce   = 2
)

// BodyLimit is the largest stored body that the answer to these calls may hold.
func BodyLimit(calls []*Call) int {
	if len(calls) == 1 {
		return math.MaxInt32
	}
	return largestShared
}

func (c *Call) wasLeftOut() bool {
	return c.Result.Version == LeftOut || slices.ContainsFunc(c.others, func(r store.Result) bool { return r.Version == LeftOut })
}

// repeatAlone applies a call that has written nothing.
func (b *Batcher) repeatAlone(ctx context.Context, c *Call) (store.Result, error) {
	select {
	case b.large <- struct{}{}:
		defer func() { <-b.large }()
	case <-ctx.Done():
		return store.Result{}, Withdrawn(ctx)
	case <-time.After(maxWait):
		return store.Result{}, errWaited
	}
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return store.Result{}, store.ErrClosed
	}
	b.running.Add(1)
	b.mu.Unlock()
	defer b.running.Done()

	c.Result = store.Result{}
	clear(c.others)
	if err := b.apply([]*Call{c}); err != nil {
		return store.Result{}, err
	}
	return c.Result, nil
}
