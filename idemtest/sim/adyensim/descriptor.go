package adyensim

import (
	"cmp"
	"encoding/hex"
	"errors"

	"github.com/idem/idem/idemtest/sim"
)

// Descriptor describes the simulator, and its merchant account "Shop" with stored cards,
// iDEAL and multiple partial captures.
func Descriptor() sim.Descriptor {
	const returnURL = "https://shop.test/return"
	stored := func(instrument string) sim.Payment {
		return sim.Payment{Instrument: instrument, Customer: "shopper", ReturnURL: returnURL}
	}
	return sim.Descriptor{
		New: func(options sim.Options) (sim.Simulator, error) {
			if _, err := hex.DecodeString(options.WebhookSecret); err != nil {
				return nil, errors.New("the webhook secret must be hexadecimal for Adyen")
			}
			a := New()
			a.AutoSettle = options.AutoSettle
			a.MultipleCaptures = true
			a.OfferClosed = !options.Strict
			a.WebhookSecret = cmp.Or(options.WebhookSecret, a.WebhookSecret)
			return a, nil
		},
		Path:                 "/v72",
		DefaultWebhookSecret: DefaultWebhookSecret,
		Settings: func(string) map[string][]string {
			return map[string][]string{
				"api_key": {"key"}, "report_api_key": {"report key"}, "merchant_account": {"Shop"},
				"webhook_secrets": {DefaultWebhookSecret}, "multiple_captures": {"true"},
			}
		},
		Pays: stored(Pays), Declines: stored(Declines), Pending: stored(Pending),
		Checkouts: map[string]sim.Payment{
			"3-D Secure": stored(NeedsAction),
			"iDEAL":      {ReturnURL: returnURL, Options: `{"paymentMethod":{"type":"ideal"}}`},
		},
		ReturnParameter: "redirectResult",
		Gaps:            sim.Gaps{Uncancellable: []string{"3-D Secure", "iDEAL"}},
	}
}
