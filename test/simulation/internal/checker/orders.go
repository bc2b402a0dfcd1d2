package checker

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// ordersWithinTotal is promise 6 for an order that has a total. An attempt may be declined, so the
// ledger alone would hide most that go past the total: each one is judged as of its start.
func (c *checker) ordersWithinTotal() {
	for i := range c.Records {
		next := &c.Records[i]
		if next.OrderTotal == 0 {
			continue
		}
		sum := next.Amount
		for k := range c.Records {
			earlier := &c.Records[k]
			if earlier.isPayment() && earlier.Order == next.Order && earlier.Created.Before(next.Created) {
				sum += c.counts(earlier, next)
			}
		}
		if sum > next.OrderTotal {
			c.broken(6, "%s could take its order to %d, of a total of %d", next.ID, sum, next.OrderTotal)
		}
	}
}

// counts returns the least that an attempt can have counted for when the next one started.
func (c *checker) counts(attempt, next *Record) int64 {
	switch moved := c.Moved(attempt); {
	case c.lostSend(attempt) || c.freedBy(attempt, c.firstSeen(next)):
		return 0
	case attempt.Status == "authorized" || len(moved) == 0:
		return attempt.Amount
	default:
		return moved.Net()
	}
}

// paidOrdersShip is promises 5 and 10 for order.paid: it comes if, and only if, the ledgers reach the total.
func (c *checker) paidOrdersShip(r *Record) {
	if r.OrderTotal == 0 {
		return
	}
	var charges Movements
	var captured int64
	for i := range c.Records {
		if attempt := &c.Records[i]; attempt.isPayment() && attempt.Order == r.Order {
			charges = append(charges, c.Moved(attempt).of(sim.Charge)...)
			if attempt.Status != "reversed" {
				captured += attempt.Captured
			}
		}
	}
	handled := false
	for _, e := range c.Events {
		if e.PaidOrder != r.Order {
			continue
		}
		handled = handled || e.Handled
		if charged := charges.until(e.At).Net(); charged < r.OrderTotal && c.Loss == nil {
			c.broken(5, "order %s was called paid at %d, of a total of %d", r.Order, charged, r.OrderTotal)
		}
	}
	if captured >= r.OrderTotal && !handled {
		c.broken(10, "order.paid of %s was never handled", r.Order)
	}
}

// capturesWithinAuthorization is promise 7 for captures. A provider refuses most that go past the
// authorization, so it also judges those that idem has accepted.
func (c *checker) capturesWithinAuthorization() {
	for _, seen := range c.observations {
		if !seen.isPayment() {
			continue
		}
		var accepted int64
		for _, capture := range seen.Captures {
			if capture.ID != "" && capture.Status != "failed" {
				accepted += capture.Amount
			}
		}
		if most := max(accepted, c.Moved(seen.Record).Net()); most > seen.Amount && !c.lostSend(seen.Record) {
			c.broken(7, "%s has captures of %d, and %d was authorized", seen.ID, most, seen.Amount)
		}
	}
}

// capturesAreTrue pairs a payment's several captures with the ledger's charges, and with their events.
func (c *checker) capturesAreTrue(r *Record) {
	if !r.MultipleCaptures {
		return
	}
	moved := c.Moved(r)
	unpaired := moved.of(sim.Charge)
	for _, capture := range r.Captures {
		if capture.Status != "succeeded" {
			continue
		}
		if !c.overCaptured(r) && !slices.ContainsFunc(c.Events, func(e Event) bool {
			return e.Handled && e.Type == "payment.captured" && e.About.ID == r.ID && e.About.Capture.ID == capture.ID
		}) {
			c.broken(10, "payment.captured of %q of %s was never handled", capture.ID, r.ID)
		}
		if i := slices.IndexFunc(unpaired, func(m sim.Movement) bool { return m.Amount == capture.Amount }); i >= 0 {
			unpaired = slices.Delete(unpaired, i, i+1)
		} else if !c.lostSend(r) {
			c.broken(5, "capture %q of %s was called succeeded, and it moved no money", capture.ID, r.ID)
		}
	}
	if len(unpaired) > len(moved.failures()) && !c.lostSend(r) {
		c.broken(7, "%s was charged %d, which is none of its captures", r.ID, unpaired[0].Amount)
	}
}
