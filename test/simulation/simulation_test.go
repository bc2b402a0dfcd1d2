// Package simulation runs idem's real code through seeded faults on a fake clock, and has package
// checker judge each run. See docs/evidence.md.
package simulation

import (
	"context"
	"flag"
	"fmt"
	"go/build"
	"maps"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/simulation/internal/checker"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 200, "how many seeds to run")
	repeat    = flag.Int("repeat", 1, "how often to run each seed, while it passes")
	failures  = flag.Int("failures", 10, "how many seeds may fail before the run ends")
	until     = flag.Int("until", -1, "a promise whose first violation ends the run")
)

func TestSimulation(t *testing.T) {
	t.Setenv("GODEBUG", "tracebacklabels=1") // a crash or a timeout then names its seed
	totals := map[string]int{}
	var ran uint64
	var failed int
	for ; ran < *seeds && failed < *failures; ran++ {
		seed := *firstSeed + ran
		if ran%5000 == 0 && ran > 0 {
			t.Logf("%d seeds so far", ran)
		}
		for range *repeat {
			w := runSeed(t, seed)
			count(totals, w)
			violations := checker.Check(&w.history)
			if len(violations) == 0 {
				continue
			}
			failed++
			if *seeds == 1 {
				t.Log("\n" + w.transcript())
			}
			t.Errorf("seed %d: %v\nto see it again: make simulate FIRST=%[1]d SEEDS=1 REPEAT=200", seed, violations)
			if slices.ContainsFunc(violations, func(v checker.Violation) bool { return v.Promise == *until }) {
				return
			}
			break
		}
	}
	t.Logf("%d seeds ran, and %d failed", ran, failed)
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		t.Logf("%10d %s", totals[name], name)
	}
}

// In these seeds a report shows that a refund which seemed to be made elsewhere is one of idem's own.
func TestReconciliationOutlastsARefundThatGivesWay(t *testing.T) {
	for _, seed := range []uint64{81851, 96250} {
		require.Empty(t, checker.Check(&runSeed(t, seed).history), "seed %d", seed)
	}
}

// A store that loses writes breaks promises for real, unless the checker is told what to excuse.
func TestCheckerCatchesALossThatItIsNotToldOf(t *testing.T) {
	for seed := range uint64(500) {
		w := runSeed(t, seed)
		w.history.Loss = nil
		if violations := checker.Check(&w.history); len(violations) > 0 {
			t.Logf("seed %d: %v", seed, violations)
			return
		}
	}
	t.Error("the checker never noticed the loss")
}

func runSeed(t *testing.T, seed uint64) (w *world) {
	pprof.Do(t.Context(), pprof.Labels("seed", fmt.Sprint(seed)), func(context.Context) {
		synctest.Test(t, func(*testing.T) {
			w = simulate(seed)
		})
	})
	return w
}

// count adds up what a run has exercised.
func count(totals map[string]int, w *world) {
	for kind, n := range w.counts {
		totals[kind] += n
	}
	h := &w.history
	totals["guarded requests"] += len(h.Exchanges)
	totals["payment commands"] += len(h.Commands)
	totals["events handled"] += len(h.Events)
	totals["operator's verdicts"] += len(h.Verdicts)
	totals["checkouts"] += len(h.Checkouts)
	totals["shipments"] += len(h.Shipments)
	for _, e := range h.Events {
		if e.Type == "order.paid" || e.Type == "payment.captured" {
			totals["events: "+e.Type]++
		}
	}
	for _, a := range h.Accounts {
		totals["calls to "+a.Kind] += len(a.Calls)
		for _, m := range a.Ledger {
			totals["ledger: "+string(m.Kind)]++
		}
	}
	for _, r := range h.Records {
		if len(r.Reasons) > 0 {
			totals["records left with the operator"]++
		}
	}
}

func TestCheckerSharesNoCodeWithIdem(t *testing.T) {
	for _, dir := range []string{"internal/checker", "../../idemtest/sim"} {
		pkg, err := build.ImportDir(dir, 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			if strings.Contains(path, "/idem") {
				assert.Equal(t, "github.com/idem/idem/idemtest/sim", path)
			}
		}
	}
}
