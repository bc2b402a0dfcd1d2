package idemadyen_test

import (
	"errors"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
)

func settings() idemadyen.Config {
	return idemadyen.Config{URL: "https://adyen.test", APIKey: "key", MerchantAccount: "Shop", WebhookSecrets: []string{vectorKey}}
}

func prepare(t *testing.T, edit func(*provider.Operation)) (provider.Request, error) {
	adapter, err := idemadyen.New(settings())
	require.NoError(t, err)
	op := &provider.Operation{Kind: provider.Charge, Reference: "own", Money: provider.Money{Amount: 1200, Currency: "EUR"}}
	op.Payment = provider.Payment{Reference: "paid", ProviderID: "P/1", Authorized: true, Terms: provider.Terms{Instrument: "card", Customer: "buyer-1", ReturnURL: "app://"}}
	edit(op)
	return adapter.Prepare(op)
}

func wrongField(err error) string {
	if wrong, ok := errors.AsType[*provider.InputError](err); ok {
		return wrong.Field
	}
	return ""
}

func TestRequests(t *testing.T) {
	const (
		order  = `"merchantAccount":"Shop","reference":"own","amount":{"currency":"EUR","value":1200}`
		charge = order + `,"returnUrl":"app://"`
		stored = charge + `,"shopperReference":"buyer-1","shopperInteraction":"ContAuth"`
		card   = stored + `,"paymentMethod":{"type":"scheme","storedPaymentMethodId":"card"}`
		now    = `,"captureDelayHours":0`
		onFile = `,"recurringProcessingModel":"CardOnFile"`
		splits = `,"splits":[{"type":"BalanceAccount","account":"BA1","amount":{"currency":"EUR","value":1200},"reference":"paid"}]`
	)
	type op = provider.Operation
	for name, c := range map[string]struct {
		edit         func(*op)
		path, fields string
	}{
		"stored card": {func(*op) {}, "/payments", card + onFile + now},
		"manual":      {func(o *op) { o.Payment.Manual = true }, "/payments", card + onFile + `,"additionalData":{"manualCapture":"true"}`},
		"off session": {func(o *op) { o.Payment.OffSession = true }, "/payments", card + now + `,"recurringProcessingModel":"UnscheduledCardOnFile"`},
		"beneficiary": {func(o *op) { o.Payment.Beneficiary = "BA1" }, "/payments", card + onFile + now + splits},
		"subscription by debit": {
			func(o *op) {
				o.Payment.Options = []byte(`{"recurringProcessingModel":"Subscription","paymentMethod":{"type":"ach"}}`)
			},
			"/payments", stored + now + `,"recurringProcessingModel":"Subscription","paymentMethod":{"type":"ach","storedPaymentMethodId":"card"}`,
		},
		"checkout": {
			func(o *op) {
				o.Payment.Terms = provider.Terms{ReturnURL: "app://", Options: []byte(`{"paymentMethod":{"type":"ideal"},"countryCode":"NL"}`)}
			},
			"/payments", charge + now + `,"paymentMethod":{"type":"ideal"},"countryCode":"NL"`,
		},
		"bare details": {
			func(o *op) { o.Kind, o.Extra = provider.Continue, []byte(`{"redirectResult":"X"}`) },
			"/payments/details", `"details":{"redirectResult":"X"}`,
		},
		"wrapped details": {
			func(o *op) {
				o.Kind, o.Extra = provider.Continue, []byte(`{"details":{"threeDSResult":"X"},"paymentData":"D","threeDSAuthenticationOnly":true}`)
			},
			"/payments/details", `"details":{"threeDSResult":"X"},"paymentData":"D"`,
		},
		"capture": {func(o *op) { o.Kind, o.Payment.Beneficiary = provider.Capture, "BA1" }, "/payments/P%2F1/captures", order + splits},
		"refund": {
			func(o *op) { o.Kind, o.Extra = provider.Refund, []byte(`{"merchantRefundReason":"RETURN"}`) },
			"/payments/P%2F1/refunds", order + `,"merchantRefundReason":"RETURN"`,
		},
		"refund from the beneficiary": {func(o *op) { o.Kind, o.Payment.Beneficiary = provider.Refund, "BA1" }, "/payments/P%2F1/refunds", order + splits},
		"refund with splits of its own": {
			func(o *op) {
				o.Kind, o.Payment.Beneficiary = provider.Refund, "BA1"
				o.Extra = []byte(`{"splits":[{"type":"Commission","amount":{"value":1200}}]}`)
			},
			"/payments/P%2F1/refunds", order + `,"splits":[{"type":"Commission","amount":{"value":1200}}]`,
		},
		"cancel":              {func(o *op) { o.Kind = provider.Cancel }, "/payments/P%2F1/cancels", `"merchantAccount":"Shop","reference":"own"`},
		"cancel by reference": {func(o *op) { o.Kind, o.Payment.ProviderID = provider.Cancel, "" }, "/cancels", `"merchantAccount":"Shop","paymentReference":"paid"`},
	} {
		request, err := prepare(t, c.edit)
		require.NoError(t, err, name)
		assert.Equal(t, "https://adyen.test/v72"+c.path, request.URL, name)
		assert.JSONEq(t, "{"+c.fields+"}", request.Body, name)
	}
}

func TestCurrencyUnits(t *testing.T) {
	for currency, value := range map[string]string{"JPY": "1200", "KWD": "1200", "CLP": "120000", "ISK": "120000", "CVE": "12", "IDR": "12"} {
		request, err := prepare(t, func(o *provider.Operation) { o.Currency = currency })
		require.NoError(t, err)
		assert.Contains(t, request.Body, `"amount":{"currency":"`+currency+`","value":`+value+`}`)
	}
}

