package stripesim

import (
	"cmp"

	"github.com/idem/idem/idemtest/sim"
)

// Descriptor describes the simulator. A strict account offers payment methods that redirect.
func Descriptor() sim.Descriptor {
	return sim.Descriptor{
		New: func(options sim.Options) (sim.Simulator, error) {
			s := New()
			s.AutoSettle = options.AutoSettle
			s.RedirectMethods = options.Strict
			s.WebhookSecret = cmp.Or(options.WebhookSecret, s.WebhookSecret)
			return s, nil
		},
		DefaultWebhookSecret: DefaultWebhookSecret,
		Settings: func(string) map[string][]string {
			return map[string][]string{"api_key": {"sk_test"}, "webhook_secrets": {DefaultWebhookSecret}}
		},
		Pays: sim.Payment{Instrument: Pays}, Declines: sim.Payment{Instrument: Declines}, Pending: sim.Payment{Instrument: Pending},
		Checkouts: map[string]sim.Payment{"3-D Secure": {Instrument: NeedsAction}},
		Sellers:   sim.Sellers{First: "acct_first", Second: "acct_second", Missing: MissingAccount},
	}
}
