package idemadyen

import (
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/provider/report"
)

const providerKind = "adyen"

// Descriptor describes Adyen and its settings.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind:   providerKind,
		Limits: descriptor.PublishedLimits(providerKind),
		Settings: []descriptor.Setting{
			{Name: "api_key", Role: descriptor.Credential},
			{Name: "webhook_secrets", Type: descriptor.List, Role: descriptor.WebhookSecret},
			{Name: "url"},
			{Name: "merchant_account"},
			{Name: "report_api_key"},
			{Name: "multiple_captures", Type: descriptor.Flag},
		},
		NewAdapter:  func(a descriptor.Account) (provider.Adapter, error) { return New(configOf(a)) },
		NewReceiver: func(a descriptor.Account) (provider.Receiver, error) { return NewReceiver(configOf(a)) },
		NewProxy:    newProxy,
		Reports:     []report.Layout{new(Adapter).Report()},
	}
}

func configOf(a descriptor.Account) Config {
	return Config{
		URL: a.Value("url"), APIKey: a.Value("api_key"), MerchantAccount: a.Value("merchant_account"),
		ReportAPIKey:     a.Value("report_api_key"),
		MultipleCaptures: a.IsOn("multiple_captures"), WebhookSecrets: a.Values["webhook_secrets"], Base: a.Base,
	}
}
