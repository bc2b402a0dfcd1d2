// Package lease renews the lease on a record, and saves its progress, while its work runs.
package lease

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Renewals calls a function three times in each lease, so that one lost renewal does no harm. The
// zero value is ready to start.
type Renewals struct {
	// Timers, if set, lends the timer.
	Timers *Timers

	work   context.Context
	period time.Duration
	renew  func()

	mu      sync.Mutex
	timer   *timer
	stopped bool
}

// Timers lets one lease after another use a timer. Most work ends before its first renewal, and a
// timer for each request costs a new key on the memory store about a tenth more CPU.
type Timers struct{ idle sync.Pool }

type timer struct {
	*time.Timer
	user atomic.Pointer[Renewals]
}

func (ts *Timers) get() *timer {
	if ts != nil {
		if idle, ok := ts.idle.Get().(*timer); ok {
			return idle
		}
	}
	t := new(timer)
	t.Timer = time.AfterFunc(time.Hour, func() { t.user.Load().tick() })
	t.Stop()
	return t
}

// Start has renew called until work ends or Stop is called. spent is how much of the lease has gone
// already; if a renewal is overdue, it is made before Start returns. A slow renewal does not delay the next.
func (r *Renewals) Start(work context.Context, lease, spent time.Duration, renew func()) {
	r.work = work
	r.period = lease / 3
	r.renew = renew
	if spent >= r.period {
		r.tick()
		return
	}
	r.schedule(r.period - spent)
}

func (r *Renewals) tick() {
	if r.work.Err() == nil && r.schedule(r.period) {
		r.renew()
	}
}

func (r *Renewals) schedule(wait time.Duration) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return false
	}
	if r.timer == nil {
		r.timer = r.Timers.get()
		r.timer.user.Store(r)
	}
	r.timer.Reset(wait)
	return true
}

// Stop ends the renewals. It does not wait for one that is under way.
func (r *Renewals) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A timer that has fired may not have looked up its user yet, so it serves no other.
	if r.timer != nil && r.timer.Stop() && r.Timers != nil {
		r.timer.user.Store(nil)
		r.Timers.idle.Put(r.timer)
	}
	r.timer = nil
	r.stopped = true
}
