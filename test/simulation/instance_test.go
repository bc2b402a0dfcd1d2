package simulation

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
)

var quiet = slog.New(slog.DiscardHandler)

// instance is one process. Goroutines cannot be stopped from outside, so a pause holds them, and
// death silences them, wherever they touch the store, a provider, a handler or a client.
type instance struct {
	w    *world
	slot int
	name string
	life context.Context
	die  context.CancelFunc
	// pausedUntil is in Unix nanoseconds.
	pausedUntil atomic.Int64

	guard    *idem.Guard
	routes   map[bool]http.Handler
	payments *payment.Service
	inbox    *inbox.Inbox
}

func (w *world) start(slot int) *instance {
	in := &instance{w: w, slot: slot, name: "instance " + strconv.Itoa(slot)}
	in.life, in.die = context.WithCancel(context.Background())
	w.story.boot(in)
	return in
}

// anyInstance is the load balancer, which cannot tell that an instance is paused.
func (w *world) anyInstance(r roll) *instance {
	w.mu.Lock()
	defer w.mu.Unlock()
	return pick(r, w.instances...)
}

func (in *instance) alive() bool { return in.life.Err() == nil }

func (in *instance) pauseLeft() time.Duration { return time.Until(time.Unix(0, in.pausedUntil.Load())) }

func (in *instance) pause(d time.Duration) {
	in.pausedUntil.Store(time.Now().Add(max(d, in.pauseLeft())).UnixNano())
}

// runs waits out a pause, and reports whether the instance is still there.
func (in *instance) runs() bool {
	for in.alive() && in.pauseLeft() > 0 {
		time.Sleep(in.pauseLeft())
	}
	return in.alive()
}

// survives is runs, at a point where the instance may be killed or paused past its leases.
func (in *instance) survives(r roll, rate float64, where string) bool {
	if !in.runs() || !in.w.strikes(r, rate) {
		return in.alive()
	}
	if r.chance(0.5) {
		d := pick(r, 5*time.Second, 45*time.Second, 2*time.Minute)
		in.w.fault("pause", in.name, d, where)
		in.pause(d)
		return in.runs()
	}
	in.w.fault("kill", in.name, where)
	in.die()
	next := in.w.start(in.slot)
	in.w.mu.Lock()
	defer in.w.mu.Unlock()
	if in.w.instances[in.slot] == in {
		in.w.instances[in.slot] = next
	} else { // it was killed twice in one instant
		next.die()
	}
	return false
}
