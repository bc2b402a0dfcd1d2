package idemflutterwave_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemflutterwave"
)

const email = "buyer@example.com"

func field(t *testing.T, err error) string {
	t.Helper()
	var bad *provider.InputError
	require.ErrorAs(t, err, &bad)
	return bad.Field
}

func TestSettings(t *testing.T) {
	for want, config := range map[string]idemflutterwave.Config{
		"url":             {URL: "https://flutterwave.test", APIKey: "k", WebhookSecrets: []string{"s"}},
		"api_key":         {WebhookSecrets: []string{"s"}},
		"webhook_secrets": {APIKey: "k", WebhookSecrets: []string{"s", ""}},
	} {
		_, err := idemflutterwave.NewReceiver(config)
		assert.Equal(t, want, field(t, err))
	}
	adapter, err := idemflutterwave.New(idemflutterwave.Config{APIKey: "k", Account: "main"})
	require.NoError(t, err)
	assert.Equal(t, "main at https://api.flutterwave.com/v3", adapter.Describe().Account)
}

func prepare(t *testing.T, op *provider.Operation) (provider.Request, error) {
	t.Helper()
	adapter, err := idemflutterwave.New(idemflutterwave.Config{URL: api, APIKey: "k"})
	require.NoError(t, err)
	return adapter.Prepare(op)
}

func charging(amount int64, currency string, terms provider.Terms) *provider.Operation {
	terms.Money = provider.Money{Amount: amount, Currency: currency}
	return &provider.Operation{Kind: provider.Charge, Reference: "ref", Money: terms.Money, Payment: provider.Payment{Terms: terms}}
}

func following(kind provider.OperationKind, handles map[string]string, extra string) *provider.Operation {
	return &provider.Operation{
		Kind: kind, Reference: "ref", Money: provider.Money{Amount: 150_50, Currency: "NGN"}, Extra: json.RawMessage(extra),
		Payment: provider.Payment{Terms: provider.Terms{Manual: true}, ProviderID: "7", Handles: handles},
	}
}

func sellersRefund(options string) *provider.Operation {
	op := following(provider.Refund, nil, options)
	op.Payment.Beneficiary = "RS_1"
	return op
}

