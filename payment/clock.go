package payment

import (
	"sync/atomic"
	"time"

	"github.com/idem/idem/store"
)

// reading is a look at the store's clock.
type reading struct {
	// now is by the store's clock, and readAt is no later than that moment by ours.
	now, readAt time.Time
}

func readingOf(answer *store.Result, asked time.Time) reading {
	return reading{now: answer.Now.UTC().Truncate(time.Millisecond), readAt: asked}
}

// advance moves r on to the present. It then runs ahead by as long as the store took to look.
func (r *reading) advance() {
	elapsed := time.Since(r.readAt).Truncate(time.Millisecond)
	r.now, r.readAt = r.now.Add(elapsed), r.readAt.Add(elapsed)
}

// trustedFor bounds both the age of a kept reading and how far it can run ahead.
const trustedFor = 100 * time.Millisecond

// storeClock keeps the reading of the last commit, which lets a busy service begin a new order without
// a read. While repeats are all that comes, or the store is slow to write, it has none that is recent.
type storeClock struct{ last atomic.Pointer[reading] }

func (c *storeClock) keep(r reading) { c.last.Store(&r) }

// recent goes by the wall clock too, because the monotonic one stops while the machine sleeps.
func (c *storeClock) recent() (reading, bool) {
	r := c.last.Load()
	if r == nil || max(time.Since(r.readAt), time.Since(r.readAt.Round(0)).Abs()) > trustedFor {
		return reading{}, false
	}
	return *r, true
}
