package config

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const local = "url = 'http://127.0.0.1:9'\n"

func TestATableYieldsWhatItHasSecretsFor(t *testing.T) {
	t.Setenv("IDEM_TEST_KEY", "sk_test")
	config, err := load(t, `prefix = "eu"
key_secret = "0123456789abcdef"
key_windows.stripe = "2h"
send_timeout = "5s"
[provider]
calls       = { kind = "Stripe", url = "http://127.0.0.1:9", api_key = "${IDEM_TEST_KEY}", account = "acct_1" }
hooks       = { kind = "stripe", url = "http://127.0.0.1:9", webhook_secrets = ["whsec_a"] }
adyen       = { kind = "adyen", url = "http://127.0.0.1:9", api_key = "k", merchant_account = "Shop", multiple_captures = true, webhook_secrets = ["00ff"] }
paypal      = { kind = "paypal", url = "http://127.0.0.1:9", client_id = "c", client_secret = "s", webhook_ids = ["W"] }
square      = { kind = "square", url = "http://127.0.0.1:9", api_key = "k", location_id = "L", webhook_secrets = ["s"], webhook_url = "http://127.0.0.1:9/w" }
flutterwave = { kind = "flutterwave", url = "http://127.0.0.1:9/v3", api_key = "k", webhook_secrets = ["s"] }
standard    = { kind = "standard", webhook_secrets = ["whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3"] }`)
	require.NoError(t, err)
	assert.Nil(t, config.Gateway)

	payments := config.Payments
	assert.Equal(t, []string{"adyen", "calls", "flutterwave", "paypal", "square"}, slices.Sorted(maps.Keys(payments.Providers)))
	assert.Equal(t, []string{"adyen", "flutterwave", "hooks", "paypal", "square", "standard"}, slices.Sorted(maps.Keys(config.Inbox.Accounts)))
	for _, kind := range []string{"adyen", "flutterwave", "paypal", "square"} {
		assert.Equal(t, kind, payments.Providers[kind].Describe().Kind)
		assert.Equal(t, kind, config.Inbox.Accounts[kind].Receiver.Kind())
	}
	assert.Equal(t, "acct_1 at http://127.0.0.1:9", payments.Providers["calls"].Describe().Account)
	assert.True(t, payments.Providers["adyen"].Describe().CaptureKeepsRest)
	assert.Equal(t, "eu", payments.Prefix)
	assert.Equal(t, "0123456789abcdef", string(payments.KeySecret))
	assert.Equal(t, 2*time.Hour, payments.Downstream.Providers["stripe"].Window)
	assert.Equal(t, 5*time.Second, payments.SendTimeout)
}

func TestProviderErrorsNameTheLineAndKeepSecrets(t *testing.T) {
	table := func(kind string) string { return "[provider.p]\nkind = '" + kind + "'\n" + local } // three lines
	stripe := table("stripe") + "api_key = 'hunter2'\n"
	for text, want := range map[string]string{
		"": "there is nothing to serve: give --upstream",
		table("adyen") + "multiple_captures = 'yes'": "provider.p.multiple_captures takes true or false",
		table("mollie"):                                                           "toml: provider.p.kind must be one of",
		table("stripe"):                                                           "toml: provider.p would do nothing: give it one or more of api_key, webhook_secrets",
		table("standard"):                                                         "toml: provider.p.url is not a setting of the kind standard",
		stripe + "location_id = 'L'":                                              "toml: provider.p.location_id is not a setting of the kind stripe, which takes api_key,",
		stripe + "secret = 'hunter2'":                                             "toml: provider.p.secret is not a setting",
		stripe + "send_timeout = '1s'":                                            "toml: provider.p.send_timeout is not a setting there: move it above",
		stripe + "account = 7":                                                    "toml: provider.p.account takes text",
		stripe + "raw = 'yes'":                                                    "toml: provider.p.raw takes true or false",
		stripe + "webhook_secrets = [['hunter2']]":                                "toml: provider.p.webhook_secrets takes text",
		stripe + "webhook_secrets = ''":                                           "toml: provider.p.webhook_secrets takes a list",
		stripe + "[provider.P]\nkind = 'stripe'":                                  "toml: provider.p is set twice, also as P",
		table("stripe") + "api_key = 'hunter2 '":                                  "toml: provider.p.api_key has a space at an end",
		table("adyen") + "api_key = 'hunter2'":                                    "toml: provider.p.merchant_account is required",
		table("paypal") + "client_secret = 'hunter2'":                             "toml: provider.p.client_id is required",
		table("paypal") + "cert_ca = 'hunter2'":                                   "toml: provider.p.cert_ca names a file that cannot be read",
		table("square") + "webhook_secrets = ['hunter2']":                         "toml: provider.p.webhook_url is required",
		"[provider.p]\nkind = 'stripe'\nurl = '127.0.0.1:9'\napi_key = 'hunter2'": "toml: provider.p.url must be like",
		"[provider.'a/b']\nkind = 'stripe'\n" + local:                             "toml: provider.a/b needs a name",
		stripe + "[inbox]\ndeliver_to = 'http://127.0.0.1:9'\nsecret = 'hunter2'": "toml: inbox.secret is wrong: a secret is",
		stripe + "[inbox]\ndeliver_to = 'http://127.0.0.1:9'":                     "a secret is required",
		"kind = 'stripe'":                                                         ":1: kind is not a setting there: it belongs under [provider.NAME]",
		"store = 'redis://:hunter2@127.0.0.1:9'\n" + stripe:                       "toml: store is Redis, which keeps only requests",
		"send_timeout = '31s'\n" + stripe:                                         `toml: send_timeout must be from "1s" to "30s"`,
		"api_token = 'hunter2'\nadmin_listen = ':8081'\n" + stripe:                "toml: api_token is shorter than 16 bytes",
		"key_secret = 'hunter2'\n" + stripe:                                       "toml: key_secret is shorter than 16 bytes",
		"api_token = \"hunter2\\n\"\n" + stripe:                                   "toml: api_token has a space at an end, or a line break",
		"admin_token = 'hunter2'\napi_token = 'hunter2'\n" + stripe:               "toml: api_token is the same as admin_token",
	} {
		_, err := load(t, text)
		if assert.ErrorContains(t, err, want, text) {
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}

func TestAWrongHMACSenderIsRefused(t *testing.T) {
	const sender = "[provider.github]\nkind = 'hmac'\nwebhook_secrets = ['s']\n"
	const signed, whole = sender + "signature.header = 'X-Signature'\n", sender + "signature.header = 'X-Signature'\nevent_id.field = 'id'\n"
	for text, want := range map[string]string{
		sender:                                 "provider.github.signature is required",
		sender + "signature = 'X-Signature'":   "signature takes a table in {braces}, with some of: header, prefix, hash, encoding",
		signed:                                 "provider.github.event_id is required",
		signed + "event_id.field = 'data.'":    "event_id.field must be names with dots between them",
		signed + "event_id.header = 'a b'":     "event_id.header is not the name of a header",
		whole + "event_id.header = 'X-Id'":     "event_id takes a header or a field, not both",
		whole + "signature.hash = 'md5'":       "signature.hash must be one of",
		whole + "signature.encoding = 1":       "signature.encoding takes text in quotes",
		whole + "signature.algorithm = 'a'":    "signature.algorithm is not a setting",
		whole + "forward_headers = ['cookie']": "forward_headers must not name a header that holds credentials",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}
