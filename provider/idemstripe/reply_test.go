package idemstripe_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

const (
	intents = "/v1/payment_intents"
	confirm = intents + "/pi_1/confirm"
	capture = intents + "/pi_1/capture"
	cancel  = intents + "/pi_1/cancel"
	refunds = "/v1/refunds"
)

func TestClassifyCall(t *testing.T) {
	classify := func(method, path string) provider.CallKind {
		return idemstripe.Profile().Classify(httptest.NewRequest(method, path, nil))
	}
	for _, path := range []string{intents, confirm, capture, cancel, refunds, "/v1/customers"} {
		assert.Equal(t, provider.Keyed, classify(http.MethodPost, path), path)
	}
	assert.Equal(t, provider.Transition, classify(http.MethodDelete, "/v1/customers/cus_1"))
	assert.Equal(t, provider.Keyless, classify(http.MethodPost, "/oauth/token"))
}

func classifyReply(path string, status int, header http.Header, body string) provider.Verdict {
	return idemstripe.Profile().Sort(&provider.Reply{Request: httptest.NewRequest(http.MethodPost, path, nil), Status: status, Header: header, Body: []byte(body)})
}

func TestClassifyObjects(t *testing.T) {
	for _, c := range []struct {
		path, kind, status string
		want               provider.Outcome
	}{
		{intents, "payment_intent", "succeeded", provider.Succeeded},
		{intents, "payment_intent", "requires_capture", provider.Succeeded},
		{intents, "payment_intent", "requires_payment_method", provider.InProgress},
		{intents, "payment_intent", "requires_confirmation", provider.InProgress},
		{intents, "payment_intent", "requires_action", provider.InProgress},
		{capture, "payment_intent", "processing", provider.InProgress},
		{confirm, "payment_intent", "canceled", provider.Declined},
		{cancel, "payment_intent", "canceled", provider.Succeeded},
		{cancel, "payment_intent", "succeeded", provider.Unknown},
		{intents + "/id_1", "payment_intent", "requires_action", provider.Succeeded},
		{intents, "payment_intent", "novel", provider.Unknown},
		{intents, "payment_intent", "", provider.Unknown},
		{refunds, "refund", "succeeded", provider.Succeeded},
		{refunds, "refund", "pending", provider.InProgress},
		{refunds, "refund", "requires_action", provider.InProgress},
		{refunds, "refund", "failed", provider.Declined},
		{refunds, "refund", "canceled", provider.Declined},
		{refunds + "/re_1/cancel", "refund", "canceled", provider.Succeeded},
		{"/v1/charges", "charge", "failed", provider.Declined},
		{"/v1/payouts", "payout", "pending", provider.InProgress},
		{"/v1/topups", "topup", "pending", provider.InProgress},
		{"/v1/checkout/sessions", "checkout.session", "open", provider.InProgress},
		{"/v1/checkout/sessions/cs_1/expire", "checkout.session", "expired", provider.Succeeded},
		{"/v1/subscriptions", "subscription", "incomplete", provider.InProgress},
		{"/v1/subscriptions", "subscription", "active", provider.Succeeded},
		{"/v1/invoices/in_1/pay", "invoice", "open", provider.InProgress},
		{"/v1/invoices/in_1/pay", "invoice", "paid", provider.Succeeded},
		{"/v1/invoices/in_1/finalize", "invoice", "open", provider.Succeeded},
		{"/v1/customers", "customer", "", provider.Succeeded},
	} {
		body := `{"id":"id_1","object":"` + c.kind + `","status":"` + c.status + `","last_payment_error":null,"metadata":{"status":"failed"}}`
		want := provider.Verdict{Outcome: c.want, Conclusive: c.want == provider.InProgress, Code: c.status}
		assert.Equal(t, want, classifyReply(c.path, http.StatusOK, nil, body), c)
	}

	declined := `{"object":"payment_intent","status":"requires_payment_method","last_payment_error":{"code":"card_declined"}}`
	assert.Equal(t, provider.Verdict{Outcome: provider.Declined, Code: "card_declined"}, classifyReply(confirm, http.StatusOK, nil, declined))
}

