package demo

import "context"

var doubleClick = scene{
	title: "The customer clicks twice",
	story: "The second request arrives while the first is still running.",
	play: func(ctx context.Context, s *stage) {
		s.shop.afterNextCharge(func() { s.customer.try(ctx) })
		s.customer.pay(ctx)
	},
}
