package config

import (
	"errors"
	"reflect"

	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
)

// Need is how much of the file an operator's command uses, and so which secrets it must have.
type Need int

// Each need includes those before it.
const (
	// ToLook needs store, store_keys and prefix.
	ToLook Need = iota
	// ToChange needs key_secret, key_windows and inbox.retention, which shape the records that it writes.
	ToChange
	// ToAsk needs the providers' tables.
	ToAsk
)

// ErrProviders comes with settings that are complete but for the providers.
var ErrProviders = errors.New("no provider can be asked")

// LoadRecords reads the store, the payments and the inbox. Those two are set even if the file has
// no provider, and neither has a handler.
func LoadRecords(flags StoreFlags, need Need) (*Config, error) {
	location, err := LoadStore(flags)
	if err != nil {
		return nil, err
	}
	r, err := read(&Flags{StoreFlags: flags})
	if err != nil {
		return nil, err
	}
	f := &r.file
	f.Prefix = r.expand("prefix", f.Prefix)
	payments, hooks := &payment.Config{Prefix: f.Prefix}, &inbox.Config{Prefix: f.Prefix}
	if need >= ToChange {
		r.expandIn("key_windows", reflect.ValueOf(f.KeyWindows))
		f.KeySecret = r.expand("key_secret", f.KeySecret)
		payments.KeySecret, payments.Downstream = []byte(f.KeySecret), r.keyWindows()
		hooks.Retention = r.duration("inbox.retention", r.expand("inbox.retention", f.Inbox.Retention), 0)
		payments.EventRetention = hooks.Retention
	}
	config := &Config{Store: location, Payments: payments, Inbox: hooks}
	if r.err != nil {
		return nil, r.err
	}
	if need < ToAsk {
		return config, nil
	}

	f.SendTimeout = r.expand("send_timeout", f.SendTimeout)
	r.expandIn("provider", reflect.ValueOf(f.Providers))
	asking := &Config{Store: location, Payments: payments}
	if r.payments(asking); r.err != nil {
		return config, errors.Join(ErrProviders, r.err)
	}
	if asking.Payments != nil {
		payments.Providers, payments.SendTimeout = asking.Payments.Providers, asking.Payments.SendTimeout
	}
	return config, nil
}
