package chaos

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// strain is one case of overload.
type strain func(*testing.T, *instance, endpoint) row

func atEachEndpoint(t *testing.T, store string, apply strain) {
	onlyInFull(t)
	for _, d := range endpoints {
		t.Run(d.name, func(t *testing.T) { overload(t, store, d, apply) })
	}
}

// overload strains a new instance, which must then take work again, the largest too, and let
// go of the goroutines that it did not have before.
func overload(t *testing.T, store string, d endpoint, apply strain) {
	onlyInFull(t)
	c, peak := startCapped(t, store)
	in := c.pick(0)
	before := in.gauges(t)["go_goroutines"]
	result := apply(t, in, d)

	began := time.Now()
	await := func(what string, done func() bool) {
		for !done() {
			require.Positive(t, peakMiB(in.process.Load().PID()), "idem has died")
			require.Less(t, time.Since(began), patience, what)
			time.Sleep(retryPause)
		}
	}
	await("ten calls in a row", func() bool {
		return !slices.ContainsFunc(make([]int, 10), func(int) bool { return !in.send(d.call(ordinarySize)).acknowledges() })
	})
	recovered := time.Since(began)
	if in.toStore != nil {
		in.toStore.bandwidth.SetLimit(unlimited)
	}
	await("a body at the limit", func() bool { return in.send(d.call(d.limit)).acknowledges() })
	await("goroutines", func() bool {
		client.CloseIdleConnections()
		c.toEnvironment.restore() // idle connections to providers have goroutines too
		return in.gauges(t)["go_goroutines"] <= before+gauges["go_goroutines"]
	})
	result.table.add(append(result.cells, fmt.Sprint(peak(), " MiB"), seconds(recovered)))
}
