package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

var reroute = backendScenario{
	title:       "Stripe times out, so the shop tries Square",
	description: "Stripe has charged the card. No key of Stripe's can stop Square.",
	run: func(ctx context.Context, r *backendRun) step {
		r.keep(r.stripe.Script(sim.Fault{Kind: sim.Hang, Operation: sim.OpCharge}))
		r.note("Stripe", r.checked(r.pay(ctx, r.order, onStripe)))
		r.note("Square", r.checked(r.pay(ctx, r.order, onSquare)))
		r.stripe.Resume()
		later := r.state(ctx)
		r.note("later", later.status+" on "+later.account)
		r.webhook(ctx, paidEvent)
		return step{"ledgers", total("charge", r.moved(sim.Charge))}
	},
}
