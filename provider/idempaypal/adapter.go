package idempaypal

import "github.com/idem/idem/provider"

// Adapter makes payments as orders.
type Adapter struct{ provider.Adapter }

// New returns the app's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	if _, err := config.check(); err != nil {
		return nil, err
	}
	return &Adapter{}, nil
}
