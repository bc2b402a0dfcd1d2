package idempaypal_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idempaypal"
)

const (
	orders  = "/v2/checkout/orders"
	capture = "/v2/payments/authorizations/A/capture"
	void    = "/v2/payments/authorizations/A/void"
	payouts = "/v1/payments/payouts"
	refund  = "/v2/payments/captures/C/refund"
)

func TestClassifyCall(t *testing.T) {
	for call, want := range map[string]provider.CallKind{
		"POST " + orders:                                  provider.Keyed,
		"POST /proxy" + orders + "/?x=1":                  provider.Keyed,
		"POST " + orders + "/O/capture":                   provider.Keyed,
		"POST " + orders + "/O/authorize":                 provider.Keyed,
		"POST " + capture:                                 provider.Keyed,
		"POST " + void:                                    provider.Keyed,
		"POST " + refund:                                  provider.Keyed,
		"POST /v2/payments/authorizations/A/reauthorize":  provider.Keyed,
		"POST /v1/oauth2/token":                           provider.Harmless,
		"POST /v1/notifications/verify-webhook-signature": provider.Harmless,
		"PATCH " + orders + "/O":                          provider.Keyless,
		"POST " + orders + "/O/confirm-payment-source":    provider.Keyless,
		"POST /v1/payments/payouts":                       provider.Keyless,
		"POST /v3/vault/payment-tokens":                   provider.Keyless,
	} {
		method, path, _ := strings.Cut(call, " ")
		assert.Equal(t, want, idempaypal.Profile().Classify(httptest.NewRequest(method, path, nil)), call)
	}
}

func classifyReply(path string, status int, body string) provider.Verdict {
	return idempaypal.Profile().Sort(&provider.Reply{Request: httptest.NewRequest(http.MethodPost, path, nil), Status: status, Body: []byte(body)})
}

func status(s string) string { return `{"status":"` + s + `"}` }

func completed(units ...string) string {
	return `{"status":"COMPLETED","purchase_units":[{"payments":{` + strings.Join(units, `}},{"payments":{`) + `}}]}`
}

func captured(s string) string   { return `"captures":[` + status(s) + `]` }
func authorized(s string) string { return `"authorizations":[` + status(s) + `]` }

func issue(names ...string) string {
	return `{"name":"ERROR","details":[{"issue":"` + strings.Join(names, `"},{"issue":"`) + `"}]}`
}

