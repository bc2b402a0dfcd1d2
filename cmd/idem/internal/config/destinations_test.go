package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	withStripe  = "[provider.stripe]\nkind = 'stripe'\nwebhook_secrets = ['whsec_x']\n"
	billing     = "[[destination]]\nname = 'billing'\nurl = 'http://127.0.0.1:9'\n"
	withASecret = "secret = 'whsec_c2VjcmV0c2VjcmV0c2VjcmV0'\n"
)

func TestAWrongDestinationIsRefused(t *testing.T) {
	const standard, forwarded = withStripe + billing + withASecret, withStripe + billing + "format = 'provider'\n"
	for text, want := range map[string]string{
		withStripe + billing:                                  "in the 1st [[destination]], secret is wrong: a secret is required",
		withStripe + "[[destination]]\nurl = 'http://a'":      "1st [[destination]], name",
		withStripe + "[[destination]]\nname = 'a b'":          "name must be a name of up to 64",
		withStripe + "[[destination]]\nname = 'a'\nurl = 'a'": "url must be a URL",
		standard + billing + withASecret:                      `in the 2nd [[destination]], name is "billing", which is already`,
		standard + "was = 'billing'":                          `was is "billing", which is already`,
		standard + "types = []":                               "types is empty",
		standard + "types = ['invoice.paid']":                 `types has "invoice.paid", which matches no event`,
		standard + "from = 'adyen'":                           "from must be the NAME of a [provider.NAME] table",
		standard + "format = 'xml'":                           "format must be one of: provider, standard",
		forwarded:                                             "from must be the NAME of a [provider.NAME] table that takes webhooks",
		forwarded + "from = 'stripe'\n" + withASecret:         "takes no secret",
		forwarded + "from = 'stripe'\ntypes = ['payment.*']":  "a type starts with stripe.",
		billing + withASecret:                                 "[[destination]] would get no events",

		standard + "was = 'default'\n[inbox]\ndeliver_to = 'http://127.0.0.1:9'\n" + withASecret: "already the name of inbox.deliver_to",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestOnlyADestinationThatNamesIncidentsGetsThem(t *testing.T) {
	for types, want := range map[string]bool{"": false, "types = ['*']": false, "types = ['*.opened']": false, "types = ['attention.*']": true} {
		config, err := load(t, withStripe+billing+withASecret+types)
		require.NoError(t, err)
		assert.Equal(t, want, config.WantsIncidents(), types)
	}

	gateway := "upstream = 'http://127.0.0.1:9'\ncaller.single = true\n"
	config, err := load(t, gateway+billing+withASecret+"types = ['attention.opened']")
	require.NoError(t, err)
	assert.NotNil(t, config.Payments, "a gateway with no provider still needs a queue for them")
}
