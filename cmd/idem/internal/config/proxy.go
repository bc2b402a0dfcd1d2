package config

import (
	"crypto/tls"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/downstream"
)

// proxySettings are those of a [provider.NAME] table that set up its outbound proxy.
var proxySettings = []string{"proxy_listen", "proxy_tls", "proxy_timeout", "proxy_ttl", "trusted_proxies"}

// Proxy is the settings of the outbound proxy.
type Proxy struct {
	proxy.Config
	// Accounts are in the order of their names.
	Accounts []ProxyAccount
}

// ProxyAccount is an account, and where the proxy takes its calls.
type ProxyAccount struct {
	proxy.Account
	Listen string
	// TLS is nil for plain HTTP.
	TLS *tls.Config
}

// proxy returns nil if no account has a listener. serverTLS is that of the other listeners.
func (r *reader) proxy(serverTLS *tls.Config) *Proxy {
	f := &r.file
	settings := &Proxy{Config: proxy.Config{
		Prefix: f.Prefix, ClaimTTL: r.duration("defaults.claim_ttl", f.Defaults.ClaimTTL, 0),
		MaxBuffered: r.size("limits.max_buffered", f.Limits.MaxBuffered),
	}}
	for _, name := range slices.Sorted(maps.Keys(f.Providers)) {
		path, table := "provider."+name, r.providerTable(name)
		if table["proxy_listen"] != nil {
			settings.Accounts = append(settings.Accounts, r.proxyAccount(name, table, serverTLS))
			continue
		}
		for _, setting := range proxySettings {
			if table[setting] != nil {
				r.wrong(path+"."+setting, "does nothing without proxy_listen")
			}
		}
	}
	if len(settings.Accounts) == 0 {
		return nil
	}
	return settings
}

// allProxied reports whether every account has a listener.
func (r *reader) allProxied() bool {
	for name := range r.file.Providers {
		if r.providerTable(name)["proxy_listen"] == nil {
			return false
		}
	}
	return true
}

func (r *reader) proxyAccount(name string, table providerTable, serverTLS *tls.Config) (account ProxyAccount) {
	path := "provider." + name
	kind, known := r.providerKind(path, table)
	if !known {
		return account
	}
	if kind.NewProxy == nil {
		r.wrong(path+".proxy_listen", "has no calls to take: the kind "+kind.Kind+" only sends webhooks")
		return account
	}
	described, err := kind.NewProxy(r.account(path, table, &kind))
	r.refused(path, err)
	if described.Profile.Name == "" {
		described.Profile.Name = name
	}
	account.Account = proxy.Account{
		Name: name, Proxy: described, Downstream: r.keyWindows(),
		Timeout: r.tableDuration(path, table, "proxy_timeout", proxy.DefaultTimeout), TTL: r.tableDuration(path, table, "proxy_ttl", 0),
		Trusted: r.proxyClients(path, table),
	}
	if described.Limits != nil {
		account.Downstream = downstream.Config{Providers: map[string]downstream.Limits{name: *described.Limits}}
	}
	if account.TTL != 0 && account.TTL < account.Downstream.Providers[described.Profile.Name].Window {
		r.wrong(path+".proxy_ttl", "is shorter than the provider's window, so the proxy would forget a call before the provider does")
	}
	account.Listen = r.address(path+".proxy_listen", r.text(path+".proxy_listen", table["proxy_listen"]))
	if len(account.Trusted) == 0 && !onLoopback(account.Listen) {
		r.wrong(path+".proxy_listen", "is beyond loopback, so anyone could use it: list the application's addresses in trusted_proxies, in this table")
	}
	account.TLS = r.proxyTLS(path+".proxy_tls", table["proxy_tls"], serverTLS)
	return account
}

func (r *reader) tableDuration(path string, table providerTable, setting string, otherwise time.Duration) time.Duration {
	if table[setting] == nil {
		return otherwise
	}
	return r.duration(path+"."+setting, r.text(path+"."+setting, table[setting]), otherwise)
}

// proxyClients returns the table's trusted_proxies, or else those under [caller].
func (r *reader) proxyClients(path string, table providerTable) (networks []netip.Prefix) {
	if table["trusted_proxies"] == nil {
		return r.trustedProxies()
	}
	path += ".trusted_proxies"
	for _, text := range r.textList(path, table["trusted_proxies"]) {
		networks = append(networks, r.network(path, strings.TrimSpace(text)))
	}
	return networks
}

func (r *reader) proxyTLS(path string, value any, serverTLS *tls.Config) *tls.Config {
	files, isTable := value.(map[string]any)
	switch {
	case value == nil:
		return serverTLS
	case value == false:
		return nil
	case !isTable || len(files) != 2 || files["cert"] == nil || files["key"] == nil:
		r.wrong(path, `takes { cert = "FILE", key = "FILE" }, or false`)
		return nil
	}
	return r.keyPair(path, r.text(path+".cert", files["cert"]), r.text(path+".key", files["key"]))
}
