package demo

import (
	"context"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

var refundRace = backendScenario{
	title:       "Refunds race",
	description: "While a $10 refund is under way, it is retried, and a colleague refunds $20.",
	refunds:     1,
	run: func(ctx context.Context, r *backendRun) step {
		r.checked(r.pay(ctx, r.order, onStripe))
		r.webhook(ctx, paidEvent)
		r.state(ctx)

		damaged := func() (string, error) { return r.refund(ctx, r.order, "damaged", 1000) }
		var retry, other string
		r.note("$10", r.whileHeld(ctx, sim.Refund, damaged, func() {
			retry = r.checked(damaged())
			other = r.checked(r.refund(ctx, r.order, "goodwill", 2000))
		}))
		r.note("its retry", retry)
		r.note("$20", other)
		calls := slices.DeleteFunc(r.stripe.Calls()[r.earlierCalls:], func(c sim.Call) bool { return c.Operation != sim.OpRefund })
		r.note("sent", count(len(calls), "call")+" to Stripe")
		return step{"Stripe", total("refund", r.moved(sim.Refund))}
	},
}
