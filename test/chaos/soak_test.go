package chaos

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var soakFor = flag.Duration("soak", 10*time.Minute, "how long TestSoak keeps up its load")

// gauges are the readings whose floor must not rise, and by how much it may move all the same.
var gauges = map[string]float64{
	"go_goroutines":                 20,
	"go_memstats_next_gc_bytes":     2 << 20,  // twice the live heap
	"process_resident_memory_bytes": 24 << 20, // SQLite's page cache fills outside Go's heap
	"process_open_fds":              10,
}

// TestSoak compares the lowest readings in the second fifth of the run with those in the
// last. The first fifth warms up, and a floor leaves out garbage and the calls under way.
func TestSoak(t *testing.T) {
	onlyInFull(t)
	for _, store := range []string{"postgres", "sqlite", "redis"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			l := newLoad(startCluster(t, store, 1))
			stop := l.start(2, 1, 150*time.Millisecond)
			defer stop()
			const samples = 500
			readings := map[string][]float64{}
			for range samples {
				time.Sleep(*soakFor / samples)
				for name, value := range l.cluster.pick(0).gauges(t) {
					readings[name] = append(readings[name], value)
				}
			}
			stop()

			t.Logf("%d operations", l.operations())
			for name, slack := range gauges {
				require.Len(t, readings[name], samples, name)
				var floors []float64
				for fifth := range slices.Chunk(readings[name], samples/5) {
					floors = append(floors, slices.Min(fifth))
				}
				t.Logf("%s, lowest in each fifth: %.0f", name, floors)
				assert.LessOrEqual(t, floors[4], floors[1]+slack, name)
			}
			l.gather(t.Context()).check().assertNone(t)
		})
	}
}

func (in *instance) gauges(t *testing.T) map[string]float64 {
	metrics := apiCall(http.MethodGet, "", "")
	metrics.path = "/metrics"
	r := in.send(metrics)
	require.Equal(t, http.StatusOK, r.status, r.body)
	values := map[string]float64{}
	for line := range strings.Lines(r.body) {
		var name string
		var value float64
		if _, err := fmt.Sscan(line, &name, &value); err == nil && gauges[name] != 0 {
			values[name] = value
		}
	}
	return values
}
