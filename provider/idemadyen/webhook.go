package idemadyen

import (
	"context"
	"errors"
	"net/http"

	"github.com/idem/idem/provider"
)

// Receiver verifies and reads Adyen's webhooks.
type Receiver struct{}

// NewReceiver returns the account's receiver.
func NewReceiver(config Config) (*Receiver, error) {
	if err := provider.CheckSecret("webhook_secrets", config.WebhookSecrets...); err != nil {
		return nil, err
	}
	return &Receiver{}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return "adyen" }

// Verify implements [provider.Receiver].
func (*Receiver) Verify(context.Context, http.Header, []byte) ([]provider.Notice, error) {
	return nil, errors.ErrUnsupported
}

// Read implements [provider.Receiver].
func (*Receiver) Read(context.Context, provider.Notice) (provider.Reading, error) {
	return provider.Reading{}, errors.ErrUnsupported
}
