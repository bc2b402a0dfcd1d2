package demo

import (
	"context"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

var refundRace = officeScene{
	title:   "Refunds race",
	story:   "While a $10 refund is under way, it is retried, and a colleague refunds $20.",
	refunds: 1,
	play: func(ctx context.Context, e *errand) step {
		e.learnt(e.pay(ctx, e.order, onStripe))
		e.webhook(ctx, paidEvent)
		e.belief(ctx)

		damaged := func() (string, error) { return e.refund(ctx, e.order, "damaged", 1000) }
		var retry, other string
		e.note("$10", e.whileHeld(ctx, sim.Refund, damaged, func() {
			retry = e.learnt(damaged())
			other = e.learnt(e.refund(ctx, e.order, "goodwill", 2000))
		}))
		e.note("its retry", retry)
		e.note("$20", other)
		calls := slices.DeleteFunc(e.stripe.Calls()[e.earlierCalls:], func(c sim.Call) bool { return c.Operation != sim.OpRefund })
		e.note("sent", count(len(calls), "call")+" to Stripe")
		return step{"Stripe", total("refund", e.moved(sim.Refund))}
	},
}
