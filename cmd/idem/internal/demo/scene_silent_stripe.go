package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

var silentStripe = scene{
	title: "Stripe goes quiet",
	story: "Stripe charges the card, but its replies are lost until the shop gives up.",
	play: func(ctx context.Context, s *stage) {
		s.err = s.stripe.Script(sim.Fault{Kind: sim.LoseReply, Times: stripeTries})
		s.customer.pay(ctx)
	},
}
