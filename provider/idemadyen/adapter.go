package idemadyen

import (
	"context"
	"errors"

	"github.com/idem/idem/provider"
)

// Adapter makes payments through the Checkout API.
type Adapter struct{}

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	if _, err := provider.BaseURL(config.URL); err != nil {
		return nil, err
	}
	return &Adapter{}, nil
}

// Describe implements [provider.Adapter].
func (*Adapter) Describe() provider.Description { return provider.Description{Kind: "adyen"} }

// Prepare implements [provider.Adapter].
func (*Adapter) Prepare(*provider.Operation) (provider.Request, error) {
	return provider.Request{}, errors.ErrUnsupported
}

// Send implements [provider.Adapter].
func (*Adapter) Send(context.Context, *provider.Operation, provider.Request) ([]provider.News, error) {
	return nil, errors.ErrUnsupported
}

// Lookup implements [provider.Adapter].
func (*Adapter) Lookup(context.Context, *provider.Operation) ([]provider.News, error) {
	return nil, errors.ErrUnsupported
}
