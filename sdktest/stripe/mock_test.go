//go:build unix

package stripe

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-mock/embedded"
	mock "github.com/stripe/stripe-mock/server"
	"github.com/stripe/stripe-mock/spec"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// loadSpec reads the OpenAPI specification that stripe-mock carries.
var loadSpec = sync.OnceValues(func() (*spec.Spec, error) { return mock.LoadSpec(embedded.OpenAPISpec, "") })

// validator passes requests to stripe-mock, which checks them against the specification.
type validator struct {
	url string

	mu        sync.Mutex
	endpoints []string
	refusals  []string
}

func startValidator(t *testing.T) *validator {
	specification, err := loadSpec()
	require.NoError(t, err)
	fixtures, err := mock.LoadFixtures(embedded.OpenAPIFixtures, "")
	require.NoError(t, err)
	stub, err := mock.NewStubServer(fixtures, specification, false, false)
	require.NoError(t, err)

	v := &validator{}
	v.url = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		stub.HandleRequest(reply, r)
		v.mu.Lock()
		defer v.mu.Unlock()
		v.endpoints = append(v.endpoints, r.Method+" "+r.URL.Path)
		if reply.Code != http.StatusOK {
			v.refusals = append(v.refusals, fmt.Sprint(r.Method, " ", r.URL, ": ", reply.Body))
		}
		w.WriteHeader(reply.Code)
		// A mock's list never changes, so it must not promise another page.
		_, _ = w.Write(bytes.ReplaceAll(reply.Body.Bytes(), []byte(`"has_more":true`), []byte(`"has_more":false`)))
	}))
	return v
}

func TestTheAdaptersRequestsFitTheSpecification(t *testing.T) {
	v := startValidator(t)
	adapter, err := idemstripe.New(idemstripe.Config{URL: v.url, APIKey: "sk_test_123"})
	require.NoError(t, err)
	complete := func(op provider.Operation) *provider.Operation {
		op.Money = provider.Money{Amount: 1000, Currency: "USD"}
		op.Reference = "ref"
		op.Payment.Reference = "ref"
		op.Began = time.Now().Add(-time.Hour)
		return &op
	}
	send := func(op provider.Operation) {
		request, err := adapter.Prepare(complete(op))
		require.NoError(t, err)
		ctx, _ := provider.Begin(downstream.NewContext(t.Context(), &downstream.Run{Origin: "order", FirstSeen: time.Now()}), "call")
		_, err = adapter.Send(ctx, complete(op), request)
		assert.NoError(t, err, request.URL)
	}

	const back = "https://shop.test/back"
	for _, terms := range []provider.Terms{
		{},
		{Instrument: "pm_1"},
		{Instrument: "pm_1", Customer: "cus_1", OffSession: true, Beneficiary: "acct_1"},
		{Instrument: "pm_1", Manual: true, MultipleCaptures: true, ReturnURL: back, ConnectedAccount: "acct_1"},
		{Hosted: true, ReturnURL: back},
		{Hosted: true, ReturnURL: back, Manual: true, MultipleCaptures: true, Customer: "cus_1", Beneficiary: "acct_1"},
		{Hosted: true, ReturnURL: back, Options: []byte(`{"line_items":[{"quantity":2,"price_data":{"unit_amount":500,"product_data":{"name":"Mug"}}}]}`)},
	} {
		send(provider.Operation{Kind: provider.Charge, Payment: provider.Payment{Terms: terms}})
	}
	intent := provider.Payment{ProviderID: "pi_1", Terms: provider.Terms{Beneficiary: "acct_1", MultipleCaptures: true}}
	inPart := provider.Payment{ProviderID: "pi_1", Captured: 300}
	session := provider.Payment{ProviderID: "cs_1"}
	seller := provider.Payment{Terms: provider.Terms{Beneficiary: "acct_1"}}
	for _, op := range []provider.Operation{
		{Kind: provider.Capture, Payment: intent}, {Kind: provider.Capture, Payment: intent, Partial: true}, {Kind: provider.Capture, Payment: inPart},
		{Kind: provider.Cancel, Payment: intent}, {Kind: provider.Cancel, Payment: inPart}, {Kind: provider.Cancel, Payment: session},
		{Kind: provider.Refund, Payment: intent}, {Kind: provider.Payout, Payment: seller},
	} {
		send(op)
	}

	for _, op := range []provider.Operation{
		{Kind: provider.Charge}, {Kind: provider.Charge, Payment: provider.Payment{Terms: provider.Terms{Hosted: true}}},
		{Kind: provider.Adopt, Payment: intent}, {Kind: provider.Charge, Payment: session}, {Kind: provider.Charge, Payment: provider.Payment{ProviderID: "ch_1"}},
		{Kind: provider.Refund, Payment: intent}, {Kind: provider.Refund, ProviderID: "re_1"},
		{Kind: provider.Payout, Payment: seller}, {Kind: provider.Payout, ProviderID: "tr_1"},
	} {
		_, err := adapter.Lookup(t.Context(), complete(op))
		assert.NoError(t, err, "%+v", op)
	}
	for _, err := range adapter.List(t.Context(), time.Now().Add(-time.Hour), time.Now()) {
		assert.NoError(t, err)
	}

	assert.Empty(t, v.refusals)
	assert.Subset(t, v.endpoints, []string{
		"GET /v1/payment_intents", "GET /v1/payment_intents/search", "GET /v1/checkout/sessions", "GET /v1/checkout/sessions/cs_1",
		"GET /v1/disputes", "GET /v1/transfers", "POST /v1/checkout/sessions/cs_1/expire", "POST /v1/transfers",
	})

	send(provider.Operation{Kind: provider.Payout, Payment: seller, Extra: []byte(`{"transfer_gruop":"a"}`)})
	assert.Len(t, v.refusals, 1, "stripe-mock refuses a field that the specification lacks")
}

