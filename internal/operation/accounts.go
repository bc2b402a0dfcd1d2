package operation

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/idem/idem/provider"
)

// Finder returns the adapter of the account with this name, or nil if there is none.
type Finder func(ctx context.Context, name string) (provider.Adapter, error)

// Accounts are those that an instance has credentials for: some fixed, and others found at run time.
type Accounts struct {
	config Config
	fixed  map[string]*Account
	find   Finder

	mu sync.Mutex
	// traffic outlasts a found account's adapter, so that new credentials do not reset its limits.
	traffic map[string]*Traffic
}

// NewAccounts returns an error if a fixed account is wrong. find may be nil.
func NewAccounts(fixed map[string]provider.Adapter, find Finder, config Config) (*Accounts, error) {
	accounts := &Accounts{config: config, fixed: map[string]*Account{}, find: find, traffic: map[string]*Traffic{}}
	for name, adapter := range fixed {
		if name == "" || len(name) > longestName || adapter == nil {
			return nil, fmt.Errorf("provider %q needs an adapter, and a name of 1 to %d bytes", name, longestName)
		}
		account, err := NewAccount(name, adapter, config)
		if err != nil {
			return nil, err
		}
		accounts.fixed[name] = account
	}
	return accounts, nil
}

const longestName = 255

// Get returns the account with this name. If there is none, the error is a [*provider.InputError].
func (a *Accounts) Get(ctx context.Context, name string) (*Account, error) {
	if account := a.fixed[name]; account != nil {
		return account, nil
	}
	if a.find == nil {
		names := strings.Join(slices.Sorted(maps.Keys(a.fixed)), ", ")
		return nil, &provider.InputError{Field: "provider", Reason: fmt.Sprintf("is %q, and the providers are: %s", name, names)}
	}
	adapter, err := a.find(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("could not find the account %q: %w", name, err)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if adapter == nil {
		delete(a.traffic, name)
		return nil, &provider.InputError{Field: "provider", Reason: fmt.Sprintf("is %q, and no account has that name", name)}
	}
	account, err := NewAccount(name, adapter, a.config)
	if err != nil {
		return nil, err
	}
	if known := a.traffic[name]; known != nil {
		account.Traffic = known
	}
	a.traffic[name] = account.Traffic
	return account, nil
}

// Has reports whether the account can be had now.
func (a *Accounts) Has(ctx context.Context, name string) bool {
	_, err := a.Get(ctx, name)
	return err == nil
}
