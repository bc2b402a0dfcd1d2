package simulation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var background = context.Background()

// A scenario is what the users of one part of idem do.
type scenario interface {
	// boot starts the application in a new instance.
	boot(*instance)
	// step does one thing, and runs beside the steps that follow.
	step(rng)
	// operate is the operator's turn. No fault is under way.
	operate()
	// finish records how things stand.
	finish()
}

// scenarios lists each as often as it should come up.
var scenarios = []func(*world, rng) scenario{
	newRequests, newRequests, newPayments, newPayments, newPayments, newPayments, newSplitOrder, newSplitOrder, newSplitOrder,
	newPayouts, newCheckouts, newCheckouts, newExternal, newBacklog,
}

// faultPlan differs from seed to seed, since some faults show only where others are rare.
type faultPlan struct {
	// These are the chances that one call goes wrong.
	store, network, process, webhook, handler float64
	// onlyKills leaves out pauses, outages and clock jumps.
	onlyKills bool
	// losesWrites has the store fail over, or be restored from a backup, once.
	losesWrites bool
	// mixedSettings gives all instances but the first only a part of the settings.
	mixedSettings bool
}

// world is one run: instances, their store and the providers, on a fake clock.
type world struct {
	*seeded
	scenario scenario
	plan     faultPlan
	database *database
	accounts []*account
	began    time.Time

	faultsOn atomic.Bool
	// users end by themselves; workers end with their instance.
	users, workers sync.WaitGroup

	mu        sync.Mutex
	instances []*instance
	history   checker.History
	trace     []string
	counts    map[string]int
}

func simulate(seed uint64) *world {
	w := &world{seeded: &seeded{seed: seed, used: map[uint64]uint64{}}, began: time.Now(), counts: map[string]int{}}
	r := w.rng("world")
	w.database = newDatabase(pick(r, 0, 0, time.Hour, -time.Hour))
	w.plan = faultPlan{
		store: pick(r, 0, 0.02, 0.1), network: pick(r, 0.05, 0.3, 0.6), process: pick(r, 0, 0.03, 0.15), webhook: pick(r, 0, 0.2, 0.5),
		handler: 0.1, losesWrites: r.chance(0.25), mixedSettings: r.chance(0.3),
	}
	w.scenario = pick(r, scenarios...)(w, r)
	instances := make([]*instance, 2+r.IntN(2))
	for slot := range instances {
		instances[slot] = w.start(slot)
	}
	w.mu.Lock()
	w.instances = instances
	w.mu.Unlock()
	// The store learns of a handler only once an instance has run with it.
	time.Sleep(time.Second)

	for range 1 + r.IntN(2) {
		w.runWithFaults(r)
		w.wait(time.Minute, time.Minute)
		w.scenario.operate()
	}
	// Long enough for the longest backoff, and for a provider's search to catch up.
	for _, d := range []time.Duration{2 * time.Hour, 6 * time.Hour} {
		w.wait(time.Minute, d, time.Minute)
		w.scenario.operate()
	}
	w.wait(time.Minute, time.Hour)
	w.scenario.finish()

	for _, in := range w.instances {
		in.die()
	}
	w.workers.Wait()
	time.Sleep(10 * time.Minute) // for the calls that dead instances left behind
	w.history.Accounts = w.truth()
	return w
}

func (w *world) runWithFaults(r rng) {
	w.faultsOn.Store(true)
	steps := 4 + r.IntN(8)
	lossAt := 1 + r.IntN(steps-1)
	for step := range steps {
		own := w.rng("step", fmt.Sprint(step))
		if r.chance(0.25) && !w.plan.onlyKills {
			w.disrupt(own)
		} else {
			w.users.Go(func() { w.scenario.step(own) })
		}
		time.Sleep(r.latency() + pick(r, 0, 0, 50*time.Millisecond, time.Second, 35*time.Second))
		if step == lossAt && w.plan.losesWrites && w.history.Loss == nil {
			w.loseWrites(w.rng("loss"))
		}
	}
	w.users.Wait()
	w.faultsOn.Store(false)
	time.Sleep(3 * time.Minute) // past the longest pause, outage and delay
}

// disrupt does something that is no user's doing, and touches more than one call.
func (w *world) disrupt(r rng) {
	switch r.IntN(8) {
	case 0:
		w.storeOutage(pick(r, 2*time.Second, 50*time.Second))
	case 1, 2:
		pick(r, w.accounts...).outage(r)
	case 3, 4:
		w.jump(pick(r, 10*time.Minute, time.Hour+checker.Window(w.accounts[0].kind, sim.OpCharge)))
	case 5:
		// With mixed settings, this leaves the work to instances that cannot do all of it.
		w.completeInstance().pauseFor(2*time.Minute, "between steps")
	default:
		w.settleProviders()
	}
}

// wait lets the providers finish their work and send what is unacknowledged, before each wait.
func (w *world) wait(waits ...time.Duration) {
	for _, d := range waits {
		w.settleProviders()
		time.Sleep(d)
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
	w.disruption("clock jump", d)
	for _, in := range w.allInstances() {
		in.pause(d)
	}
	time.Sleep(d)
}

// strikes reports whether a fault with this rate happens now.
func (w *world) strikes(r rng, rate float64) bool { return r.chance(rate) && w.faultsOn.Load() }

// mayChange returns the amount of a request, which a careless client sometimes changes. None does
// so where writes are lost, since nothing could then tell that from a first request.
func (w *world) mayChange(r rng, amount, changed int64) int64 {
	if r.chance(1.0/6) && !w.plan.losesWrites {
		return changed
	}
	return amount
}

// disruption notes a fault of the store or of an instance.
func (w *world) disruption(kind string, details ...any) {
	w.fault(kind, details...)
	w.record(func(h *checker.History) { h.Disruptions = append(h.Disruptions, time.Now()) })
}

func (w *world) fault(kind string, details ...any) { w.count("fault: "+kind, details...) }

// count logs something, and adds it to the totals of what the seeds have exercised.
func (w *world) count(kind string, details ...any) {
	w.log(append([]any{kind}, details...)...)
	w.record(func(*checker.History) { w.counts[kind]++ })
}

func (w *world) log(what ...any) {
	line := fmt.Sprintf("%14s %s", time.Since(w.began).Round(time.Microsecond), fmt.Sprintln(what...))
	w.record(func(*checker.History) { w.trace = append(w.trace, line) })
}

// transcript returns all that happened, and then each call and movement as its provider saw it.
func (w *world) transcript() string {
	lines := slices.Clone(w.trace)
	for _, a := range w.history.Accounts {
		for _, c := range a.Calls {
			lines = append(lines, fmt.Sprintf("%14s %s: %s %d %s, ran: %t, key: %s\n", c.Time.Sub(w.began), a.Name, c.Endpoint, c.Status, c.Fault, c.Ran, c.Key))
		}
		for _, m := range a.Ledger {
			lines = append(lines, fmt.Sprintf("%14s %s: ledger: %s %s of %s, %d\n", m.Time.Sub(w.began), a.Name, m.Kind, m.ID, m.Payment, m.Amount))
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
