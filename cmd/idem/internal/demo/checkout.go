package demo

import (
	"context"
	"crypto/rand"
	"net/http"

	"github.com/idem/idem"
)

// scene is one mishap between a customer and the checkout. Each shop plays it on a new stage.
type scene struct {
	title, story string
	play         func(context.Context, *stage)
}

var scenes = []scene{lostReply, killedHandler, doubleClick, silentStripe}

// setup is all that differs between the two checkouts.
type setup struct {
	protect   func(checkout http.Handler) http.Handler
	stripeKey func(context.Context) (string, error)
}

// withoutIdem does what Stripe's SDKs do by default: each call gets a new key.
var withoutIdem = setup{
	protect:   func(checkout http.Handler) http.Handler { return checkout },
	stripeKey: func(context.Context) (string, error) { return rand.Text(), nil },
}

func withIdem(guard *idem.Guard) setup {
	return setup{
		protect: func(checkout http.Handler) http.Handler {
			return guard.Require(checkout, idem.Route{Resumable: true})
		},
		stripeKey: func(ctx context.Context) (string, error) { return idem.DownstreamKey(ctx, "stripe", "charge") },
	}
}

func checkoutActs(guarded setup) (acts []act) {
	for _, scene := range scenes {
		by := func(setup setup) func(context.Context, string) (column, error) {
			return func(ctx context.Context, order string) (column, error) {
				outcome, err := perform(ctx, scene, setup, order)
				return outcome.column(), err
			}
		}
		acts = append(acts, act{scene.title, scene.story, by(withoutIdem), by(guarded)})
	}
	return acts
}
