package subjects

import (
	"errors"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idempaypal"
)

// PayPal is an app that takes saved wallets, saved cards and buyers' approvals.
func PayPal() adaptertest.Subject {
	return adaptertest.Subject{
		Simulator: func() sim.Simulator { return paypalsim.New() },
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			config := idempaypal.Config{
				URL: "https://paypal.test", ClientID: "client", ClientSecret: "secret",
				WebhookIDs: []string{paypalsim.DefaultWebhookID}, CertRoots: paypalsim.CAPool(), Base: base,
			}
			adapter, adapterErr := idempaypal.New(config)
			receiver, receiverErr := idempaypal.NewReceiver(config)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays:      provider.Terms{Instrument: paypalsim.Pays},
		Declines:  provider.Terms{Instrument: "card:" + paypalsim.Declines},
		Pending:   provider.Terms{Instrument: paypalsim.Pending},
		Checkouts: map[string]provider.Terms{"Approval": {}, "3-D Secure": {Instrument: "card:" + paypalsim.NeedsAction}},
	}
}
