package chaos

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	// offered is the bytes that a burst of clients sends to one way in at once.
	offered = 768 << 20
	// narrowStore, in bytes a second, keeps what idem can sustain so low that one machine
	// can send ten times as much.
	narrowStore = 64 << 10
	// linger is shorter than any of idem's timeouts for a body.
	linger = 10 * time.Second
)

func TestOverloadTenTimesTheRate(t *testing.T) {
	atEachEndpoint(t, "postgres", func(t *testing.T, in *instance, d endpoint) row {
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
		rates := fmt.Sprintf("%.0f, %.0f", sustained, float64(calls)/time.Since(began).Seconds())
		clients.Wait()
		flood.check(t)
		assert.Positive(t, flood.count(reply.acknowledges), "some work must get through")
		assert.Zero(t, flood.count(func(r reply) bool { return r.status == 0 }), "each call must get an answer")
		return row{rateTable, []string{
			d.title, rates, flood.number(reply.acknowledges), flood.number(reply.isShed),
			flood.quantile(reply.isShed, 0.5) + ", " + flood.quantile(reply.isShed, 1), flood.quantile(reply.acknowledges, 0.5),
		}}
	})
}

func TestOverloadBodiesAtTheLimit(t *testing.T) {
	atEachEndpoint(t, "sqlite", func(t *testing.T, in *instance, d endpoint) row {
		calls := make([]call, offered/d.limit)
		for n := range calls {
			calls[n] = d.call(d.limit)
		}
		var burst outcomes
		race(len(calls), func(n int) { burst.time(func() reply { return in.send(calls[n]) }) })
		burst.check(t)
		assert.Positive(t, burst.count(reply.acknowledges), "some work must get through")
		return burst.row(burstTable, fmt.Sprintf("%s, %s bodies", d.title, strings.Replace(humanize.IBytes(uint64(d.limit)), ".0", "", 1)))
	})
}

func TestOverloadSlowSenders(t *testing.T) {
	atEachEndpoint(t, "sqlite", func(t *testing.T, in *instance, d endpoint) row {
		unfinished := d.call(d.limit)
		burst := slowBurst(offered/d.limit, func(release *sync.WaitGroup) reply { return in.stall(unfinished, linger, release) })
		burst.check(t)
		return burst.row(burstTable, d.title+", slow senders")
	})
}

func TestOverloadSlowReaders(t *testing.T) {
	overload(t, "sqlite", gatewayAlone, func(t *testing.T, in *instance, d endpoint) row {
		burst := slowBurst(offered/largest, func(release *sync.WaitGroup) reply { return in.neglect(largeCall(d), linger, release) })
		burst.report(t)
		return burst.row(burstTable, d.title+", slow readers")
	})
}

func TestOverloadReplays(t *testing.T) {
	overload(t, "sqlite", gatewayAlone, func(t *testing.T, in *instance, d endpoint) row {
		stored := largeCall(d)
		require.Len(t, in.send(stored).body, largest)
		// A replay costs its client a few bytes, so this burst is larger.
		burst := slowBurst(1024, func(release *sync.WaitGroup) reply { return in.neglect(stored, linger, release) })
		burst.check(t)
		assert.Positive(t, burst.count(reply.acknowledges), "some work must get through")
		return burst.row(burstTable, d.title+", slow readers of one replay")
	})
}

// TestOverloadReplaysOfManyKeys differs in that the store cannot share one read among the clients.
func TestOverloadReplaysOfManyKeys(t *testing.T) {
	for _, store := range []string{"sqlite", "postgres", "redis"} {
		t.Run(store, func(t *testing.T) { replayManyKeys(t, store) })
	}
}

func replayManyKeys(t *testing.T, store string) {
	overload(t, store, gatewayAlone, func(t *testing.T, in *instance, d endpoint) row {
		stored := make(chan call, offered/largest)
		for range cap(stored) {
			c := largeCall(d)
			require.Len(t, in.send(c).body, largest)
			stored <- c
		}
		burst := slowBurst(cap(stored), func(release *sync.WaitGroup) reply { return in.neglect(<-stored, linger, release) })
		burst.check(t)
		assert.Positive(t, burst.count(reply.acknowledges), "some work must get through")
		return burst.row(burstTable, d.title+", slow readers of a replay each, on "+store)
	})
}

// largeCall has a response at the limit.
func largeCall(d endpoint) call {
	c := d.call(ordinarySize)
	c.path = "/large"
	return c
}

// slowBurst keeps all its connections open until the last client has given up.
func slowBurst(clients int, each func(release *sync.WaitGroup) reply) *outcomes {
	var burst outcomes
	var release sync.WaitGroup
	release.Add(1)
	defer release.Done()
	race(clients, func(int) { burst.time(func() reply { return each(&release) }) })
	return &burst
}
