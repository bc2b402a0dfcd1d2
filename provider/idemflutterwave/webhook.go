package idemflutterwave

import "github.com/idem/idem/provider"

// Receiver is a [provider.Receiver] for one account.
type Receiver struct {
	adapter *Adapter
	secrets []string
}

// NewReceiver needs what [New] needs, and a webhook secret.
func NewReceiver(config Config) (*Receiver, error) {
	adapter, err := New(config)
	if err != nil {
		return nil, err
	}
	if err := provider.CheckSecret("webhook_secrets", config.WebhookSecrets...); err != nil {
		return nil, err
	}
	return &Receiver{adapter: adapter, secrets: config.WebhookSecrets}, nil
}