func TestWhatAdyenCannotDoIsRefused(t *testing.T) {
	type op = provider.Operation
	for field, edit := range map[string]func(*op){
		"amount":         func(o *op) { o.Money = provider.Money{Amount: 1250, Currency: "IDR"} },
		"instrument":     func(o *op) { o.Payment.Instrument = "" },
		"customer":       func(o *op) { o.Payment.Customer = "" },
		"return_url":     func(o *op) { o.Payment.ReturnURL = "" },
		"off_session":    func(o *op) { o.Payment.Instrument, o.Payment.OffSession = "", true },
		"provider_id":    func(o *op) { o.Kind, o.Payment.ProviderID = provider.Refund, "" },
		"options.amount": func(o *op) { o.Kind, o.Extra = provider.Refund, []byte(`{"amount":1}`) },
	} {
		_, err := prepare(t, edit)
		assert.Equal(t, field, wrongField(err))
	}
	for _, options := range []string{
		`{"reference":"x"}`, `{"MerchantAccount":"x"}`, `{"captureDelayHours":2}`, `{"order":{}}`, `{"dccQuote":{}}`,
		`{"additionalData":{"manualCapture":"false"}}`, `{"AdditionalData":{"ManualCapture":"true"}}`,
		`{"additionalData":{"allowPartialAuth":"true"}}`, `{"additionalData":{"autoRescue":"true"}}`,
		`{"authenticationData":{"authenticationOnly":true}}`, `{"paymentMethod":{"storedPaymentMethodId":"x"}}`, `{"paymentMethod":{"cvc":"737"}}`,
	} {
		for _, manual := range []bool{false, true} {
			_, err := prepare(t, func(o *op) { o.Payment.Options, o.Payment.Manual = []byte(options), manual })
			assert.Contains(t, wrongField(err), "options.", options)
		}
	}
}

func TestSettings(t *testing.T) {
	for _, c := range []struct {
		field string
		edit  func(*idemadyen.Config)
	}{
		{"url", func(c *idemadyen.Config) { c.URL = "" }},
		{"url", func(c *idemadyen.Config) { c.URL += "/v71" }},
		{"api_key", func(c *idemadyen.Config) { c.APIKey += "\n" }},
		{"merchant_account", func(c *idemadyen.Config) { c.MerchantAccount = "" }},
		{"webhook_secrets", func(c *idemadyen.Config) { c.WebhookSecrets = nil }},
		{"webhook_secrets", func(c *idemadyen.Config) { c.WebhookSecrets = []string{vectorKey, "whsec_1"} }},
	} {
		config := settings()
		c.edit(&config)
		_, adapterErr := idemadyen.New(config)
		_, receiverErr := idemadyen.NewReceiver(config)
		assert.Equal(t, c.field, wrongField(errors.Join(adapterErr, receiverErr)))
	}

	const live = "https://1-checkout-checkout-live.adyenpayments.com"
	for _, url := range []string{live, live + "/checkout/", live + "/checkout/v72"} {
		config := settings()
		config.URL = url
		adapter, err := idemadyen.New(config)
		require.NoError(t, err)
		assert.Equal(t, "Shop at "+live+"/checkout/v72", adapter.Describe().Account)
	}
}

func TestReplies(t *testing.T) {
	const post, challenge = `{"type":"redirect","method":"POST","url":"https://bank.test"}`, `{"type":"threeDS2","token":"T"}`
	asks := func(action string) provider.News {
		return provider.News{State: provider.StateRequiresAction, Action: &provider.Action{Type: "client", Data: []byte(action)}}
	}
	const voucher = `{"type":"voucher","expiresAt":"2027-02-01T00:00:00"}`
	paysOffline := asks(voucher)
	paysOffline.Offline = true
	paysOffline.Expires = time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	for body, want := range map[string]provider.News{
		`{"resultCode":"PresentToShopper","action":` + voucher + `}`:   paysOffline,
		`{"resultCode":"RedirectShopper","action":` + post + `}`:       asks(post),
		`{"resultCode":"ChallengeShopper","action":` + challenge + `}`: asks(challenge),
		`{"resultCode":"Received","pspReference":"P"}`:                 {State: provider.StatePending, PaymentID: "P"},
		`{"resultCode":"Cancelled","merchantReference":"paid"}`:        {State: provider.StateFailed, Failure: &provider.Failure{Code: "Cancelled"}},
		`{"resultCode":"PartiallyAuthorised","pspReference":"P"}`:      {},
	} {
		config := settings()
		config.Base = sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "key", r.Header.Get("X-API-Key"))
			_, _ = io.WriteString(w, body)
		}))
		adapter, err := idemadyen.New(config)
		require.NoError(t, err)
		op := &provider.Operation{Kind: provider.Continue, Extra: []byte(`{"threeDSResult":"X"}`), Payment: provider.Payment{Reference: "paid", ProviderID: "P"}}
		request, err := adapter.Prepare(op)
		require.NoError(t, err)
		ctx, _ := provider.Begin(downstream.NewContext(t.Context(), &downstream.Run{Origin: "order"}), "continue-1")
		news, err := adapter.Send(ctx, op, request)
		require.NoError(t, err, body)
		if want.State == "" {
			assert.Empty(t, news, body)
			continue
		}
		want.Subject, want.PaymentReference = provider.OfPayment, "paid"
		assert.Equal(t, []provider.News{want}, news, body)
	}
}
