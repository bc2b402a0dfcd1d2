package demo

import (
	"context"
	"runtime"
)

var killedHandler = checkoutScenario{
	title:       "The handler dies",
	description: "It is killed just after the charge, before it can save or send anything.",
	run: func(ctx context.Context, f *checkoutFixture) {
		f.shop.afterNextCharge(runtime.Goexit)
		f.customer.pay(ctx)
	},
}
