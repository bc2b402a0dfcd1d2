package idempaypal_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idempaypal"
)

func fieldOf(err error) string {
	if bad, ok := errors.AsType[*provider.InputError](err); ok {
		return bad.Field
	}
	return ""
}

func TestSettings(t *testing.T) {
	for field, config := range map[string]idempaypal.Config{
		"url":           {URL: "http://api-m.paypal.com", ClientID: "c", ClientSecret: "s"},
		"client_id":     {ClientSecret: "s"},
		"client_secret": {ClientID: "c", ClientSecret: "s\n"},
		"webhook_ids":   {ClientID: "c", ClientSecret: "s"},
	} {
		_, err := idempaypal.NewReceiver(config)
		assert.Equal(t, field, fieldOf(err))
	}
	account := func(id, secret string) string {
		adapter, err := idempaypal.New(idempaypal.Config{ClientID: id, ClientSecret: secret})
		require.NoError(t, err)
		return adapter.Describe().Account
	}
	assert.Equal(t, account("c", "old"), account("c", "new"))
	assert.NotEqual(t, account("c", "old"), account("d", "old"))
}

func prepare(t *testing.T, op provider.Operation) (provider.Request, error) {
	adapter, err := idempaypal.New(idempaypal.Config{ClientID: "c", ClientSecret: "s"})
	require.NoError(t, err)
	if op.Reference = "ref"; op.Currency == "" {
		op.Money = provider.Money{Amount: 1005, Currency: "USD"}
	}
	return adapter.Prepare(&op)
}

func charge(terms provider.Terms) provider.Operation {
	return provider.Operation{Kind: provider.Charge, Payment: provider.Payment{Terms: terms}}
}

func step(kind provider.OperationKind, manual bool, handles map[string]string) provider.Operation {
	return provider.Operation{Kind: kind, Payment: provider.Payment{ProviderID: "O/1", Terms: provider.Terms{Manual: manual}, Handles: handles}}
}

func TestRequests(t *testing.T) {
	const ten = `"amount":{"currency_code":"USD","value":"10.05"}`
	const start = `{"intent":"CAPTURE","purchase_units":[{` + ten + `,"invoice_id":"ref"}],"payment_source":`
	held := map[string]string{"authorization": "A1", "capture": "C1"}
	refund := step(provider.Refund, false, held)
	refund.Extra = []byte(`{"note_to_payer":"Sorry"}`)
	for name, c := range map[string]struct {
		op         provider.Operation
		path, body string
	}{
		"wallet": {charge(provider.Terms{Instrument: "v"}), "checkout/orders", start + `{"paypal":{"vault_id":"v"}}}`},
		"card, off session": {
			charge(provider.Terms{Instrument: "card:v", OffSession: true, Customer: "u"}), "checkout/orders",
			start + `{"card":{"vault_id":"v","attributes":{"customer":{"id":"u"}},
				"stored_credential":{"payment_initiator":"MERCHANT","payment_type":"UNSCHEDULED","usage":"SUBSEQUENT"}}}}`,
		},
		"checkout": {
			charge(provider.Terms{ReturnURL: "https://r"}), "checkout/orders",
			start + `{"paypal":{"experience_context":{"return_url":"https://r","cancel_url":"https://r","user_action":"PAY_NOW"}}}}`,
		},
		"options and a seller": {
			charge(provider.Terms{Manual: true, Beneficiary: "M1", ReturnURL: "https://r", Options: []byte(
				`{"purchase_units":[{"custom_id":"mine"}],"payment_source":{"paypal":{"experience_context":{"cancel_url":"https://c"}}}}`)}),
			"checkout/orders",
			`{"intent":"AUTHORIZE","purchase_units":[{` + ten + `,"invoice_id":"ref","custom_id":"mine","payee":{"merchant_id":"M1"}}],
				"payment_source":{"paypal":{"experience_context":{"return_url":"https://r","cancel_url":"https://c","user_action":"PAY_NOW"}}}}`,
		},
		"continue":        {step(provider.Continue, false, nil), "checkout/orders/O%2F1/capture", `{}`},
		"manual continue": {step(provider.Continue, true, nil), "checkout/orders/O%2F1/authorize", `{}`},
		"capture":         {step(provider.Capture, true, held), "payments/authorizations/A1/capture", `{` + ten + `,"final_capture":true}`},
		"void":            {step(provider.Cancel, true, held), "payments/authorizations/A1/void", `{}`},
		"refund":          {refund, "payments/captures/C1/refund", `{` + ten + `,"invoice_id":"ref","note_to_payer":"Sorry"}`},
	} {
		request, err := prepare(t, c.op)
		require.NoError(t, err, name)
		assert.Equal(t, "https://api-m.paypal.com/v2/"+c.path, request.URL, name)
		assert.JSONEq(t, c.body, request.Body, name)
		assert.Equal(t, c.op.Kind == provider.Charge && c.op.Payment.Instrument == "", request.Inert, name)
	}

	request, err := prepare(t, step(provider.Cancel, false, nil))
	require.NoError(t, err)
	assert.Zero(t, request, "an order is cancelled by never capturing it")

	for currency, value := range map[string]string{"EUR": "1200.00", "JPY": "120000", "HUF": "1200", "TWD": "1200"} {
		request, err := prepare(t, provider.Operation{Kind: provider.Charge, Money: provider.Money{Amount: 120000, Currency: currency}})
		require.NoError(t, err)
		assert.Contains(t, request.Body, `{"currency_code":"`+currency+`","value":"`+value+`"}`)
	}
}

func TestRefusedRequests(t *testing.T) {
	options := func(text string) provider.Operation { return charge(provider.Terms{Options: []byte(text)}) }
	for field, op := range map[string]provider.Operation{
		"amount":      {Kind: provider.Charge, Money: provider.Money{Amount: 1050, Currency: "HUF"}},
		"off_session": charge(provider.Terms{OffSession: true}),
		"instrument":  charge(provider.Terms{Instrument: "card:"}),
		"provider_id": step(provider.Refund, false, nil),
		"status":      step(provider.Cancel, false, map[string]string{"capture": "pending"}),

		"options.intent":                                     options(`{"intent":"AUTHORIZE"}`),
		"options.processing_instruction":                     options(`{"processing_instruction":"ORDER_COMPLETE_ON_PAYMENT_APPROVAL"}`),
		"options.purchase_units.invoice_id":                  options(`{"purchase_units":[{"invoice_id":"x"}]}`),
		"options.purchase_units.payee":                       options(`{"purchase_units":[{"payee":{"merchant_id":"x"}}]}`),
		"options.payment_source.token":                       options(`{"payment_source":{"token":{"id":"x"}}}`),
		"options.payment_source.card":                        options(`{"payment_source":{"paypal":{"vault_id":1},"card":{"stored_credential":{"a":{}}}}}`),
		"options.payment_source.paypal.vault_id":             options(`{"payment_source":{"paypal":{"vault_id":"x"}}}`),
		"options.payment_source.paypal.billing_agreement_id": options(`{"payment_source":{"paypal":{"billing_agreement_id":"x"}}}`),
	} {
		_, err := prepare(t, op)
		assert.Equal(t, field, fieldOf(err))
	}
}