func TestClassifyErrors(t *testing.T) {
	const invalid = "invalid_request_error"
	replayed := http.Header{"Idempotent-Replayed": {"true"}}
	advice := func(retry string) http.Header { return http.Header{"Stripe-Should-Retry": {retry}} }
	for _, c := range []struct {
		status            int
		kind, code        string
		header            http.Header
		want              provider.Outcome
		retry, conclusive bool
	}{
		{402, "card_error", "card_declined", nil, provider.Declined, false, false},
		{402, invalid, "novel", nil, provider.Unknown, false, false},
		{402, invalid, "", replayed, provider.Unknown, false, false},
		{402, invalid, "payment_method_provider_decline", nil, provider.Declined, false, false},
		{402, invalid, "balance_insufficient", nil, provider.Rejected, false, false},
		{402, "card_error", "novel", nil, provider.Declined, false, false},
		{402, "card_error", "invoice_payment_intent_requires_action", nil, provider.Unknown, false, false},
		{400, invalid, "novel", nil, provider.Unknown, false, false},
		{400, invalid, "", nil, provider.Rejected, false, false},
		{400, "api_error", "", nil, provider.Unknown, false, false},
		{400, invalid, "card_declined", nil, provider.Rejected, false, false},
		{400, invalid, "validation_error", nil, provider.Rejected, false, false},
		{400, invalid, "terminal_reader_timeout", nil, provider.Unknown, false, false},
		{400, invalid, "token_in_use", nil, provider.DuplicateReference, false, false},
		{403, invalid, "novel", nil, provider.Rejected, false, false},
		{400, invalid, "parameter_missing", nil, provider.Rejected, false, false},
		{400, invalid, "charge_disputed", replayed, provider.Rejected, false, true},
		{400, invalid, "charge_already_refunded", replayed, provider.Rejected, false, true},
		{400, invalid, "token_already_used", nil, provider.DuplicateReference, false, false},
		{400, "idempotency_error", "", nil, provider.Mismatch, false, false},
		{401, invalid, "", nil, provider.Rejected, false, false},
		{403, invalid, "", nil, provider.Rejected, false, false},
		{404, invalid, "resource_missing", nil, provider.Rejected, false, false},
		{409, "idempotency_error", "idempotency_key_in_use", nil, provider.InProgress, true, false},
		{409, "idempotency_error", "", nil, provider.Unknown, true, false},
		{424, invalid, "", nil, provider.Unknown, false, false},
		{429, invalid, "lock_timeout", nil, provider.Rejected, true, false},
		{400, invalid, "", advice("true"), provider.Rejected, true, false},
		{500, "api_error", "", nil, provider.Unknown, true, false},
		{500, "api_error", "", advice("false"), provider.Unknown, false, false},
		{500, "api_error", "", replayed, provider.Unknown, false, false},
		{500, "card_error", "card_declined", nil, provider.Unknown, true, false},
		{302, invalid, "", nil, provider.Unknown, false, false},
	} {
		got := classifyReply(refunds, c.status, c.header, `{"error":{"type":"`+c.kind+`","code":"`+c.code+`"}}`)
		got.Code = ""
		assert.Equal(t, provider.Verdict{Outcome: c.want, Retry: c.retry, Conclusive: c.conclusive}, got, c)
	}
}

func TestAnUnexpectedStateMayBeAnEarlierSuccess(t *testing.T) {
	for call, want := range map[[2]string]provider.Outcome{
		{capture, "succeeded"}:        provider.DuplicateReference,
		{capture, ""}:                 provider.DuplicateReference,
		{capture, "canceled"}:         provider.Rejected,
		{cancel, "canceled"}:          provider.DuplicateReference,
		{cancel, "succeeded"}:         provider.Rejected,
		{confirm, "succeeded"}:        provider.DuplicateReference,
		{confirm, "requires_capture"}: provider.DuplicateReference,
		{confirm, "canceled"}:         provider.Rejected,
		{intents, ""}:                 provider.Rejected,
	} {
		body := `{"error":{"type":"invalid_request_error","code":"payment_intent_unexpected_state","payment_intent":{"status":"` + call[1] + `"}}}`
		assert.Equal(t, provider.Verdict{Outcome: want, Code: "payment_intent_unexpected_state"}, classifyReply(call[0], http.StatusBadRequest, nil, body), call)
	}
}

func TestAnUnreadableReplyIsUnknown(t *testing.T) {
	for _, status := range []int{200, 400, 402, 429, 502} {
		for _, body := range []string{"", "<html>", "null", "{}", `{"object":"refund","status":"succeeded"`, `{"error":{"type":"card_error"}`} {
			assert.Equal(t, provider.Unknown, classifyReply(refunds, status, nil, body).Outcome, "%d %s", status, body)
		}
	}
}

func TestARepeatedNameIsReadAsTheSDKReadsIt(t *testing.T) {
	assert.Equal(t, provider.InProgress, classifyReply(refunds, 200, nil, `{"object":"refund","status":"succeeded","status":"pending"}`).Outcome)
	assert.Equal(t, provider.Declined, classifyReply(intents, 402, nil, `{"error":{"type":"api_error","type":"card_error"}}`).Outcome)
}

func TestOtherObjectsDoNotPassForSucceeded(t *testing.T) {
	for _, body := range []string{
		`{"object":"treasury.inbound_transfer","status":"failed"}`, `{"object":"setup_intent","status":"requires_action"}`,
		`{"object":"subscription","status":"past_due"}`, `{"object":"terminal.reader","status":"online","action":{"status":"in_progress"}}`,
	} {
		reply := &provider.Reply{Request: httptest.NewRequest(http.MethodPost, "/v1/things", nil), Status: http.StatusOK, Body: []byte(body)}
		assert.Equal(t, provider.Unknown, idemstripe.Profile().Sort(reply).Outcome, body)
	}
}

func TestAMemberOfAnotherTypeDoesNotHideTheOutcome(t *testing.T) {
	const body = `{"amount":{"value":5},"payment_intent":{"id":"pi_1"},"object":"refund","status":"failed"}`
	assert.Equal(t, provider.Declined, classifyReply(refunds, 200, nil, body).Outcome)
}

func FuzzOnlyA2xxSucceeds(f *testing.F) {
	f.Add(200, `{"object":"payment_intent","status":"requires_payment_method","last_payment_error":{"payment_intent":null}}`)
	f.Add(400, `{"error":{"type":"invalid_request_error","code":"payment_intent_unexpected_state"}}`)
	f.Add(500, `{"object":"refund","status":"succeeded","latest_charge":[]}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		v := classifyReply(capture, status, nil, body)
		assert.NotEmpty(t, v.Outcome)
		assert.True(t, status/100 == 2 || v.Outcome != provider.Succeeded, v)
	})
}
