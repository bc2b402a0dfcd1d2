package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

var silentStripe = checkoutScenario{
	title:       "Stripe goes quiet",
	description: "Stripe charges the card, but its replies are lost until the shop gives up.",
	run: func(ctx context.Context, f *checkoutFixture) {
		f.err = f.stripe.Script(sim.Fault{Kind: sim.LoseReply, Times: stripeTries})
		f.customer.pay(ctx)
	},
}