func TestRequests(t *testing.T) {
	card, charged := provider.Terms{Instrument: "tok", Customer: email, ReturnURL: "app://"}, map[string]string{"flw_ref": "A/B"}
	token := func(money, country string) provider.Request {
		return provider.Request{
			URL:  api + "/tokenized-charges",
			Body: `{"tx_ref":"ref",` + money + `,"token":"tok","email":"buyer@example.com","country":"` + country + `","narration":"Payment","redirect_url":"app://"}`,
		}
	}
	for name, test := range map[string]struct {
		op   *provider.Operation
		want provider.Request
	}{
		"two decimals":   {charging(1050, "NGN", card), token(`"amount":10.50,"currency":"NGN"`, "NG")},
		"no decimals":    {charging(1050, "UGX", card), token(`"amount":1050,"currency":"UGX"`, "UG")},
		"three decimals": {charging(1050, "TND", card), token(`"amount":1.050,"currency":"TND"`, "NG")},
		"largest":        {charging(provider.MaxAmount, "USD", card), token(`"amount":90071992547409.91,"currency":"USD"`, "NG")},
		"all terms": {
			charging(500, "KES", provider.Terms{
				Instrument: "tok", Customer: email, Manual: true, OffSession: true, Beneficiary: "RS_1", ReturnURL: "https://shop.test/back",
				Options: json.RawMessage(`{"country":"KE","narration":"Tea"}`),
			}),
			provider.Request{URL: api + "/tokenized-charges", Body: `{"amount":5.00,"country":"KE","currency":"KES","do_3ds":false,"email":"buyer@example.com",` +
				`"narration":"Tea","preauthorize":true,"redirect_url":"https://shop.test/back","subaccounts":[{"id":"RS_1"}],"token":"tok","tx_ref":"ref"}`},
		},
		"hosted": {
			charging(500, "GHS", provider.Terms{Customer: email, ReturnURL: "https://shop.test/back", Options: json.RawMessage(`{"customer":{"name":"Ama"}}`)}),
			provider.Request{
				URL: api + "/payments", Inert: true,
				Body: `{"amount":5.00,"currency":"GHS","customer":{"email":"buyer@example.com","name":"Ama"},"redirect_url":"https://shop.test/back","tx_ref":"ref"}`,
			},
		},
		"continue": {following(provider.Continue, charged, `{"status":"successful"}`), provider.Request{}},
		"capture":  {following(provider.Capture, charged, ""), provider.Request{URL: api + "/charges/A%2FB/capture", Body: `{"amount":150.50}`, Kind: provider.Transition}},
		"void":     {following(provider.Cancel, charged, ""), provider.Request{URL: api + "/charges/A%2FB/void", Body: `{}`, Kind: provider.Transition}},
		"disable": {
			following(provider.Cancel, map[string]string{"flw_ref": "A/B", "link": "https://pay.test/1"}, ""),
			provider.Request{URL: api + "/payments/link/disable", Body: `{"link":"https://pay.test/1"}`, Kind: provider.Transition},
		},
		"close": {
			following(provider.Close, map[string]string{"link": "https://pay.test/1"}, ""),
			provider.Request{URL: api + "/payments/link/disable", Body: `{"link":"https://pay.test/1"}`, Kind: provider.Transition},
		},
		"nothing to close": {following(provider.Close, charged, ""), provider.Request{}},
		"a refund that the platform pays": {
			sellersRefund(`{"platform_pays":true}`), provider.Request{URL: api + "/transactions/7/refund", Body: `{"amount":150.50,"comments":"ref"}`},
		},
		"refund": {
			following(provider.Refund, charged, `{"callbackurl":"https://shop.test/r"}`),
			provider.Request{URL: api + "/transactions/7/refund", Body: `{"amount":150.50,"callbackurl":"https://shop.test/r","comments":"ref"}`},
		},
	} {
		got, err := prepare(t, test.op)
		require.NoError(t, err, name)
		assert.Equal(t, test.want, got, name)
	}
}

func TestRefusedRequests(t *testing.T) {
	terms := func(terms provider.Terms) *provider.Operation { return charging(500, "NGN", terms) }
	options := func(text string) *provider.Operation {
		return terms(provider.Terms{Instrument: "tok", Customer: email, ReturnURL: "app://", Options: json.RawMessage(text)})
	}
	for _, test := range []struct {
		field string
		op    *provider.Operation
	}{
		{"customer", terms(provider.Terms{Instrument: "tok"})},
		{"customer", terms(provider.Terms{Instrument: "tok", Customer: "cus_1"})},
		{"return_url", terms(provider.Terms{Customer: email})},
		{"instrument", terms(provider.Terms{Customer: email, Manual: true})},
		{"instrument", terms(provider.Terms{Customer: email, OffSession: true})},
		{"options.tx_ref", options(`{"tx_ref":"x"}`)},
		{"options.Currency", options(`{"Currency":"USD"}`)},
		{"options.preauthorize", options(`{"preauthorize":true}`)},
		{"options.payment_plan", options(`{"payment_plan":1}`)},
		{"options.subaccounts", options(`{"subaccounts":[{"id":"RS_2"}]}`)},
		{"options.comments", following(provider.Refund, nil, `{"comments":"x"}`)},
		{"options.platform_pays", sellersRefund("")},
		{"options.platform_pays", sellersRefund(`{"platform_pays":false}`)},
		{"options.id", following(provider.Refund, nil, `{"id":8}`)},
		{"provider_id", following(provider.Capture, nil, "")},
		{"provider_id", following(provider.Cancel, nil, "")},
	} {
		_, err := prepare(t, test.op)
		assert.Equal(t, test.field, field(t, err))
	}
}
