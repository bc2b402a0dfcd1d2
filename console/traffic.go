package console

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
)

const minutes = 60

// A class is a group of outcomes, and a band of a chart.
type class int

const (
	normal class = iota
	repeated
	refused
	unknown
	trouble
	classes
)

func classOf(outcome string) class {
	switch outcome {
	case observe.Replayed, observe.Duplicate:
		return repeated
	case observe.Conflict, observe.Mismatch, observe.Refused, observe.Released, string(payment.Failed), string(payment.Reversed):
		return refused
	case observe.Unknown, observe.Quarantined:
		return unknown
	}
	if observe.Failed(outcome) {
		return trouble
	}
	return normal
}

// Traffic is an [observe.Observer] that counts this instance's last hour for the console's charts.
// It has a fixed size, takes no lock and allocates nothing.
type Traffic struct{ requests, payments, webhooks *series }

// NewTraffic returns a Traffic, to be the Observer of the guard, the payments and the inbox.
func NewTraffic() *Traffic { return &Traffic{newSeries(), newSeries(), newSeries()} }

// Begin implements [observe.Observer].
func (t *Traffic) Begin(ctx context.Context, area observe.Area, _ string) (context.Context, func(outcome string)) {
	switch area {
	case observe.Request:
		return ctx, t.requests.end
	case observe.Payment, observe.Refund:
		return ctx, t.payments.end
	case observe.Webhook:
		return ctx, t.webhooks.end
	default:
		return ctx, func(string) {}
	}
}

// series is a ring of minutes. A cell holds its minute above its count, so that one swap both
// counts and forgets the hour before.
type series struct {
	cells [minutes][classes]atomic.Uint64
	end   func(outcome string)
}

func newSeries() *series {
	s := &series{}
	s.end = s.add
	return s
}

func minuteOf(t time.Time) uint64 { return uint64(t.Unix() / 60) }

func (s *series) add(outcome string) {
	minute := minuteOf(time.Now())
	cell := &s.cells[minute%minutes][classOf(outcome)]
	if old := cell.Load(); old>>32 != minute {
		cell.CompareAndSwap(old, minute<<32) // it fails only if another has just done it
	}
	cell.Add(1)
}

func (s *series) count(minute uint64, c class) int64 {
	if cell := s.cells[minute%minutes][c].Load(); cell>>32 == minute {
		return int64(uint32(cell))
	}
	return 0
}
