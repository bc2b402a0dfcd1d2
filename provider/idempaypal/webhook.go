package idempaypal

import (
	"cmp"

	"github.com/idem/idem/provider"
)

// Receiver verifies and reads PayPal's webhooks.
type Receiver struct{ provider.Receiver }

// NewReceiver returns the app's receiver. A wrong setting is a [*provider.InputError].
func NewReceiver(config Config) (*Receiver, error) {
	_, err := config.check()
	if err = cmp.Or(err, provider.CheckSecret("webhook_ids", config.WebhookIDs...)); err != nil {
		return nil, err
	}
	return &Receiver{}, nil
}
