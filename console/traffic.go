package console

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
)

// flushAfter is how long counts stay in memory, and so how many a crash loses.
const flushAfter = 10 * time.Second

// A class is a group of outcomes, and a band of a chart. Stored counts are in this order.
type class int

const (
	normal class = iota
	repeated
	waiting
	refused
	unknown
	trouble
	classes
)

func classOf(outcome string) class {
	switch outcome {
	case observe.Replayed, observe.Duplicate:
		return repeated
	case observe.InProgress, string(payment.Pending), string(payment.RequiresAction):
		return waiting
	case observe.Conflict, observe.Mismatch, observe.Refused, observe.Released, string(payment.Failed), string(payment.Canceled), string(payment.Reversed):
		return refused
	case observe.Unknown, observe.Quarantined:
		return unknown
	}
	if observe.Failed(outcome) {
		return trouble
	}
	return normal
}

// Traffic is an [observe.Observer] that counts outcomes by the minute for the console's charts. It adds
// them to the store within ten seconds, where every instance's console finds them. An idle one calls no store.
type Traffic struct{ counters [chartCount]*counter }

// NewTraffic returns a Traffic, to be the Observer of the guard, the payments and the inbox.
func NewTraffic() *Traffic {
	t := &Traffic{}
	for i := range t.counters {
		c := &counter{pending: map[hour]*hourCounts{}}
		c.end = c.add
		t.counters[i] = c
	}
	return t
}

// Attach says whose store keeps the counts. Any of the three may be nil. [New] calls it, so only an
// instance that serves no console needs to.
func (t *Traffic) Attach(guard *idem.Guard, payments *payment.Service, webhooks *inbox.Inbox) {
	for i, s := range seriesOf(guard, payments, webhooks) {
		if s != nil {
			t.counters[i].attach(s)
		}
	}
}

// Flush stores the counts that are still in memory. Call it before closing the store.
func (t *Traffic) Flush(ctx context.Context) (err error) {
	for _, c := range t.counters {
		err = errors.Join(err, c.flush(ctx))
	}
	return err
}

// Begin implements [observe.Observer].
func (t *Traffic) Begin(ctx context.Context, area observe.Area, name string) (context.Context, func(outcome string)) {
	switch {
	// A capture or a cancel is of a payment that has been counted.
	case area == observe.Payment && name == "pay":
		return ctx, t.counters[paymentChart].end
	case area == observe.Refund, area == observe.Payout:
		return ctx, t.counters[refundChart].end
	case area == observe.Request:
		return ctx, t.counters[requestChart].end
	case area == observe.Webhook:
		return ctx, t.counters[webhookChart].end
	default:
		return ctx, func(string) {}
	}
}

// counter has what this instance has counted for one chart, and not yet stored.
type counter struct {
	// end is add, kept so that Begin allocates nothing.
	end func(outcome string)

	// flushing makes a reader wait for the counts that are on their way to the store.
	flushing sync.Mutex

	mu      sync.Mutex
	series  *series
	pending map[hour]*hourCounts
	timer   *time.Timer
}

func (c *counter) attach(s *series) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.series = s
}

func (c *counter) add(outcome string) {
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pendingIn(hourOf(now))[now.UTC().Minute()][classOf(outcome)]++
	if c.timer == nil && c.series != nil {
		c.timer = time.AfterFunc(flushAfter, func() {
			if err := c.flush(context.Background()); err != nil {
				slog.Debug("the console's counts wait for the store", "error", err)
			}
		})
	}
}

// pendingIn needs the lock. It forgets the hours that no chart shows, so a store that is down costs little memory.
func (c *counter) pendingIn(h hour) *hourCounts {
	if c.pending[h] == nil {
		maps.DeleteFunc(c.pending, func(other hour, _ *hourCounts) bool { return other < h-keptHours })
		c.pending[h] = new(hourCounts)
	}
	return c.pending[h]
}

// flush keeps what it cannot store, for the flush that the next count brings.
func (c *counter) flush(ctx context.Context) (err error) {
	c.flushing.Lock()
	defer c.flushing.Unlock()
	s, taken := c.take()
	for h, counts := range taken {
		if err == nil {
			err = s.add(ctx, h, counts)
		}
		if err != nil {
			c.mu.Lock()
			c.pendingIn(h).add(counts)
			c.mu.Unlock()
		}
	}
	return err
}

func (c *counter) take() (*series, map[hour]*hourCounts) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	if c.series == nil {
		return nil, nil
	}
	taken := c.pending
	c.pending = map[hour]*hourCounts{}
	return c.series, taken
}