func TestEveryStatusOfTheSpecificationIsRead(t *testing.T) {
	specification, err := loadSpec()
	require.NoError(t, err)
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{stripesim.DefaultWebhookSecret}})
	require.NoError(t, err)
	statusesOf := func(object string) (statuses []string) {
		for _, status := range specification.Components.Schemas[object].Properties["status"].Enum {
			statuses = append(statuses, fmt.Sprint(status))
		}
		require.NotEmpty(t, statuses, object)
		return statuses
	}
	// These withhold no money, unless a prevented dispute's balance transactions say so.
	silent := []string{"prevented", "warning_closed", "warning_needs_response", "warning_under_review"}

	for object, statuses := range map[string][]string{
		"payment_intent": statusesOf("payment_intent"), "checkout.session": statusesOf("checkout.session"), "dispute": statusesOf("dispute"),
		// The specification gives these only in a description.
		"refund": {"pending", "requires_action", "succeeded", "failed", "canceled"},
	} {
		for _, status := range append(statuses, "novel") {
			body := fmt.Sprintf(`{"data":{"object":{"id":"x","object":%q,"status":%q,"mode":"payment"}}}`, object, status)
			reading, err := receiver.Read(t.Context(), provider.Notice{Type: object + ".updated", Data: []byte(body)})
			require.NoError(t, err)
			assert.Equal(t, status == "novel" || slices.Contains(silent, status), reading.News == nil, "%s %s", object, status)
		}
	}
}

func TestTheListOfErrorCodesCoversTheSpecification(t *testing.T) {
	// Only the specification for SDKs names the codes.
	specification, err := mock.LoadSpec(embedded.BetaOpenAPISpec, "")
	require.NoError(t, err)
	list, err := os.ReadFile("provider/idemstripe/testdata/error-codes.txt")
	require.NoError(t, err)
	codes := specification.Components.Schemas["api_errors"].Properties["code"].Enum
	require.NotEmpty(t, codes)
	assert.Subset(t, strings.Split(string(list), "\n"), codes)
}
