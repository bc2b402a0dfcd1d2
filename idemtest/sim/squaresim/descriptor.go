package squaresim

import (
	"cmp"

	"github.com/idem/idem/idemtest/sim"
)

// Descriptor describes the simulator, and a seller's second location, which lists leave out unless
// they are asked for it.
func Descriptor() sim.Descriptor {
	return sim.Descriptor{
		New: func(options sim.Options) (sim.Simulator, error) {
			s := New()
			s.AutoSettle = options.AutoSettle
			s.WebhookSecret = cmp.Or(options.WebhookSecret, s.WebhookSecret)
			return s, nil
		},
		DefaultWebhookSecret: DefaultWebhookSecret,
		Settings: func(webhookURL string) map[string][]string {
			return map[string][]string{
				"api_key": {"token"}, "location_id": {OtherLocation}, "webhook_url": {webhookURL}, "webhook_secrets": {DefaultWebhookSecret},
			}
		},
		Pays: sim.Payment{Instrument: Pays}, Declines: sim.Payment{Instrument: Declines}, Pending: sim.Payment{Instrument: Pending},
		Gaps: sim.Gaps{WholeCaptures: true},
	}
}
