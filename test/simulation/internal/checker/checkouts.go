package checker

import (
	"slices"
	"time"
)

// checkoutsChargeOnce is promise 1 for a request that pays, whatever order each run of it names.
func (c *checker) checkoutsChargeOnce() {
	charged := map[Request]string{}
	for _, run := range c.Checkouts {
		if !slices.ContainsFunc(c.Records, func(r Record) bool { return r.Order == run.Order && len(c.Moved(&r)) > 0 }) {
			continue
		}
		if order, again := charged[run.Request]; again && order != run.Order {
			c.broken(1, "%v was charged for %s and for %s", run.Request, order, run.Order)
		}
		charged[run.Request] = run.Order
	}
}

// shipsOnce is promises 8 and 10 for an event handler that ships from the row of a paid order.
func (c *checker) shipsOnce(r *Record) {
	if len(c.Checkouts) == 0 {
		return
	}
	shipments := 0
	for _, order := range c.Shipments {
		if order == r.Order {
			shipments++
		}
	}
	switch paid := len(c.Moved(r)) > 0; {
	case shipments > 1, shipments == 1 && !paid:
		c.broken(8, "%s has %d shipments (paid: %t)", r.Order, shipments, paid)
	case shipments == 0 && paid && len(r.Reasons) == 0:
		c.broken(10, "%s was paid, never shipped, and needs no attention", r.Order)
	case shipments == 0 && paid && !c.interrupted(r.Order):
		c.broken(10, "%s was paid and never shipped, though nothing kept its row from committing", r.Order)
	}
}

// interrupted reports whether a run that paid an order did not commit, or idem may have missed that it did.
func (c *checker) interrupted(order string) bool {
	return slices.ContainsFunc(c.Checkouts, func(run Checkout) bool {
		disrupted := slices.ContainsFunc(c.Disruptions, func(at time.Time) bool { return at.Before(run.To.Add(time.Minute)) })
		return run.Order == order && (!run.Committed || disrupted)
	})
}
