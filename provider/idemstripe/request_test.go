package idemstripe_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

func TestARefundDebitsTheBeneficiaryUnlessOptionsSayOtherwise(t *testing.T) {
	adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test"})
	require.NoError(t, err)
	for _, c := range []struct{ beneficiary, options, reverses, returnsFee string }{
		{"", "", "", ""},
		{"acct_1", "", "true", ""},
		{"acct_1", `{"reverse_transfer":null}`, "true", ""},
		{"acct_1", `{"refund_application_fee":true}`, "true", "true"},
		{"acct_1", `{"reverse_transfer":false}`, "false", ""},
	} {
		request, err := adapter.Prepare(&provider.Operation{
			Kind: provider.Refund, Money: provider.Money{Amount: 300, Currency: "USD"}, Extra: []byte(c.options),
			Payment: provider.Payment{ProviderID: "pi_1", Terms: provider.Terms{Beneficiary: c.beneficiary}},
		})
		require.NoError(t, err)
		form, err := url.ParseQuery(request.Body)
		require.NoError(t, err)
		assert.Equal(t, []string{c.reverses, c.returnsFee}, []string{form.Get("reverse_transfer"), form.Get("refund_application_fee")}, c)
	}
}

func TestOptionsBecomeBracketedFields(t *testing.T) {
	adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test"})
	require.NoError(t, err)
	prepare := func(options string) (provider.Request, error) {
		return adapter.Prepare(&provider.Operation{
			Kind: provider.Refund, Reference: "ref", Money: provider.Money{Amount: 300, Currency: "USD"}, Extra: []byte(options),
			Payment: provider.Payment{ProviderID: "pi_1"},
		})
	}
	request, err := prepare(`{"expand":["charge"],"metadata":{"note":"a&b=c","count":2,"gone":null}}`)
	require.NoError(t, err)
	form, err := url.ParseQuery(request.Body)
	require.NoError(t, err)
	assert.Equal(t, url.Values{
		"amount": {"300"}, "payment_intent": {"pi_1"}, "metadata[idem_reference]": {"ref"},
		"expand[0]": {"charge"}, "metadata[note]": {"a&b=c"}, "metadata[count]": {"2"}, "metadata[gone]": {""},
	}, form)

	for _, options := range []string{`{"charge":"ch_2"}`, `{"metadata":""}`, `{"metadata":{"idem_reference":"x"}}`, `{"metadata[idem_reference]":"x"}`} {
		_, err := prepare(options)
		assert.IsType(t, &provider.InputError{}, err, options)
	}
}
