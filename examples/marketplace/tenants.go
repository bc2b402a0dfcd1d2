package main

import (
	"context"
	"sync"

	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// tenants stands in for your table of tenants, each of which has a Stripe account of its own.
type tenants struct {
	mu     sync.RWMutex
	byName map[string]tenant
}

type tenant struct {
	adapter  provider.Adapter
	receiver provider.Receiver
}

// put adds a tenant, or replaces its keys. It takes effect at once.
func (ts *tenants) put(name string, account idemstripe.Config) error {
	adapter, err := idemstripe.New(account)
	if err != nil {
		return err
	}
	receiver, err := idemstripe.NewReceiver(account)
	if err != nil {
		return err
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byName == nil {
		ts.byName = map[string]tenant{}
	}
	ts.byName[name] = tenant{adapter: adapter, receiver: receiver}
	return nil
}

// get returns the zero tenant for a name that it does not know, which is what idem expects.
func (ts *tenants) get(name string) tenant {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return ts.byName[name]
}

func (ts *tenants) adapter(_ context.Context, name string) (provider.Adapter, error) {
	return ts.get(name).adapter, nil
}

func (ts *tenants) account(_ context.Context, name string) (inbox.Account, error) {
	return inbox.Account{Receiver: ts.get(name).receiver}, nil
}
