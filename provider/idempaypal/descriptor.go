package idempaypal

import (
	"crypto/x509"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/provider/report"
)

const providerKind = "paypal"

// Descriptor describes PayPal and its settings.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind:   providerKind,
		Limits: descriptor.PublishedLimits(providerKind),
		Settings: []descriptor.Setting{
			{Name: "client_id", Role: descriptor.Credential},
			{Name: "client_secret", Role: descriptor.Credential},
			{Name: "webhook_ids", Type: descriptor.List, Role: descriptor.WebhookSecret},
			{Name: "url"},
			{Name: "cert_ca", Type: descriptor.File},
		},
		NewAdapter:  func(a descriptor.Account) (provider.Adapter, error) { return New(configOf(a)) },
		NewReceiver: receiverOf,
		NewProxy:    newProxy,
		Reports:     []report.Layout{new(Adapter).Report()},
	}
}

func configOf(a descriptor.Account) Config {
	return Config{
		URL: a.Value("url"), ClientID: a.Value("client_id"), ClientSecret: a.Value("client_secret"), WebhookIDs: a.Values["webhook_ids"], Base: a.Base,
	}
}

func receiverOf(a descriptor.Account) (provider.Receiver, error) {
	config := configOf(a)
	if _, set := a.Values["cert_ca"]; set {
		config.CertRoots = x509.NewCertPool()
		if !config.CertRoots.AppendCertsFromPEM([]byte(a.Value("cert_ca"))) {
			return nil, &provider.InputError{Field: "cert_ca", Reason: "names a file with no PEM certificate"}
		}
	}
	return NewReceiver(config)
}
