package connlimit

import (
	"context"
	"time"
)

const settlePoll = 10 * time.Millisecond

// Settle stops accepting, and waits until ctx ends or no connection is in use: each is closed, upgraded,
// or has been quiet for a second. Meanwhile the server should send Connection: close.
//
// http.Server.Shutdown alone would drop a connection whose request is on its way, though another
// instance could have had it.
func (l *Limiter) Settle(ctx context.Context) {
	l.Close()
	for {
		// The pause comes first, for a connection that was being accepted.
		select {
		case <-ctx.Done():
			return
		case <-time.After(settlePoll):
		}
		if !l.inUse() {
			return
		}
	}
}

func (l *Limiter) inUse() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	quiet := now() - int64(l.grace)
	for c := range l.open {
		if c.since.Load() > quiet && !c.upgraded.Load() {
			return true
		}
	}
	return false
}