func TestClassifyReply(t *testing.T) {
	var (
		succeeded = provider.Verdict{Outcome: provider.Succeeded}
		declined  = provider.Verdict{Outcome: provider.Declined}
		waiting   = provider.Verdict{Outcome: provider.InProgress, Conclusive: true}
		busy      = provider.Verdict{Outcome: provider.InProgress, Retry: true}
		rejected  = provider.Verdict{Outcome: provider.Rejected}
		duplicate = provider.Verdict{Outcome: provider.DuplicateReference}
		unknown   = provider.Verdict{Outcome: provider.Unknown}
	)
	for _, c := range []struct {
		path   string
		status int
		body   string
		want   provider.Verdict
		code   string
	}{
		{orders, 201, completed(captured("COMPLETED")), succeeded, "COMPLETED"},
		{orders, 200, completed(captured("REFUNDED")), succeeded, "REFUNDED"},
		{orders, 201, completed(captured("DECLINED")), declined, "DECLINED"},
		{orders, 201, completed(captured("PENDING")), waiting, "PENDING"},
		{orders, 201, completed(captured("NEW")), unknown, "NEW"},
		{orders, 201, completed(authorized("CREATED")), succeeded, "CREATED"},
		{orders, 201, completed(authorized("DENIED")), declined, "DENIED"},
		{orders, 200, completed(authorized("CAPTURED") + "," + captured("PENDING")), succeeded, "CAPTURED"},
		{orders, 200, completed(authorized("VOIDED")), duplicate, "VOIDED"},
		{orders, 201, completed(captured("COMPLETED"), captured("COMPLETED")), succeeded, "COMPLETED"},
		{orders, 201, completed(captured("COMPLETED"), captured("DECLINED")), unknown, "COMPLETED"},
		{orders, 201, completed(captured("DECLINED"), ""), unknown, "COMPLETED"},
		{orders, 201, status("COMPLETED"), unknown, "COMPLETED"},
		{orders, 201, status("CREATED"), waiting, "CREATED"},
		{orders, 200, status("PAYER_ACTION_REQUIRED"), waiting, "PAYER_ACTION_REQUIRED"},
		{orders, 201, `{"status":"CREATED"`, unknown, "201"},
		{orders, 204, "", unknown, "204"},
		{capture, 201, status("COMPLETED"), succeeded, "COMPLETED"},
		{capture, 201, status("FAILED"), declined, "FAILED"},
		{capture, 200, status("CREATED"), unknown, "CREATED"},
		{void, 204, "", succeeded, "204"},
		{void, 200, status("VOIDED"), succeeded, "VOIDED"},
		{void, 200, status("CAPTURED"), unknown, "CAPTURED"},
		{refund, 201, status("COMPLETED"), succeeded, "COMPLETED"},
		{refund, 201, status("PENDING"), waiting, "PENDING"},
		{refund, 200, status("CANCELLED"), declined, "CANCELLED"},
		{refund, 200, "{}", unknown, "200"},
		{"/v3/vault/payment-tokens", 201, `{"id":"T"}`, succeeded, "201"},
		{"/v3/vault/payment-tokens", 200, "<html>", unknown, "200"},
		{"/v1/billing/subscriptions", 201, status("APPROVAL_PENDING"), waiting, "APPROVAL_PENDING"},
		{payouts, 201, `{"batch_header":{"batch_status":"DENIED"}}`, declined, "DENIED"},
		{payouts, 201, `{"batch_header":{"batch_status":"SUCCESS"}}`, waiting, "SUCCESS"},
		{payouts, 201, `{}`, unknown, "201"},
		{payouts, 400, `{"name":"USER_BUSINESS_ERROR","details":[{"field":"SENDER_BATCH_ID","issue":"Duplicate batch request"}]}`, duplicate, "USER_BUSINESS_ERROR"},
		{payouts, 400, `{"name":"USER_BUSINESS_ERROR"}`, unknown, "USER_BUSINESS_ERROR"},
		{payouts, 400, `{"name":"VALIDATION_ERROR","details":[{"field":"SENDER_BATCH_ID","issue":"Too long"}]}`, rejected, "VALIDATION_ERROR"},
		{payouts, 422, `{"name":"INSUFFICIENT_FUNDS"}`, rejected, "INSUFFICIENT_FUNDS"},
		{orders + "/O/confirm-payment-source", 200, status("APPROVED"), waiting, "APPROVED"},

		{orders, 422, issue("INSTRUMENT_DECLINED"), declined, "INSTRUMENT_DECLINED"},
		{orders, 422, issue("NEW"), unknown, "NEW"},
		{orders, 422, issue("DECIMAL_PRECISION", "NEW"), unknown, "DECIMAL_PRECISION"},
		{orders, 400, `{"name":"INVALID_REQUEST","details":[{"issue":"NEW"}]}`, rejected, "NEW"},
		{"/v2/invoicing/invoices", 422, issue("NEW"), rejected, "NEW"},
		{orders, 422, issue("DECIMAL_PRECISION"), rejected, "DECIMAL_PRECISION"},
		{orders, 422, issue("DUPLICATE_INVOICE_ID"), duplicate, "DUPLICATE_INVOICE_ID"},
		{orders, 422, issue("TRANSACTION_REFUSED", "ORDER_ALREADY_CAPTURED"), duplicate, "ORDER_ALREADY_CAPTURED"},
		{orders, 422, issue("ORDER_COMPLETION_IN_PROGRESS"), busy, "ORDER_COMPLETION_IN_PROGRESS"},
		{orders, 422, `{"name":"UNPROCESSABLE_ENTITY"}`, unknown, "UNPROCESSABLE_ENTITY"},
		{void, 422, issue("PREVIOUSLY_CAPTURED"), duplicate, "PREVIOUSLY_CAPTURED"},
		{refund, 422, issue("CAPTURE_FULLY_REFUNDED"), rejected, "CAPTURE_FULLY_REFUNDED"},
		{refund, 422, issue("REFUND_AMOUNT_EXCEEDED"), rejected, "REFUND_AMOUNT_EXCEEDED"},
		{refund, 409, issue("PREVIOUS_REQUEST_IN_PROGRESS"), busy, "PREVIOUS_REQUEST_IN_PROGRESS"},
		{refund, 409, issue("NEW"), unknown, "NEW"},
		{refund, 404, issue("INVALID_RESOURCE_ID"), rejected, "INVALID_RESOURCE_ID"},
		{orders, 400, "<html>", unknown, "400"},
		{orders, 401, `{"error":"invalid_token"}`, rejected, "invalid_token"},
		{orders, 429, "", provider.Verdict{Outcome: provider.Rejected, Retry: true}, "429"},
		{orders, 500, issue("INSTRUMENT_DECLINED"), unknown, "INSTRUMENT_DECLINED"},
		{orders, 302, "", unknown, "302"},
	} {
		c.want.Code = c.code
		assert.Equal(t, c.want, classifyReply(c.path, c.status, c.body), "%s %d %s", c.path, c.status, c.body)
	}
}

func FuzzOnlyA2xxSucceedsOrIsConclusive(f *testing.F) {
	f.Add(201, completed(captured("COMPLETED"), authorized("PENDING")))
	f.Add(500, completed(captured("COMPLETED")))
	f.Add(409, issue("PREVIOUS_REQUEST_IN_PROGRESS"))
	f.Fuzz(func(t *testing.T, status int, body string) {
		v := classifyReply(orders, status, body)
		assert.NotEmpty(t, v.Outcome)
		assert.True(t, status/100 == 2 || v.Outcome != provider.Succeeded && !v.Conclusive, v)
	})
}
