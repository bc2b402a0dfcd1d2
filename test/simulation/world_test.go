package simulation

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// A story is what the users of one part of idem do.
type story interface {
	// boot starts the application in a new instance.
	boot(*instance)
	// step does one thing, and runs beside the steps that follow.
	step(roll)
	// tidy is the operator's turn. No fault is under way.
	tidy()
	// finish records how things stand.
	finish()
}

// world is one run: instances, their store and the providers, on a fake clock.
type world struct {
	*dice
	story    story
	database *database
	accounts []*account
	began    time.Time
	// The rates differ from seed to seed: some faults show only where others are rare.
	storeFaults, networkFaults, processFaults, webhookFaults float64

	stormy atomic.Bool
	// users end by themselves; loops end with their instance.
	users, loops sync.WaitGroup

	mu        sync.Mutex
	instances []*instance
	history   checker.History
	trace     []string
	tally     map[string]int
}

func simulate(seed uint64, memory *memstore.Store) *world {
	w := &world{dice: &dice{seed: seed, used: map[uint64]uint64{}}, began: time.Now(), tally: map[string]int{}}
	r := w.roll("world")
	w.database = newDatabase(memory, pick(r, 0, 0, time.Hour, -time.Hour))
	w.storeFaults, w.networkFaults = pick(r, 0, 0.02, 0.1), pick(r, 0.05, 0.3, 0.6)
	w.processFaults, w.webhookFaults = pick(r, 0, 0.03, 0.15), pick(r, 0, 0.2, 0.5)
	w.story = pick(r, newRequests, newRequests, newPayments, newPayments, newStrangers)(w, r)
	for slot := range 2 + r.IntN(2) {
		w.instances = append(w.instances, w.start(slot))
	}

	for range 1 + r.IntN(2) {
		w.storm(r)
		w.calm(time.Minute, time.Minute)
		w.story.tidy()
	}
	// Long enough for the longest backoff, and for a provider's search to catch up.
	for _, wait := range []time.Duration{2 * time.Hour, 6 * time.Hour} {
		w.calm(time.Minute, wait, time.Minute)
		w.story.tidy()
	}
	w.calm(time.Minute, time.Hour)
	w.story.finish()

	for _, in := range w.instances {
		in.die()
	}
	w.loops.Wait()
	time.Sleep(10 * time.Minute) // for the calls that dead instances left behind
	w.history.Accounts = w.truth()
	return w
}

func (w *world) storm(r roll) {
	w.stormy.Store(true)
	for step := range 4 + r.IntN(8) {
		own := w.roll("step", fmt.Sprint(step))
		switch n := r.IntN(24); {
		case n == 0:
			w.storeOutage(pick(own, 2*time.Second, 50*time.Second))
		case n == 1:
			pick(own, w.accounts...).outage(pick(own, 5*time.Second, 2*time.Minute))
		case n < 4:
			w.jump(pick(own, 10*time.Minute, time.Hour+checker.Window(w.accounts[0].kind, "charge")))
		case n < 6:
			w.settleProviders()
		default:
			w.users.Go(func() { w.story.step(own) })
		}
		time.Sleep(r.latency() + pick(r, 0, 0, 50*time.Millisecond, time.Second, 35*time.Second))
	}
	w.users.Wait()
	w.stormy.Store(false)
	time.Sleep(3 * time.Minute) // past the longest pause, outage and delay
}

// calm lets the providers finish their work and send what is unacknowledged, before each wait.
func (w *world) calm(waits ...time.Duration) {
	for _, wait := range waits {
		w.settleProviders()
		time.Sleep(wait)
	}
}

func (w *world) settleProviders() {
	for _, a := range w.accounts {
		a.Settle()
		a.resendWebhooks()
		a.sendWebhooks()
	}
}

// jump moves every clock on while no instance runs, as when a whole site is suspended.
func (w *world) jump(d time.Duration) {
	w.fault("clock jump", d)
	w.mu.Lock()
	instances := slices.Clone(w.instances)
	w.mu.Unlock()
	for _, in := range instances {
		in.pause(d)
	}
	time.Sleep(d)
}

// strikes reports whether a fault with this rate happens now.
func (w *world) strikes(r roll, rate float64) bool { return r.chance(rate) && w.stormy.Load() }

func (w *world) fault(kind string, details ...any) {
	w.log(append([]any{"fault:", kind}, details...)...)
	w.record(func(*checker.History) { w.tally[kind]++ })
}

func (w *world) log(what ...any) {
	line := fmt.Sprintf("%14s %s", time.Since(w.began).Round(time.Microsecond), fmt.Sprintln(what...))
	w.record(func(*checker.History) { w.trace = append(w.trace, line) })
}

// tell returns all that happened, and then each call as its provider saw it.
func (w *world) tell() string {
	lines := slices.Clone(w.trace)
	for _, a := range w.history.Accounts {
		for _, c := range a.Calls {
			lines = append(lines, fmt.Sprintf("%14s %s: %s %d %s, ran: %t, key: %s\n", c.Time.Sub(w.began), a.Name, c.Endpoint, c.Status, c.Fault, c.Ran, c.Key))
		}
	}
	return strings.Join(lines, "")
}

func (w *world) record(change func(*checker.History)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.history)
}

func since(from time.Time) checker.Span { return checker.Span{From: from, To: time.Now()} }

// must is for what can fail only if the simulation is set up wrongly.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
