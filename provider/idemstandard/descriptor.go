package idemstandard

import (
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

const kind = "standard"

// Descriptor describes a sender of Standard Webhooks and its one setting.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind:     kind,
		Settings: []descriptor.Setting{{Name: "webhook_secrets", Type: descriptor.List, Role: descriptor.WebhookSecret}},
		NewReceiver: func(a descriptor.Account) (provider.Receiver, error) {
			return NewReceiver(Config{WebhookSecrets: a.Values["webhook_secrets"]})
		},
	}
}
