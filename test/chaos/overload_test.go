package chaos

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	// offered is the bytes that a crowd sends at once.
	offered = memoryCapMiB << 20 * 3 / 2
	// narrowStore, in bytes a second, keeps what idem can sustain so low that one machine
	// can send ten times as much.
	narrowStore = 64 << 10
	// linger is shorter than any of idem's timeouts for a body.
	linger = 10 * time.Second
)

func TestOverloadTenTimesTheRate(t *testing.T) {
	atEachDoor(t, "postgres", func(t *testing.T, in *instance, d door) {
		in.toStore.bandwidth.SetLimit(narrowStore)
		send := func() reply { return in.send(d.call(ordinarySize)) }

		const measuring, flooding = 4 * time.Second, 8 * time.Second
		var steady, flood outcomes
		began := time.Now()
		race(16, func(int) {
			for time.Since(began) < measuring {
				steady.time(send)
			}
		})
		sustained := float64(steady.count(reply.acknowledges)) / time.Since(began).Seconds()
		require.Positive(t, sustained)

		// Calls leave on schedule, whether or not the earlier ones were answered.
		var clients sync.WaitGroup
		calls := int(10 * sustained * flooding.Seconds())
		began = time.Now()
		for n := range calls {
			time.Sleep(time.Until(began.Add(flooding * time.Duration(n) / time.Duration(calls))))
			clients.Go(func() { flood.time(send) })
		}
		t.Logf("it sustains %.0f a second, and was sent %.0f", sustained, float64(calls)/time.Since(began).Seconds())
		clients.Wait()
		flood.check(t)
		assert.Positive(t, flood.count(reply.acknowledges), "some work must get through")
		assert.Zero(t, flood.count(func(r reply) bool { return r.status == 0 }), "each call must get an answer")
	})
}

func TestOverloadBodiesAtTheLimit(t *testing.T) {
	atEachDoor(t, "sqlite", func(t *testing.T, in *instance, d door) {
		calls := make([]call, offered/d.limit)
		for n := range calls {
			calls[n] = d.call(d.limit)
		}
		var crowd outcomes
		race(len(calls), func(n int) { crowd.time(func() reply { return in.send(calls[n]) }) })
		crowd.check(t)
		assert.Positive(t, crowd.count(reply.acknowledges), "some work must get through")
	})
}

func TestOverloadSlowSenders(t *testing.T) {
	atEachDoor(t, "sqlite", func(t *testing.T, in *instance, d door) {
		unfinished := d.call(d.limit)
		slowCrowd(offered/d.limit, func(release *sync.WaitGroup) reply { return in.stall(unfinished, linger, release) }).check(t)
	})
}

func TestOverloadSlowReaders(t *testing.T) {
	onlyInFull(t)
	capped := startCapped(t, "sqlite")
	in, gateway := capped.pick(0), doors[0]
	defer capped.recovers(gateway)()
	slowCrowd(offered/largest, func(release *sync.WaitGroup) reply {
		c := gateway.call(ordinarySize)
		c.path = "/large"
		return in.neglect(c, linger, release)
	}).report(t)
}

// slowCrowd keeps all its connections open until the last client has given up.
func slowCrowd(clients int, each func(release *sync.WaitGroup) reply) *outcomes {
	var crowd outcomes
	var release sync.WaitGroup
	release.Add(1)
	defer release.Done()
	race(clients, func(int) { crowd.time(func() reply { return each(&release) }) })
	return &crowd
}

func atEachDoor(t *testing.T, store string, overload func(*testing.T, *instance, door)) {
	onlyInFull(t)
	for _, d := range doors {
		t.Run(d.name, func(t *testing.T) {
			capped := startCapped(t, store)
			defer capped.recovers(d)()
			overload(t, capped.pick(0), d)
		})
	}
}

// recovers returns the check that idem takes work again, the largest too, and has let go of
// the goroutines that it did not have before.
func (c *cluster) recovers(d door) (check func()) {
	t, in := c.t, c.pick(0)
	before := in.gauges(t)["go_goroutines"]
	return func() {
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
		t.Logf("it had taken ten calls in a row after %v", time.Since(began).Round(time.Millisecond))
		if in.toStore != nil {
			in.toStore.bandwidth.SetLimit(unlimited)
		}
		await("a body at the limit", func() bool { return in.send(d.call(d.limit)).acknowledges() })
		await("goroutines", func() bool {
			client.CloseIdleConnections()
			c.toWorld.mend() // idle connections to providers have goroutines too
			return in.gauges(t)["go_goroutines"] <= before+gauges["go_goroutines"]
		})
	}
}
