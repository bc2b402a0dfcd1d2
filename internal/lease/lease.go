// Package lease renews the lease on a record while its work runs.
package lease

import (
	"context"
	"sync"
	"time"
)

// Renewals calls a function three times in each lease, so that one lost renewal does no harm. The
// zero value is ready to start.
type Renewals struct {
	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

// Start has renew called until work ends or Stop is called. spent is how much of the lease has gone
// already; if a renewal is overdue, it is made before Start returns. A slow renewal does not delay the next.
func (r *Renewals) Start(work context.Context, lease, spent time.Duration, renew func()) {
	period := lease / 3
	var tick func()
	tick = func() {
		if work.Err() == nil && r.schedule(period, tick) {
			renew()
		}
	}
	if spent >= period {
		tick()
		return
	}
	r.schedule(period-spent, tick)
}

func (r *Renewals) schedule(wait time.Duration, tick func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stopped {
		r.timer = time.AfterFunc(wait, tick)
	}
	return !r.stopped
}

// Stop ends the renewals. It does not wait for one that is under way.
func (r *Renewals) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	if r.timer != nil {
		r.timer.Stop()
	}
}
