package demo

import (
	"context"

	"github.com/idem/idem/idemtest/sim"
)

const (
	createdEvent = "payment_intent.created"
	paidEvent    = "payment_intent.succeeded"
)

var strayWebhooks = backendScenario{
	title:       "Webhooks come early, twice and late",
	description: `"Succeeded" beats Stripe's own reply, then comes again. "Created" comes last.`,
	run: func(ctx context.Context, r *backendRun) step {
		arrive := func(label, eventType string) {
			shipped := r.shipped(r.order)
			r.webhook(ctx, eventType)
			text := r.state(ctx).status
			if r.shipped(r.order) > shipped {
				text += ", ships"
			}
			r.note(label, text)
		}
		pay := func() (string, error) { return r.pay(ctx, r.order, onStripe) }
		r.whileHeld(ctx, sim.Charge, pay, func() { arrive("early", paidEvent) })
		arrive("twice", paidEvent)
		arrive("late", createdEvent)
		return step{"shipped", count(r.shipped(r.order), "parcel")}
	},
}
