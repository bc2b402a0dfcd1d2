package config

import (
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	proxiedStripe = "[provider.main]\nkind = 'stripe'\nproxy_listen = '127.0.0.1:0'\n"
	proxiedCustom = "[provider.acme]\nkind = 'custom'\nurl = 'https://acme.test'\nproxy_listen = '127.0.0.1:0'\n"
)

func TestProxySettings(t *testing.T) {
	config, err := load(t, "prefix = 'shop'\nkey_windows.stripe = '2h'\n"+proxiedStripe+
		"proxy_timeout = '20s'\nproxy_ttl = '90d'\ntrusted_proxies = ['10.0.0.0/8']\n"+
		proxiedCustom+"key_field = 'request_id'\nkey_window = '2d'\nkey_length = 36")
	require.NoError(t, err)
	assert.Equal(t, "shop", config.Proxy.Prefix)
	assert.Nil(t, config.Payments, "a proxy alone runs no queues")

	acme, stripe := config.Proxy.Accounts[0], config.Proxy.Accounts[1]
	assert.Equal(t, "https://api.stripe.com", stripe.URL)
	assert.Equal(t, "stripe", stripe.Profile.Name)
	assert.Equal(t, []time.Duration{20 * time.Second, 90 * 24 * time.Hour, 2 * time.Hour},
		[]time.Duration{stripe.Timeout, stripe.TTL, stripe.Downstream.Providers["stripe"].Window})
	assert.Equal(t, []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}, stripe.Trusted)
	assert.Equal(t, "acme", acme.Profile.Name)
	assert.Equal(t, 48*time.Hour, acme.Downstream.Providers["acme"].Window)
	assert.Equal(t, 36, acme.Downstream.Providers["acme"].KeyLength)
}

func TestRedisTakesAProxyWithCredentials(t *testing.T) {
	config, err := load(t, "store = 'redis://127.0.0.1'\n"+proxiedStripe+"api_key = 'sk_test'")
	require.NoError(t, err)
	assert.Equal(t, "sk_test", config.Proxy.Accounts[0].Secret)
	assert.Nil(t, config.Payments)
}

func TestProxiedPaymentsAreNotReportedAsMissing(t *testing.T) {
	const scheduled = "api_key = 'sk_test'\nreconcile_every = '24h'\n"
	for text, want := range map[string]bool{
		proxiedStripe + scheduled:                                true,
		proxiedStripe + scheduled + "reconcile_only_own = false": false,
		"[provider.main]\nkind = 'stripe'\n" + scheduled:         false,
	} {
		config, err := load(t, text)
		require.NoError(t, err)
		assert.Equal(t, want, config.Reconcile["main"].OnlyOwn, text)
		byCommand, err := LoadReconcile(StoreFlags{Config: write(t, text)}, "main")
		require.NoError(t, err)
		assert.Equal(t, want, byCommand.OnlyOwn, text)
	}
}

func TestWrongProxySettings(t *testing.T) {
	for text, want := range map[string]string{
		"[provider.main]\nkind = 'stripe'\nproxy_listen = ':8082'":                   "provider.main.proxy_listen is beyond loopback",
		"[provider.main]\nkind = 'stripe'\nproxy_listen = 8082":                      "proxy_listen takes text",
		"[provider.main]\nkind = 'stripe'\nproxy_listen = ''":                        "proxy_listen must be a host and a port",
		"[provider.main]\nkind = 'stripe'\napi_key = 'k'\nproxy_ttl = '1d'":          "proxy_ttl does nothing without proxy_listen",
		"[provider.main]\nkind = 'standard'\nproxy_listen = '127.0.0.1:0'":           "only sends webhooks",
		"[provider.main]\nkind = 'adyen'\nproxy_listen = '127.0.0.1:0'":              "provider.main.url is required",
		"[provider.acme]\nkind = 'custom'\nurl = 'https://acme.test'":                "give it one or more of proxy_listen",
		"store = 'redis://127.0.0.1'\n" + proxiedStripe + "webhook_secrets = ['wh']": "is Redis",

		proxiedStripe + "url = 'http://api.example.com'":                         "url must start with https://",
		proxiedStripe + "proxy_tls = true":                                       "proxy_tls takes {",
		proxiedStripe + "proxy_tls = { cert = 'a', key = 'b' }":                  "proxy_tls.cert names a file that cannot be read",
		proxiedStripe + "proxy_ttl = '1h'":                                       "proxy_ttl is shorter than the provider's window",
		proxiedStripe + "trusted_proxies = ['app']":                              "trusted_proxies must list addresses",
		proxiedCustom + "key_header = 'Key'":                                     "key_window must say how long",
		proxiedCustom + "key_window = '1d'":                                      "key_window needs key_header or key_field",
		proxiedCustom + "key_header = 'Key'\nkey_field = 'k'\nkey_window = '1d'": "key_field is a second place",
		proxiedCustom + "key_header = 'A B'\nkey_window = '1d'":                  "key_header must be the name of a header",
		proxiedCustom + "key_length = 20":                                        "key_length must be at least 32",
		proxiedCustom + "key_length = '40'":                                      "key_length takes a whole number",
		proxiedCustom + "moves_no_money = ['POST /customers']":                   "not a path that starts with a slash",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestTheProxysDocsLoadAndItsSettingsAreListed(t *testing.T) {
	doc := readDoc(t, "proxy.md")
	for _, example := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(doc, -1) {
		withoutFiles, _, _ := strings.Cut(example[1], "proxy_tls")
		_, err := load(t, withoutFiles)
		assert.NoError(t, err)
	}
	for _, setting := range proxySettings {
		assert.Contains(t, readDoc(t, "configuration.md"), "`"+setting+"`")
	}
}
