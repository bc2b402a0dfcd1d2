package demo

import (
	"context"
	"runtime"
)

var killedHandler = scene{
	title: "The handler dies",
	story: "It is killed just after the charge, before it can save or send anything.",
	play: func(ctx context.Context, s *stage) {
		s.shop.afterNextCharge(runtime.Goexit)
		s.customer.pay(ctx)
	},
}
