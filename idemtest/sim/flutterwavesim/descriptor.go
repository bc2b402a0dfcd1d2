package flutterwavesim

import (
	"cmp"

	"github.com/idem/idem/idemtest/sim"
)

// Descriptor describes the simulator, and an account whose lookups hide a refund's comments.
func Descriptor() sim.Descriptor {
	with := func(token string) sim.Payment {
		return sim.Payment{Instrument: token, Customer: "buyer@example.com", ReturnURL: "https://shop.test/return"}
	}
	return sim.Descriptor{
		New: func(options sim.Options) (sim.Simulator, error) {
			f := New()
			f.AutoSettle = options.AutoSettle
			f.WebhookSecret = cmp.Or(options.WebhookSecret, f.WebhookSecret)
			return f, nil
		},
		Path:                 "/v3",
		DefaultWebhookSecret: DefaultWebhookSecret,
		Settings: func(string) map[string][]string {
			return map[string][]string{"api_key": {"FLWSECK_TEST"}, "webhook_secrets": {DefaultWebhookSecret}}
		},
		Pays: with(Pays), Declines: with(Declines), Pending: with(Pending),
		Checkouts: map[string]sim.Payment{"3-D Secure": with(NeedsAction), "Hosted link": with("")},
		Gaps:      sim.Gaps{Uncancellable: []string{"3-D Secure"}, BlindRefunds: true, BlindAliases: true},
	}
}
