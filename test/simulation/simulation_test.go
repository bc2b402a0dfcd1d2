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
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 200, "how many seeds to run")
	repeat    = flag.Int("repeat", 1, "how often to run each seed, while it passes")
	failures  = flag.Int("failures", 10, "how many seeds may fail before the run ends")
)

// epoch is ahead of the real clock, which the store's sweeper goes by.
var epoch = time.Date(2090, 1, 1, 0, 0, 0, 0, time.UTC)

func TestSimulation(t *testing.T) {
	t.Setenv("GODEBUG", "tracebacklabels=1") // a crash or a timeout then names its seed
	tally, ran, failed := map[string]int{}, uint64(0), 0
	for ; ran < *seeds && failed < *failures; ran++ {
		seed := *firstSeed + ran
		if ran%5000 == 0 && ran > 0 {
			t.Logf("%d seeds so far", ran)
		}
		for range *repeat {
			w := runSeed(t, seed)
			count(tally, w)
			violations := checker.Check(&w.history)
			if len(violations) == 0 {
				continue
			}
			failed++
			if *seeds == 1 {
				t.Log("\n" + w.tell())
			}
			t.Errorf("seed %d: %v\nto see it again: make simulate FIRST=%[1]d SEEDS=1 REPEAT=200", seed, violations)
			break
		}
	}
	t.Logf("%d seeds ran, and %d failed", ran, failed)
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%10d %s", tally[name], name)
	}
}

func runSeed(t *testing.T, seed uint64) (w *world) {
	// Made outside the bubble, so that its sweeper does not tick through every simulated day.
	memory := memstore.New(memstore.Config{})
	defer memory.Close()
	pprof.Do(t.Context(), pprof.Labels("seed", fmt.Sprint(seed)), func(context.Context) {
		synctest.Test(t, func(*testing.T) {
			time.Sleep(time.Until(epoch))
			w = simulate(seed, memory)
		})
	})
	return w
}

// count adds up what a run has exercised.
func count(tally map[string]int, w *world) {
	for kind, n := range w.tally {
		tally["fault: "+kind] += n
	}
	h := &w.history
	tally["guarded requests"] += len(h.Exchanges)
	tally["payment commands"] += len(h.Commands)
	tally["events handled"] += len(h.Events)
	tally["operator's findings"] += len(h.Findings)
	for _, a := range h.Accounts {
		tally["calls to "+a.Kind] += len(a.Calls)
		for _, m := range a.Ledger {
			tally["ledger: "+string(m.Kind)]++
		}
	}
	for _, r := range h.Records {
		if r.Attention != "" {
			tally["records left with the operator"]++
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
