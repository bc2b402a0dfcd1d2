package demo

import "context"

var lostReply = scene{
	title: "The reply is lost",
	story: "The shop charges the card, but the network drops its reply.",
	play: func(ctx context.Context, s *stage) {
		s.dropReply.Store(true)
		s.customer.pay(ctx)
	},
}
