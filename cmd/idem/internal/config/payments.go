package config

import (
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/reconcile"
)

const longestSend = 30 * time.Second

// paymentSettings returns the settings of payments that have no provider yet.
func (r *reader) paymentSettings() *payment.Config {
	f := &r.file
	settings := &payment.Config{
		Providers: map[string]provider.Adapter{},
		Prefix:    f.Prefix, KeySecret: []byte(f.KeySecret), Downstream: r.keyWindows(),
		SendTimeout: r.duration("send_timeout", f.SendTimeout, longestSend),
	}
	if settings.SendTimeout < time.Second || settings.SendTimeout > longestSend {
		r.wrong("send_timeout", `must be from "1s" to "30s"`)
	}
	return settings
}

// payments fills in the providers of config, whose store is known.
func (r *reader) payments(config *Config) {
	f := &r.file
	settings := r.paymentSettings()
	if len(f.Providers) == 0 {
		return
	}

	config.Payments, config.Inbox = settings, &inbox.Config{Accounts: map[string]inbox.Account{}}
	config.Reconcile = map[string]reconcile.Schedule{}
	for _, name := range slices.Sorted(maps.Keys(f.Providers)) {
		adapter, webhooks := r.provider(name)
		if adapter != nil {
			settings.Providers[name] = adapter
		}
		r.schedule(config, name, adapter)
		if webhooks.Receiver != nil {
			config.Inbox.Accounts[name] = webhooks
		}
	}
	// On Redis an account's credentials only let a call be repeated.
	makesPayments := len(settings.Providers) > 0 && !config.Store.RequestsOnly()
	hasEvents := len(config.Inbox.Accounts)+len(config.Reconcile)+len(f.Destinations) > 0 || f.Inbox.DeliverTo != ""
	switch {
	case r.allProxied() && !makesPayments && !hasEvents:
		config.Payments, config.Inbox = nil, nil
	case config.Store.RequestsOnly():
		r.wrong("store", "is Redis, which keeps only requests and proxied calls: for payments or webhooks, a [provider.NAME] table needs SQLite or PostgreSQL")
	}
}

// token checks a bearer token, which may be absent.
func (r *reader) token(path, text string) string {
	if text != "" {
		r.refused("", provider.CheckSecret(path, text))
	}
	// The API does not slow guesses down, as that would let anyone lock an application out.
	if address := r.file.AdminListen; text != "" && len(text) < 16 && address != "" && !onLoopback(address) {
		r.wrong(path, "is shorter than 16 bytes, and could be guessed, since admin_listen is beyond loopback")
	}
	return text
}
