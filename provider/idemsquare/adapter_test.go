package idemsquare_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemsquare"
	"github.com/idem/idem/test/subjects"
)

const reference = "0123456789abcdef0123456789abcdef"

func TestAdapter(t *testing.T) { adaptertest.Run(t, subjects.Square()) }

func adapterOn(t *testing.T, square http.Handler) *idemsquare.Adapter {
	adapter, err := idemsquare.New(idemsquare.Config{URL: "https://square.test", APIKey: "token", LocationID: squaresim.OtherLocation, Base: sim.Transport(square)})
	require.NoError(t, err)
	return adapter
}

// operation is for ten dollars, on a payment that is authorized.
func operation(kind provider.OperationKind, edits ...func(*provider.Operation)) *provider.Operation {
	money := adaptertest.USD(1000)
	op := &provider.Operation{Kind: kind, Reference: reference, Money: money, Began: time.Now(), Payment: provider.Payment{
		Terms: provider.Terms{Money: money, Instrument: "cnon:1"}, Reference: reference, ProviderID: "P/1", Authorized: true,
	}}
	for _, edit := range edits {
		edit(op)
	}
	return op
}

func withOptions(text string) func(*provider.Operation) {
	return func(op *provider.Operation) {
		op.Payment.Options, op.Extra = json.RawMessage(text), json.RawMessage(text)
	}
}

func unnamed(op *provider.Operation) { op.Payment.ProviderID = "" }

func assertField(t *testing.T, field string, err error) {
	t.Helper()
	var input *provider.InputError
	require.ErrorAs(t, err, &input, field)
	assert.Equal(t, field, input.Field)
}

func TestRequests(t *testing.T) {
	const charge = `{"source_id":"cnon:1","amount_money":{"amount":1000,"currency":"%s"},"autocomplete":true,"reference_id":"REF","location_id":"LOTHER","customer_details":{"customer_initiated":true}}`
	in := func(currency string) *provider.Operation {
		return operation(provider.Charge, func(op *provider.Operation) { op.Currency = currency })
	}
	for _, test := range []struct {
		op         *provider.Operation
		kind       provider.CallKind
		path, body string
	}{
		{in("USD"), provider.Keyed, "payments", fmt.Sprintf(charge, "USD")},
		{in("JPY"), provider.Keyed, "payments", fmt.Sprintf(charge, "JPY")},
		{in("KWD"), provider.Keyed, "payments", fmt.Sprintf(charge, "KWD")},
		{
			operation(provider.Charge, withOptions(`{"verification_token":"verf:1","customer_details":{"seller_keyed_in":true}}`), func(op *provider.Operation) {
				op.Payment.Instrument, op.Payment.Customer, op.Payment.Manual, op.Payment.OffSession = "ccof:1", "C1", true, true
			}), provider.Keyed, "payments",
			`{"amount_money":{"amount":1000,"currency":"USD"},"autocomplete":false,"customer_details":{"customer_initiated":false,"seller_keyed_in":true},` +
				`"customer_id":"C1","location_id":"LOTHER","reference_id":"REF","source_id":"ccof:1","verification_token":"verf:1"}`,
		},
		{operation(provider.Capture), provider.Transition, "payments/P%2F1/complete", `{}`},
		{operation(provider.Cancel), provider.Transition, "payments/P%2F1/cancel", `{}`},
		{
			operation(provider.Refund, func(op *provider.Operation) { op.Amount = 300 }), provider.Keyed, "refunds",
			`{"payment_id":"P/1","amount_money":{"amount":300,"currency":"USD"},"reason":"REF"}`,
		},
	} {
		request, err := adapterOn(t, nil).Prepare(test.op)
		require.NoError(t, err)
		assert.Equal(t, provider.Request{URL: "https://square.test/v2/" + test.path, Body: strings.ReplaceAll(test.body, "REF", reference), Kind: test.kind}, request)
	}
}

func TestWhatSquareCannotDoIsRefused(t *testing.T) {
	refused := func(field string, kind provider.OperationKind, edit func(*provider.Operation)) {
		_, err := adapterOn(t, nil).Prepare(operation(kind, edit))
		assertField(t, field, err)
	}
	for _, instrument := range []string{"", "CASH", "external"} {
		refused("instrument", provider.Charge, func(op *provider.Operation) { op.Payment.Instrument = instrument })
	}
	refused("customer", provider.Charge, func(op *provider.Operation) { op.Payment.Instrument = squaresim.CardOnFile })
	refused("beneficiary", provider.Charge, func(op *provider.Operation) { op.Payment.Beneficiary = "M2" })
	refused("amount", provider.Capture, func(op *provider.Operation) { op.Amount = 999 })
	refused("provider", provider.Cancel, func(op *provider.Operation) { op.Payment.Authorized = false })
	refused("provider_id", provider.Refund, unnamed)
	for kind, names := range map[provider.OperationKind]string{
		provider.Charge: "idempotency_key source_id amount_money Tip_Money autocomplete delay_action accept_partial_authorization reference_id location_id customer_id",
		provider.Refund: "idempotency_key payment_id amount_money reason unlinked destination_id",
	} {
		for name := range strings.FieldsSeq(names) {
			refused("options."+name, kind, withOptions(`{"`+name+`":1}`))
		}
	}
}

