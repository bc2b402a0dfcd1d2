package subjects

import (
	"errors"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemflutterwave"
)

// Flutterwave is an account whose lookups hide a refund's comments.
func Flutterwave() adaptertest.Subject {
	terms := func(token string) provider.Terms {
		return provider.Terms{Instrument: token, Customer: "buyer@example.com"}
	}
	return adaptertest.Subject{
		Simulator: func() sim.Simulator { return flutterwavesim.New() },
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			config := idemflutterwave.Config{
				URL: "https://flutterwave.test/v3", APIKey: "FLWSECK_TEST", WebhookSecrets: []string{flutterwavesim.DefaultWebhookSecret}, Base: base,
			}
			adapter, adapterErr := idemflutterwave.New(config)
			receiver, receiverErr := idemflutterwave.NewReceiver(config)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays:          terms(flutterwavesim.Pays),
		Declines:      terms(flutterwavesim.Declines),
		Pending:       terms(flutterwavesim.Pending),
		Checkouts:     map[string]provider.Terms{"3-D Secure": terms(flutterwavesim.NeedsAction), "Hosted link": terms("")},
		Uncancellable: []string{"3-D Secure"},
		BlindRefunds:  true,
		BlindAliases:  true,
	}
}
