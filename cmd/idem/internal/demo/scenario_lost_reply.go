package demo

import "context"

var lostReply = checkoutScenario{
	title:       "The reply is lost",
	description: "The shop charges the card, but the network drops its reply.",
	run: func(ctx context.Context, f *checkoutFixture) {
		f.dropReply.Store(true)
		f.customer.pay(ctx)
	},
}
