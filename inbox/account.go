package inbox

import (
	"context"
	"fmt"
	"sync"

	"github.com/idem/idem/provider"
)

// Account is one sender of webhooks.
type Account struct {
	Receiver provider.Receiver
	// Raw gives the handler the provider's events about idem's own payments too.
	Raw bool
}

// account is an [Account] as its settings were when it was found.
type account struct {
	Account
	name string
	*accountState
}

// accountState is what an instance keeps for an account, through changes of its settings.
type accountState struct {
	payments, payouts *paymentProbe
	// reads has a value for each receipt that is being read, which may take a lookup.
	reads    chan struct{}
	warnOnce sync.Once
}

// findAccount returns nil if this instance has no account of that name.
func (in *Inbox) findAccount(ctx context.Context, name string) (*account, error) {
	settings, known := in.config.Accounts[name]
	if !known && name != "" && in.config.FindAccount != nil {
		var err error
		settings, err = in.config.FindAccount(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("could not find the account %q: %w", name, err)
		}
	}

	in.accountsMu.Lock()
	defer in.accountsMu.Unlock()
	if settings.Receiver == nil {
		delete(in.accounts, name)
		return nil, nil
	}
	if in.accounts[name] == nil {
		in.accounts[name] = &accountState{
			payments: newPaymentProbe(func(ctx context.Context) (bool, error) { return in.hasPayments(ctx, name) }),
			payouts:  newPaymentProbe(func(ctx context.Context) (bool, error) { return in.hasRecords(ctx, in.kinds.payout, name) }),
			reads:    make(chan struct{}, accountReads),
		}
	}
	return &account{Account: settings, name: name, accountState: in.accounts[name]}, nil
}
