package demo

import (
	"context"
	"crypto/rand"
	"net/http"

	"github.com/idem/idem"
)

// checkoutScenario is one failure between a customer and the checkout. Each shop runs it on a new fixture.
type checkoutScenario struct {
	title, description string
	run                func(context.Context, *checkoutFixture)
}

var checkoutScenarios = []checkoutScenario{lostReply, killedHandler, doubleClick, silentStripe}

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

func checkoutComparisons(guarded setup) (comparisons []comparison) {
	for _, scenario := range checkoutScenarios {
		by := func(setup setup) func(context.Context, string) (column, error) {
			return func(ctx context.Context, order string) (column, error) {
				outcome, err := runCheckout(ctx, scenario, setup, order)
				return outcome.column(), err
			}
		}
		comparisons = append(comparisons, comparison{scenario.title, scenario.description, by(withoutIdem), by(guarded)})
	}
	return comparisons
}
