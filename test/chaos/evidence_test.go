package chaos

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// evidence is all that a run is checked against.
type evidence struct {
	// From the providers, the upstream and the receiver.
	movements      []sim.Movement
	proxiedCharges []sim.Movement
	calls          []sim.Call
	runs           map[string][]string
	deliveries     []delivery

	// What idem told its clients, and what a restore lost, as in load.
	responses map[string][]string
	records   map[string][]record
	events    map[string]bool
	refusals  []string
	loss      loss

	// What idem says of those keys and paths after the faults.
	replays  map[string]string
	readBack map[string]record
}

// gather asks again for all that idem acknowledged. The load must have stopped.
func (l *load) gather(ctx context.Context) *evidence {
	e := &evidence{
		responses: l.responses, records: l.records, events: l.events, refusals: l.refusals, loss: l.loss,
		replays: map[string]string{}, readBack: map[string]record{},
	}
	var mu sync.Mutex
	ask := func(names []string, question func(string) call, note func(string, reply)) {
		const askers = 16
		race(askers, func(asker int) {
			for i := asker; i < len(names); i += askers {
				r := l.insist(ctx, i, question(names[i]), new(tally))
				mu.Lock()
				note(names[i], r)
				mu.Unlock()
			}
		})
	}
	// Only idem can now keep a repeat from charging again, since the provider has forgotten its keys.
	l.cluster.environment.proxied.Clock.Advance(48 * time.Hour)
	ask(slices.Collect(maps.Keys(e.responses)), keyedCall, func(key string, r reply) { e.replays[key] = r.body })
	ask(slices.Collect(maps.Keys(e.records)),
		func(path string) call { return apiCall(http.MethodGet, path, "") },
		func(path string, r reply) { e.readBack[path] = recordIn(r) })
	l.cluster.environment.collectEvidence(e)
	return e
}

// collectEvidence copies the environment's logs as they are now. The receiver's goes first, so that the
// ledgers have all that it speaks of.
func (w *environment) collectEvidence(e *evidence) {
	w.mu.Lock()
	e.runs, e.deliveries = maps.Clone(w.runs), slices.Clone(w.deliveries)
	w.mu.Unlock()
	e.proxiedCharges = w.proxied.Ledger.Charges()
	e.movements, e.calls = nil, nil
	for _, provider := range w.providers {
		e.movements, e.calls = append(e.movements, provider.State().Ledger.Movements()...), append(e.calls, provider.State().Calls()...)
	}
}
