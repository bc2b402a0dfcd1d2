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

func prepareCharge(t *testing.T, terms provider.Terms) (url.Values, error) {
	adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test"})
	require.NoError(t, err)
	terms.Money = provider.Money{Amount: 1000, Currency: "USD"}
	request, err := adapter.Prepare(&provider.Operation{Kind: provider.Charge, Money: terms.Money, Payment: provider.Payment{Terms: terms}})
	if err != nil {
		return nil, err
	}
	return url.ParseQuery(request.Body)
}

func TestOptionsCannotChangeWhatASessionTakes(t *testing.T) {
	lines := func(items string) string { return `{"line_items":[` + items + `]}` }
	for options, field := range map[string]string{
		`{"after_expiration":{"recovery":{"enabled":true}}}`:  "options.after_expiration",
		`{"allow_promotion_codes":true}`:                      "options.allow_promotion_codes",
		`{"mode":"subscription"}`:                             "options.mode",
		`{"payment_intent_data":{"capture_method":"manual"}}`: "options.payment_intent_data[capture_method]",

		lines(`{"price":"price_1"}`):                                                        "options.line_items[0][price]",
		lines(`{"price_data":{"unit_amount":999}}`):                                         "options.line_items",
		lines(`{"price_data":{"unit_amount":1000},"quantity":2}`):                           "options.line_items",
		lines(`{"price_data":{"unit_amount":4611686018427388154},"quantity":4}`):            "options.line_items",
		lines(`{"price_data":{"unit_amount":1000,"currency":"eur"}}`):                       "options.line_items[0][price_data][currency]",
		lines(`{"price_data":{"unit_amount":1000},"adjustable_quantity":{"enabled":true}}`): "options.line_items[0][adjustable_quantity]",
		lines(`{"price_data":{"unit_amount":1000}},{"price_data":{"unit_amount":-5}}`):      "options.line_items[1]",
		lines(`{"price_data":{"unit_amount":1000}},{},{"price_data":{"unit_amount":5}}`):    "options.line_items",
	} {
		_, err := prepareCharge(t, provider.Terms{Hosted: true, ReturnURL: "https://shop.test/", Options: []byte(options)})
		var refusal *provider.InputError
		require.ErrorAs(t, err, &refusal, options)
		assert.Equal(t, field, refusal.Field, options)
	}

	options := lines(`{"price_data":{"unit_amount":300},"quantity":3},{"price_data":{"unit_amount":100}}`)
	form, err := prepareCharge(t, provider.Terms{Hosted: true, ReturnURL: "https://shop.test/", Options: []byte(options)})
	require.NoError(t, err)
	assert.Equal(t, []string{"usd", "1"}, []string{form.Get("line_items[1][price_data][currency]"), form.Get("line_items[1][quantity]")})
}

func TestTheChargeIsExpandedAfterWhatTheOptionsExpand(t *testing.T) {
	form, err := prepareCharge(t, provider.Terms{Instrument: "pm_1", MultipleCaptures: true, Options: []byte(`{"expand":["customer"]}`)})
	require.NoError(t, err)
	assert.Equal(t, []string{"customer", "latest_charge"}, []string{form.Get("expand[0]"), form.Get("expand[1]")})
}

func TestAConnectedAccountMustLookLikeOne(t *testing.T) {
	for _, account := range []string{"seller-7", "acct_", "acct_1\r\nStripe-Version: 2020-08-27", "acct_1\n"} {
		_, err := prepareCharge(t, provider.Terms{ConnectedAccount: account})
		assert.ErrorContains(t, err, "connected_account must be", account)
	}
}
