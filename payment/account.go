package payment

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/idem/idem/provider"
)

// An instance's resolver stays below every provider's limit, and leaves room for the
// application's own calls.
const (
	resolverRate  = 20
	resolverBurst = 100
	// resolverShare is how many of the resolver's tasks one slow provider can hold.
	resolverShare = 16
)

// account is a provider, and the pace at which the resolver may call it.
type account struct {
	provider.Adapter
	provider.Description
	limiter     *rate.Limiter
	pausedUntil atomic.Int64
	calls       atomic.Int32

	mu sync.Mutex
	// lastSlot is when the last round that was put off comes back.
	lastSlot time.Time
}

func newAccount(adapter provider.Adapter) *account {
	return &account{Adapter: adapter, Description: adapter.Describe(), limiter: rate.NewLimiter(resolverRate, resolverBurst)}
}

// admit returns how long the resolver must wait. If that is zero, it calls leave when done.
func (a *account) admit() time.Duration {
	if paused := time.Until(time.Unix(0, a.pausedUntil.Load())); paused > 0 {
		return a.slotAfter(paused)
	}
	if a.calls.Add(1) > resolverShare || !a.limiter.Allow() {
		a.leave()
		return a.slotAfter(time.Second)
	}
	return 0
}

// slotAfter spaces the rounds that are put off at the resolver's rate, so that each record of a
// backlog is rewritten once, and not every second.
func (a *account) slotAfter(least time.Duration) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	a.lastSlot = later(a.lastSlot.Add(time.Second/resolverRate), now.Add(least))
	return a.lastSlot.Sub(now)
}

func (a *account) leave() { a.calls.Add(-1) }

// backOff follows a 429.
func (a *account) backOff(retryAfter time.Duration) {
	a.pausedUntil.Store(time.Now().Add(min(max(retryAfter, time.Second), time.Hour)).UnixNano())
}
