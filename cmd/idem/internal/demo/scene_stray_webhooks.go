package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

const (
	createdEvent = "payment_intent.created"
	paidEvent    = "payment_intent.succeeded"
)

var strayWebhooks = officeScene{
	title: "Webhooks come early, twice and late",
	story: `"Succeeded" beats Stripe's own reply, then comes again. "Created" comes last.`,
	play: func(ctx context.Context, e *errand) step {
		arrive := func(label, eventType string) {
			shipped := e.shipped(e.order)
			e.webhook(ctx, eventType)
			text := e.belief(ctx).status
			if e.shipped(e.order) > shipped {
				text += ", ships"
			}
			e.note(label, text)
		}
		pay := func() (string, error) { return e.pay(ctx, e.order, onStripe) }
		e.whileHeld(ctx, sim.Charge, pay, func() { arrive("early", paidEvent) })
		arrive("twice", paidEvent)
		arrive("late", createdEvent)
		return step{"shipped", count(e.shipped(e.order), "parcel")}
	},
}
