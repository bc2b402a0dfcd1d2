// Package config turns the binary's flags and TOML file into checked settings.
//
// An error names the file and the setting, or else the flag. It also names the line if the TOML
// decoder found the fault. It never quotes a value that could be a secret.
package config

import (
	"cmp"
	"crypto/tls"
	"errors"
	"log/slog"
	"reflect"
	"time"

	"github.com/idem/idem/cmd/idem/internal/connlimit"
	"github.com/idem/idem/cmd/idem/internal/gateway"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store/sealed"
)

// Config is the settings of idem serve.
type Config struct {
	Listen, AdminListen               string
	AdminToken, APIToken, PayoutToken string
	// Reconcile has the accounts that the server reconciles by itself.
	Reconcile map[string]reconcile.Schedule
	// TLS is nil for plain HTTP.
	TLS *tls.Config
	// Limits applies to each listener by itself.
	Limits        connlimit.Limits
	Store         stores.Config
	Log           Log
	ShutdownGrace time.Duration
	// Gateway is nil if there is no upstream.
	Gateway *gateway.Config
	// Proxy is nil if no provider has proxy_listen.
	Proxy *Proxy
	// Payments is nil if there is no provider or destination. It has those with API credentials, and no Logger.
	Payments *payment.Config
	// Inbox is set with Payments. It has the providers with webhook secrets, and no Logger or Payments.
	Inbox *inbox.Config
	// Destinations are for both Payments and Inbox, which do not have them.
	Destinations []event.Destination

	source source
}

// Log says what is logged, and how.
type Log struct {
	Level *slog.LevelVar
	JSON  bool
}

// Prefix returns the application's.
func (c *Config) Prefix() string {
	switch {
	case c.Payments != nil:
		return c.Payments.Prefix
	case c.Gateway != nil:
		return c.Gateway.Guard.Prefix
	default:
		return ""
	}
}

// Load reads the file that the flags name, if they name one, and lets the flags
// override it.
func Load(flags *Flags) (*Config, error) { return loadBeside(flags, nil) }

// loadBeside reuses the running accounts whose settings are the same.
func loadBeside(flags *Flags, running map[string]builtAccount) (*Config, error) {
	r, err := read(flags)
	if err != nil {
		return nil, err
	}
	r.running = running
	r.expandAll()
	if r.err != nil {
		return nil, r.err
	}

	f := &r.file
	config := &Config{
		Listen: r.address("listen", cmp.Or(f.Listen, "127.0.0.1:8080")),
		// Any fixed port could be the one that the next instance wants.
		AdminListen:   r.address("admin_listen", cmp.Or(f.AdminListen, "127.0.0.1:0")),
		AdminToken:    r.token("admin_token", f.AdminToken),
		APIToken:      r.token("api_token", f.APIToken),
		PayoutToken:   r.token("payout_token", f.PayoutToken),
		TLS:           r.tls(),
		Limits:        r.connectionLimits(openFiles()),
		Store:         r.store(),
		ShutdownGrace: r.durationOrZero("shutdown_grace", cmp.Or(f.ShutdownGrace, "10s")),
		Log:           r.log(),
	}
	if f.APIToken != "" && f.APIToken == f.AdminToken {
		r.wrong("api_token", "is the same as admin_token, so it would open all of /v1")
	}
	if f.PayoutToken != "" && (f.PayoutToken == f.AdminToken || f.PayoutToken == f.APIToken) {
		r.wrong("payout_token", "is the same as another token, so each would open the other's paths")
	}
	config.Gateway = r.gateway(config.Listen)
	config.Proxy = r.proxy(config.TLS)
	r.payments(config)
	r.inbox(config)
	if r.err != nil {
		return nil, r.err
	}
	if config.Gateway == nil && config.Payments == nil && config.Proxy == nil {
		return nil, errors.New("there is nothing to serve: give --upstream URL to guard an application, " +
			"or --config FILE with an upstream or a [provider.NAME] table")
	}
	config.source = source{flags: *flags, file: r.file, accounts: r.accounts}
	return config, nil
}

func (r *reader) log() Log {
	f := &r.file
	log := Log{Level: new(slog.LevelVar), JSON: choose(r, "log_format", cmp.Or(f.LogFormat, "text"), map[string]bool{"text": false, "json": true})}
	log.Level.Set(choose(r, "log_level", cmp.Or(f.LogLevel, "info"),
		map[string]slog.Level{"info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}))
	return log
}

// LoadStore reads only where the store is, so that an operator needs none of the
// server's other secrets.
func LoadStore(flags StoreFlags) (stores.Config, error) {
	r, err := read(&Flags{StoreFlags: flags})
	if err != nil {
		return stores.Config{}, err
	}
	r.file.Store = r.expand("store", r.file.Store)
	r.expandIn("store_keys", reflect.ValueOf(r.file.StoreKeys))
	location := r.store()
	return location, r.err
}

func (r *reader) store() stores.Config {
	dir := r.dir
	if r.flagged["store"] != "" {
		dir = ""
	}
	location, err := stores.Parse(cmp.Or(r.file.Store, "sqlite:idem.db"), dir)
	if err != nil {
		r.wrong("store", err.Error())
	}
	config := stores.Config{Location: location}
	if r.file.StoreKeys != nil {
		config.Keys, err = sealed.NewKeys(r.file.StoreKeys...)
		if err != nil {
			r.wrong("store_keys", "is wrong: "+err.Error())
		}
	}
	return config
}

func (r *reader) tls() *tls.Config {
	files := r.file.TLS
	if files == nil {
		return nil
	}
	return r.keyPair("tls", files.Cert, files.Key)
}

func (r *reader) keyPair(path, certFile, keyFile string) *tls.Config {
	pair, err := tls.X509KeyPair(r.contents(path+".cert", certFile), r.contents(path+".key", keyFile))
	if err != nil {
		r.wrong(path, "does not name a certificate and its key: "+err.Error())
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}}
}
