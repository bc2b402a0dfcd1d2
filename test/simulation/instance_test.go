package simulation

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/payment"
)

var quiet = slog.New(slog.DiscardHandler)

// settings says what an instance's settings leave out.
type settings string

const (
	complete       settings = "complete"
	noHandler      settings = "no handler"
	noInbox        settings = "no inbox"
	noPayments     settings = "no payments"
	noCredentials  settings = "no credentials"
	missingAccount settings = "a missing account"
)

// instance is one process. Goroutines cannot be stopped from outside, so a pause holds them, and
// death silences them, wherever they touch the store, a provider, a handler or a client.
type instance struct {
	w        *world
	slot     int
	name     string
	settings settings
	store    *storeConn
	life     context.Context
	die      context.CancelFunc
	// pausedUntil is in Unix nanoseconds.
	pausedUntil atomic.Int64

	guard *idem.Guard
	// routes are by whether they are resumable.
	routes   map[bool]http.Handler
	payments *payment.Service
	// webhooks has the inbox's handler for each account that the instance knows.
	webhooks map[string]http.Handler
}

func (w *world) start(slot int) *instance {
	in := &instance{w: w, slot: slot, name: "instance " + strconv.Itoa(slot), settings: complete}
	if slot > 0 && w.plan.mixedSettings {
		in.settings = pick(w.rng(in.name, "settings"), noHandler, noInbox, noPayments, noCredentials, missingAccount)
		w.count("instances with "+string(in.settings), in.name)
	}
	in.store = &storeConn{instance: in}
	in.life, in.die = context.WithCancel(background)
	w.scenario.boot(in)
	return in
}

func (w *world) allInstances() []*instance {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.instances)
}

// completeInstance returns the one that always has every setting.
func (w *world) completeInstance() *instance { return w.allInstances()[0] }

// anyInstance is the load balancer. It knows which instances serve a path, but not which are paused.
func (w *world) anyInstance(r rng, serves func(*instance) bool) *instance {
	return pick(r, slices.DeleteFunc(w.allInstances(), func(in *instance) bool { return !serves(in) })...)
}

func (in *instance) hasRoutes() bool   { return in.routes != nil }
func (in *instance) hasPayments() bool { return in.payments != nil }

func (in *instance) alive() bool { return in.life.Err() == nil }

func (in *instance) pauseLeft() time.Duration { return time.Until(time.Unix(0, in.pausedUntil.Load())) }

func (in *instance) pause(d time.Duration) {
	in.pausedUntil.Store(time.Now().Add(max(d, in.pauseLeft())).UnixNano())
}

func (in *instance) pauseFor(d time.Duration, where string) {
	in.w.disruption("pause", in.name, d, where)
	in.pause(d)
}

// runs waits out a pause, and reports whether the instance is still there.
func (in *instance) runs() bool {
	for in.alive() && in.pauseLeft() > 0 {
		time.Sleep(in.pauseLeft())
	}
	return in.alive()
}

// survives is runs, at a point where the instance may be killed or paused past its leases.
func (in *instance) survives(r rng, rate float64, where string) bool {
	if !in.runs() || !in.w.strikes(r, rate) {
		return in.alive()
	}
	if r.chance(0.5) && !in.w.plan.onlyKills {
		in.pauseFor(pick(r, 5*time.Second, 45*time.Second, 2*time.Minute), where)
		return in.runs()
	}
	in.w.disruption("kill", in.name, where)
	in.restart()
	return false
}

// restart kills the instance, and starts another in its slot.
func (in *instance) restart() {
	in.die()
	next := in.w.start(in.slot)
	in.w.mu.Lock()
	defer in.w.mu.Unlock()
	if in.w.instances[in.slot] == in {
		in.w.instances[in.slot] = next
	} else { // it was killed twice in one instant
		next.die()
	}
}
