package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

var reroute = officeScene{
	title: "Stripe times out, so the shop tries Square",
	story: "Stripe has charged the card. No key of Stripe's can stop Square.",
	play: func(ctx context.Context, e *errand) step {
		e.keep(e.stripe.Script(sim.Fault{Kind: sim.Hang, Operation: sim.OpCharge}))
		e.note("Stripe", e.learnt(e.pay(ctx, e.order, onStripe)))
		e.note("Square", e.learnt(e.pay(ctx, e.order, onSquare)))
		e.stripe.Resume()
		later := e.belief(ctx)
		e.note("later", later.status+" on "+later.account)
		e.webhook(ctx, paidEvent)
		return step{"ledgers", total("charge", e.moved(sim.Charge))}
	},
}
