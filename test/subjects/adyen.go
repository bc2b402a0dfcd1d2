package subjects

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemadyen"
)

// Adyen is the merchant account "Shop", with stored cards and iDEAL.
func Adyen() adaptertest.Subject {
	stored := func(instrument string) provider.Terms {
		return provider.Terms{Instrument: instrument, Customer: "shopper", ReturnURL: "https://shop.test/return"}
	}
	return adaptertest.Subject{
		Simulator: func() sim.Simulator { return adyensim.New() },
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			config := idemadyen.Config{
				URL: "https://adyen.test", APIKey: "key", MerchantAccount: "Shop",
				WebhookSecrets: []string{adyensim.DefaultWebhookSecret}, Base: base,
			}
			adapter, adapterErr := idemadyen.New(config)
			receiver, receiverErr := idemadyen.NewReceiver(config)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays: stored(adyensim.Pays), Declines: stored(adyensim.Declines), Pending: stored(adyensim.Pending),
		Checkouts: map[string]provider.Terms{
			"3-D Secure": stored(adyensim.NeedsAction),
			"iDEAL":      {ReturnURL: "https://shop.test/return", Options: json.RawMessage(`{"paymentMethod":{"type":"ideal"}}`)},
		},
		Details: func(returned *url.URL) json.RawMessage {
			details, _ := json.Marshal(map[string]string{"redirectResult": returned.Query().Get("redirectResult")}) // strings always marshal
			return details
		},
	}
}
