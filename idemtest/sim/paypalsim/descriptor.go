package paypalsim

import (
	"cmp"

	"github.com/idem/idem/idemtest/sim"
)

// Descriptor describes the simulator, and an app that takes saved wallets, saved cards and buyers'
// approvals. The webhook's ID stands for its secret.
func Descriptor() sim.Descriptor {
	return sim.Descriptor{
		New: func(options sim.Options) (sim.Simulator, error) {
			s := New()
			s.AutoSettle = options.AutoSettle
			s.CertOrigin = cmp.Or(options.Origin, s.CertOrigin)
			s.WebhookID = cmp.Or(options.WebhookSecret, s.WebhookID)
			return s, nil
		},
		DefaultWebhookSecret: DefaultWebhookID,
		CertificatePath:      "/v1/notifications/certs/CERT-simulated",
		Settings: func(string) map[string][]string {
			return map[string][]string{"client_id": {"client"}, "client_secret": {"secret"}, "webhook_ids": {DefaultWebhookID}, "cert_ca": {string(CAPEM())}}
		},
		Pays: sim.Payment{Instrument: Pays}, Declines: sim.Payment{Instrument: "card:" + Declines}, Pending: sim.Payment{Instrument: Pending},
		Checkouts: map[string]sim.Payment{"Approval": {}, "3-D Secure": {Instrument: "card:" + NeedsAction}},
		Sellers:   sim.Sellers{First: "first@example.com", Second: "SECONDSELLER1", Missing: LockedReceiver},
		Gaps:      sim.Gaps{WholeReversals: true, FinalDeclines: []string{"3-D Secure"}},
	}
}
