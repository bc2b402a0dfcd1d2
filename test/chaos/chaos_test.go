package chaos

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/test/idemproc"
)

// size is how much each cluster goes through.
type size struct {
	rounds, instanceKills int
	// between is how many operations must end between two faults, so that each meets traffic.
	between int
	// operations is the least for each round.
	operations int
	// aroundBackup is how many operations end on each side of the backup. With none it is taken at
	// rest, and the run need not wait for the calls that it caught under way.
	aroundBackup int
	// outage is how long a pause or a cut lasts on average.
	outage time.Duration
}

var (
	smallSize = size{rounds: 1, instanceKills: 1, between: 30, outage: 100 * time.Millisecond}
	fullSize  = size{instanceKills: 10, between: 250, operations: 5000, aroundBackup: 250, outage: 1800 * time.Millisecond}
)

var rounds = flag.Int("rounds", 7, "how often the full TestChaos strikes each fault")

func TestChaos(t *testing.T) {
	t.Parallel()
	size := smallSize
	if *full {
		size = fullSize
		size.rounds = *rounds
	}
	clusters := map[string][]lack{"postgres": {nothing, noDestination, noCredentials}, "sqlite": {nothing}, "redis": {nothing, nothing, nothing}}
	if *full {
		clusters["memory"] = []lack{nothing}
	}
	for store, lacks := range clusters {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			// Leases are short, so that a pause outlasts them.
			l := newLoad(startMixedCluster(t, store, lacks, `defaults.claim_ttl = "1s"`, `send_timeout = "2s"`))
			struck := l.suffer(size)

			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			if l.cluster.isDurable() {
				l.loseWritesToRestore(ctx, size.aroundBackup)
			}
			// The small run does not wait for the leases of the dead, which last up to 35 seconds.
			if *full {
				left := l.awaitDeliveries(ctx)
				left.assertNone(t)
				for _, id := range left.some(unsettled) {
					t.Log(idemproc.Run(t, l.cluster.pick(0).dir, "show", "--config", "idem.toml", id).Stdout)
				}
			}
			e := l.gather(ctx)
			e.check().assertNone(t)
			l.report(e, struck)
			assert.NotEmpty(t, e.responses)
			assert.NotEmpty(t, e.proxiedCharges)
			assert.Equal(t, l.cluster.takesPayment, slices.ContainsFunc(e.movements, func(m sim.Movement) bool { return m.Kind == sim.Payout }))
			assert.Equal(t, l.cluster.takesPayment, len(e.movements) > 0)
		})
	}
}

// suffer runs the load through the faults, and counts those by name.
func (l *load) suffer(size size) (struck map[string]int) {
	defer l.start(12, 4, 0)()
	struck = map[string]int{}
	for range size.rounds {
		for _, fault := range l.cluster.faults(size.instanceKills) {
			l.awaitOperations(l.operations() + size.between)
			fault.strike(l.cluster.pick(rand.Int()), size.outage/2+rand.N(size.outage))
			struck[fault.name]++
		}
	}
	l.awaitOperations(max(l.operations()+size.between, size.rounds*size.operations))
	return struck
}

func (l *load) awaitOperations(n int) {
	require.Eventually(l.cluster.t, func() bool { return l.operations() >= n }, patience, 5*time.Millisecond, "the load has stalled")
}

// awaitDeliveries returns what is still outstanding when ctx ends.
func (l *load) awaitDeliveries(ctx context.Context) findings {
	for e := (&evidence{records: l.records, events: l.events}); ; {
		sent := l.sendWebhooks(ctx)
		l.cluster.environment.collectEvidence(e)
		if left := e.outstanding(); sent && len(left) == 0 || !sleep(ctx, time.Second) {
			return left
		}
	}
}

func (f findings) assertNone(t *testing.T) {
	t.Helper()
	for kind, cases := range f {
		t.Errorf("%s, %d times: %q", kind, len(cases), f.some(kind))
	}
}

func (f findings) some(kind string) []string { return f[kind][:min(len(f[kind]), 5)] }

func (l *load) report(e *evidence, struck map[string]int) {
	t := l.cluster.t
	t.Logf("%d operations, %d kills: %v", l.operations(), struck[killInstance]+struck[killDatabase], struck)
	for name, calls := range l.tallies() {
		t.Logf("%s: %d answered; not counted: %d told to retry, %d with no reply", name, calls.final.Load(), calls.putOff.Load(), calls.unanswered.Load())
	}
	t.Logf("the restore lost up to %d keys, and %d payments and payouts", len(e.loss.keys), len(e.loss.gone))
	rerun, webhookIDs := 0, map[string]bool{}
	for _, origins := range e.runs {
		rerun += min(len(origins)-1, 1)
	}
	for _, d := range e.deliveries {
		webhookIDs[d.WebhookID] = true
	}
	t.Logf("upstream: %d keys, %d of them run again; ledgers: %d movements; receiver: %d events in %d deliveries",
		len(e.runs), rerun, len(e.movements), len(webhookIDs), len(e.deliveries))
}
