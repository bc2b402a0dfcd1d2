package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Reload reads the file again, with the same flags. It refuses a change that a running server cannot
// make. The result shares with c the Gateway, adapters and receivers whose settings are the same, so
// that they keep their connections, tokens and keys.
func (c *Config) Reload() (*Config, error) {
	if c.source.flags.Config == "" {
		return nil, errors.New("there is no file to read: the server was started without --config")
	}
	next, err := loadBeside(&c.source.flags, c.source.accounts)
	if err != nil {
		return nil, err
	}
	if changed := c.needsRestart(next); len(changed) > 0 {
		return nil, fmt.Errorf("%s: only a restart can change %s", c.source.flags.Config, strings.Join(changed, ", "))
	}
	if c.Gateway != nil && c.Gateway.UpstreamCAs.Equal(next.Gateway.UpstreamCAs) &&
		reflect.DeepEqual(c.source.file.gatewayPart(), next.source.file.gatewayPart()) {
		next.Gateway = c.Gateway
	}
	next.source.hadPayments = c.hasPayments()
	return next, nil
}

// source is what a Config was made from.
type source struct {
	flags Flags
	// file has its references expanded.
	file     file
	accounts map[string]builtAccount
	// hadPayments outlasts a reload that removes the last provider, as the server's services do.
	hadPayments bool
}

func (c *Config) hasPayments() bool { return c.Payments != nil || c.source.hadPayments }

// needsRestart names what differs in next, and is fixed once a server has started.
func (c *Config) needsRestart(next *Config) []string {
	was, is := &c.source.file, &next.source.file
	differs := map[string]bool{
		"listen":          c.Listen != next.Listen,
		"admin_listen":    c.AdminListen != next.AdminListen,
		"store":           was.Store != is.Store,
		"store_keys":      !slices.Equal(was.StoreKeys, is.StoreKeys),
		"log_format":      c.Log.JSON != next.Log.JSON,
		"max_connections": c.Limits.Connections != next.Limits.Connections,
		"max_header":      c.Limits.Header != next.Limits.Header,
		"prefix":          was.Prefix != is.Prefix,
		"key_secret":      was.KeySecret != is.KeySecret,

		"whether tls is set":      (c.TLS == nil) != (next.TLS == nil),
		"whether upstream is set": (c.Gateway == nil) != (next.Gateway == nil),
	}
	if c.hasPayments() {
		differs["key_windows"] = !maps.Equal(was.KeyWindows, is.KeyWindows)
		differs["send_timeout"] = was.SendTimeout != is.SendTimeout
		differs["inbox.retention"] = was.Inbox.Retention != is.Inbox.Retention
		differs["inbox.max_body"] = was.Inbox.MaxBody != is.Inbox.MaxBody
	} else {
		differs["whether there is any [provider.NAME] or [[destination]]"] = next.Payments != nil
	}
	if c.Proxy != nil && next.Proxy != nil {
		differs["defaults.claim_ttl (which the outbound proxy uses)"] = c.Proxy.ClaimTTL != next.Proxy.ClaimTTL
		differs["limits.max_buffered (which the outbound proxy uses)"] = c.Proxy.MaxBuffered != next.Proxy.MaxBuffered
	}
	before, after := c.Proxy.byName(), next.Proxy.byName()
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
		moved := before[name].Listen != after[name].Listen
		differs["provider."+name+".proxy_listen"] = moved
		differs["whether provider."+name+".proxy_tls is set"] = !moved && (before[name].TLS == nil) != (after[name].TLS == nil)
	}

	maps.DeleteFunc(differs, func(_ string, changed bool) bool { return !changed })
	return slices.Sorted(maps.Keys(differs))
}

func (p *Proxy) byName() map[string]ProxyAccount {
	accounts := map[string]ProxyAccount{}
	if p != nil {
		for _, account := range p.Accounts {
			accounts[account.Name] = account
		}
	}
	return accounts
}

// gatewayPart leaves out what is known not to shape the gateway, so that a new setting counts by default.
func (f *file) gatewayPart() file {
	part := *f
	part.AdminToken, part.APIToken, part.PayoutToken = "", "", ""
	part.LogLevel, part.ShutdownGrace = "", ""
	part.TLS = nil
	part.Providers = nil
	part.Destinations = nil
	part.Inbox = inboxTable{}
	return part
}
