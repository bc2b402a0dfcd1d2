package demo

import "context"

var doubleClick = checkoutScenario{
	title:       "The customer clicks twice",
	description: "The second request arrives while the first is still running.",
	run: func(ctx context.Context, f *checkoutFixture) {
		f.shop.afterNextCharge(func() { f.customer.try(ctx) })
		f.customer.pay(ctx)
	},
}
