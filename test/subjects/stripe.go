// Package subjects pairs each adapter with its simulator, for the tests that run on all providers.
package subjects

import (
	"errors"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemstripe"
)

// Stripe is an account that offers payment methods which redirect.
func Stripe() adaptertest.Subject {
	return adaptertest.Subject{
		Simulator: func() sim.Simulator {
			stripe := stripesim.New()
			stripe.RedirectMethods = true
			return stripe
		},
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			config := idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", WebhookSecrets: []string{stripesim.DefaultWebhookSecret}, Base: base}
			adapter, adapterErr := idemstripe.New(config)
			receiver, receiverErr := idemstripe.NewReceiver(config)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays:      provider.Terms{Instrument: stripesim.Pays},
		Declines:  provider.Terms{Instrument: stripesim.Declines},
		Pending:   provider.Terms{Instrument: stripesim.Pending},
		Checkouts: map[string]provider.Terms{"3-D Secure": {Instrument: stripesim.NeedsAction}},
	}
}
