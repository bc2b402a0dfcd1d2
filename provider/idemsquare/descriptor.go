package idemsquare

import (
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

const providerKind = "square"

// Descriptor describes Square and its settings.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind:   providerKind,
		Limits: descriptor.PublishedLimits(providerKind),
		Settings: []descriptor.Setting{
			{Name: "api_key", Role: descriptor.Credential},
			{Name: "webhook_secrets", Type: descriptor.List, Role: descriptor.WebhookSecret},
			{Name: "url"},
			{Name: "account"},
			{Name: "location_id"},
			{Name: "webhook_url"},
		},
		NewAdapter:  func(a descriptor.Account) (provider.Adapter, error) { return New(configOf(a)) },
		NewReceiver: func(a descriptor.Account) (provider.Receiver, error) { return NewReceiver(configOf(a)) },
		NewProxy:    newProxy,
	}
}

func configOf(a descriptor.Account) Config {
	return Config{
		URL: a.Value("url"), APIKey: a.Value("api_key"), Account: a.Value("account"), LocationID: a.Value("location_id"),
		WebhookURL: a.Value("webhook_url"), WebhookSecrets: a.Values["webhook_secrets"], Base: a.Base,
	}
}