func TestSettings(t *testing.T) {
	for field, config := range map[string]idemsquare.Config{
		"api_key": {}, "url": {URL: "square", APIKey: "token"}, "location_id": {APIKey: "token", LocationID: "L1\n"},
	} {
		_, err := idemsquare.New(config)
		assertField(t, field, err)
	}
	adapter, err := idemsquare.New(idemsquare.Config{APIKey: "token", Account: "shop"})
	require.NoError(t, err)
	assert.Equal(t, "shop at https://connect.squareup.com", adapter.Describe().Account)
}

// summarize writes news in short.
func summarize(news []provider.News) string {
	var lines []string
	for _, n := range news {
		line := fmt.Sprint(n.Subject, " ", n.PaymentID, " ", n.ID, " ", n.State, " ", n.Money.Amount)
		if n.Failure != nil {
			line += " " + n.Failure.Code
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "; ")
}

func TestOnlyADeclineIsNewsAmongErrors(t *testing.T) {
	for _, test := range []struct {
		status     int
		code, want string
	}{
		{402, "CVV_FAILURE", "payment P1 failed 0 CVV_FAILURE; payment P1 canceled 0"},
		{402, "TEMPORARY_ERROR", ""},
		{500, "INTERNAL_SERVER_ERROR", ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			adapter := adapterOn(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				assert.Equal(t, "Bearer token 2026-09-16", r.Header.Get("Authorization")+" "+r.Header.Get("Square-Version"))
				w.WriteHeader(test.status)
				_, _ = fmt.Fprintf(w, `{"errors":[{"category":"PAYMENT_METHOD_ERROR","code":%q}],"payment":{"id":"P1","status":"FAILED"}}`, test.code)
			}))
			op := operation(provider.Charge)
			request, err := adapter.Prepare(op)
			require.NoError(t, err)
			ctx, _ := provider.Begin(downstream.NewContext(t.Context(), &downstream.Run{Origin: "order"}), "charge")
			news, err := adapter.Send(ctx, op, request)
			require.NoError(t, err)
			assert.Equal(t, test.want, summarize(news))
		})
	}
}

func TestALookupByReferenceReadsPastOtherPages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		square, calls := squaresim.New(), 0
		post := func(path, fields string) {
			calls++
			r := httptest.NewRequest(http.MethodPost, path, strings.NewReader(fmt.Sprintf(`{"idempotency_key":"%d","amount_money":{"amount":1000,"currency":"USD"},%s}`, calls, fields)))
			r.Header.Set("Authorization", "Bearer token")
			square.ServeHTTP(httptest.NewRecorder(), r)
		}
		pay := func(source, reference string) {
			post("/v2/payments", fmt.Sprintf(`"location_id":"LOTHER","source_id":%q,"reference_id":%q`, source, reference))
		}
		lookUp := func(op *provider.Operation) string {
			time.Sleep(squaresim.ListLag)
			news, err := adapterOn(t, square).Lookup(t.Context(), op)
			require.NoError(t, err)
			return summarize(news)
		}
		charge := operation(provider.Charge, unnamed)
		for range 150 {
			pay(squaresim.Pays, "")
		}
		assert.Empty(t, lookUp(charge))
		assert.Empty(t, lookUp(operation(provider.Charge)), "an ID that Square does not know")
		assert.Empty(t, lookUp(operation(provider.Charge, unnamed, func(op *provider.Operation) { op.Reference, op.Payment.Reference = "", "" })))

		pay(squaresim.Declines, reference)
		assert.Contains(t, lookUp(charge), "payment pay_151 failed")
		time.Sleep(40 * time.Minute)
		pay(squaresim.Pays, reference)
		assert.Equal(t, "payment pay_152 succeeded 1000", lookUp(charge))

		refund := operation(provider.Refund, func(op *provider.Operation) { op.Payment.ProviderID = "pay_152" })
		post("/v2/refunds", `"payment_id":"pay_1","reason":"`+reference+`"`)
		assert.Empty(t, lookUp(refund))
		post("/v2/refunds", `"payment_id":"pay_152","reason":"`+reference+`"`)
		assert.Equal(t, "refund pay_152 pay_152_refund_1 pending 1000", lookUp(refund))

		require.NoError(t, square.Reverse("pay_2"))
		require.NoError(t, square.Reverse("pay_3"))
		adoption := operation(provider.Adopt, func(op *provider.Operation) { op.Payment.ProviderID = "pay_2" })
		assert.Equal(t, "payment pay_2 succeeded 1000; dispute pay_2 dispute_1 succeeded 1000", lookUp(adoption))
	})
}

// Square announces every card payment as APPROVED first, even one that it completes by itself.
func TestAnApprovalAloneDoesNotEndAnAutomaticPayment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		subject := subjects.Square()
		s := adaptertest.NewFixture(t, &subject, nil)
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge, Times: 100}))
		require.Equal(t, payment.Unknown, s.Pay(subject.Pays).Status)
		s.ApplyWebhook("it", s.Sim.State().Events()[0])
		time.Sleep(2 * time.Minute)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.NotContains(t, s.Events(s.Payment().ID), "payment.authorized")
	})
}
