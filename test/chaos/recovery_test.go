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

var gatewayAlone = endpoints[:1]

// atEachEndpoint strains each way in alone, and then all of them at once.
func atEachEndpoint(t *testing.T, store string, apply strain) {
	onlyInFull(t)
	var all []endpoint
	for _, d := range endpoints {
		t.Run(d.name, func(t *testing.T) { overload(t, store, []endpoint{d}, apply) })
		d.title = "All at once: " + d.title
		all = append(all, d)
	}
	t.Run("all", func(t *testing.T) { overload(t, store, all, apply) })
}

// overload strains a new instance, which must then take work again, the largest too, and let
// go of the goroutines that it did not have before.
func overload(t *testing.T, store string, ways []endpoint, apply strain) {
	onlyInFull(t)
	limits := forOneWay
	if len(ways) > 1 {
		limits = forAllWays
	}
	c, peak := startCapped(t, store, limits)
	in := c.pick(0)
	before := in.gauges(t)["go_goroutines"]
	rows := make([]row, len(ways))
	race(len(ways), func(n int) {
		t.Run(ways[n].name, func(t *testing.T) { rows[n] = apply(t, in, ways[n]) })
	})

	began := time.Now()
	await := func(what string, done func() bool) {
		for !done() {
			require.Positive(t, peakMiB(in.process.Load().PID()), "idem has died")
			require.Less(t, time.Since(began), patience, what)
			time.Sleep(retryPause)
		}
	}
	for _, d := range ways {
		await("ten calls in a row", func() bool {
			return !slices.ContainsFunc(make([]int, 10), func(int) bool { return !in.send(d.call(ordinarySize)).acknowledges() })
		})
	}
	recovered := time.Since(began)
	if in.toStore != nil {
		in.toStore.bandwidth.SetLimit(unlimited)
	}
	for _, d := range ways {
		await("a body at the limit", func() bool { return in.send(d.call(d.limit)).acknowledges() })
	}
	await("goroutines", func() bool {
		client.CloseIdleConnections()
		c.toEnvironment.restore() // idle connections to providers have goroutines too
		return in.gauges(t)["go_goroutines"] <= before+gauges["go_goroutines"]
	})
	for _, result := range rows {
		// A case that has failed may have no row.
		if result.table != nil {
			result.table.add(append(result.cells, fmt.Sprint(peak(), " MiB"), seconds(recovered)))
		}
	}
}
