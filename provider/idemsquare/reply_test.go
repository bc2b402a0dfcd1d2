package idemsquare_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemsquare"
)

func TestClassifyCall(t *testing.T) {
	for kind, calls := range map[provider.CallKind][]string{
		provider.Keyed: {
			"POST /v2/payments", "POST /v2/payments/", "POST /proxy/v2/payments", "POST /v2/refunds", "PUT /v2/payments/p",
			"POST /v2/customers", "POST /v2/orders/o/pay", "POST /v2/terminals/checkouts",
		},
		provider.Transition: {"POST /v2/payments/p/complete", "POST /v2/payments/a%2Fb/cancel", "POST /v2/payments/cancel"},
		provider.Harmless:   {"POST /oauth2/token", "POST /v2/orders/search", "POST /v2/terminals/refunds/search"},
		provider.Keyless:    {"POST /v2/locations", "PUT /v2/customers/c", "DELETE /v2/invoices/i", "POST /v2/catalog/images", "POST /v3/payments"},
	} {
		for _, call := range calls {
			method, path, _ := strings.Cut(call, " ")
			assert.Equal(t, kind, idemsquare.Profile().Classify(httptest.NewRequest(method, path, nil)), call)
		}
	}
}

func TestClassifyReply(t *testing.T) {
	const (
		pay, refund, complete, cancel = "payments", "refunds", "payments/p/complete", "payments/p/cancel"
		card, request                 = "PAYMENT_METHOD_ERROR", "INVALID_REQUEST_ERROR"
	)
	// CODE stands for the row's code.
	object := func(name string) string { return `{"` + name + `":{"status":"CODE"}}` }
	errs := func(category string) string { return `{"errors":[{"category":"` + category + `","code":"CODE"}]}` }
	withPayment := func(status string) string { return `{"payment":{"status":"` + status + `"},` + errs(card)[1:] }
	for _, row := range []struct {
		endpoint   string
		status     int
		body, code string
		want       provider.Outcome
	}{
		{pay, 200, object("payment"), "COMPLETED", provider.Succeeded},
		{pay, 200, object("payment"), "APPROVED", provider.Succeeded},
		{pay, 200, object("payment"), "PENDING", provider.InProgress},
		{pay, 200, object("payment"), "FAILED", provider.Declined},
		{pay, 200, object("payment"), "CANCELED", provider.Declined},
		{pay, 200, object("payment"), "NEW_STATE", provider.Unknown},
		{pay, 202, `{"payment":{"status":"COMPLETED"}}`, "202", provider.Unknown},
		{pay, 200, `{}`, "200", provider.Unknown},
		{pay, 200, `{"payment":{"status":"COMPLETED"`, "200", provider.Unknown},
		{pay, 200, withPayment("FAILED"), "CVV_FAILURE", provider.Declined},
		{pay, 200, errs(card), "CVV_FAILURE", provider.Unknown},
		{pay, 402, withPayment("FAILED"), "GENERIC_DECLINE", provider.Declined},
		{pay, 400, errs(card), "CARD_EXPIRED", provider.Declined},
		{pay, 400, withPayment("APPROVED"), "CVV_FAILURE", provider.Unknown},
		{pay, 500, withPayment("FAILED"), "GENERIC_DECLINE", provider.Unknown},
		{pay, 402, withPayment("FAILED"), "TEMPORARY_ERROR", provider.Unknown},
		{pay, 400, `{"errors":[{"category":"` + card + `"},{"code":"CODE"}]}`, "TEMPORARY_ERROR", provider.Unknown},
		{pay, 400, errs(request), "IDEMPOTENCY_KEY_REUSED", provider.Mismatch},
		{pay, 400, errs(card), "CARD_TOKEN_USED", provider.Rejected},
		{pay, 402, withPayment("FAILED"), "CARD_TOKEN_USED", provider.Rejected},
		{pay, 500, errs(request), "CARD_TOKEN_USED", provider.Unknown},
		{pay, 400, errs(card), "NEW_CODE", provider.Unknown},
		{pay, 402, withPayment("FAILED"), "NEW_CODE", provider.Declined},
		{"customers", 400, errs(request), "NEW_CODE", provider.Rejected},
		{pay, 400, errs(request), "CARD_TOKEN_EXPIRED", provider.Rejected},
		{pay, 401, errs("AUTHENTICATION_ERROR"), "UNAUTHORIZED", provider.Rejected},
		{pay, 403, `<html>`, "403", provider.Unknown},
		{pay, 408, errs(request), "REQUEST_TIMEOUT", provider.Unknown},
		{pay, 409, errs(request), "CONFLICT", provider.Unknown},
		{pay, 429, errs("RATE_LIMIT_ERROR"), "RATE_LIMITED", provider.Rejected},
		{pay, 429, ``, "429", provider.Unknown},
		{pay, 503, errs("API_ERROR"), "SERVICE_UNAVAILABLE", provider.Unknown},
		{complete, 200, object("payment"), "COMPLETED", provider.Succeeded},
		{complete, 200, object("payment"), "APPROVED", provider.Unknown},
		{complete, 200, object("payment"), "CANCELED", provider.Declined},
		{complete, 400, errs(request), "BAD_REQUEST", provider.DuplicateReference},
		{complete, 404, errs(request), "NOT_FOUND", provider.Rejected},
		{cancel, 200, object("payment"), "CANCELED", provider.Succeeded},
		{cancel, 200, object("payment"), "COMPLETED", provider.Unknown},
		{cancel, 400, errs(request), "BAD_REQUEST", provider.DuplicateReference},
		{cancel, 402, errs(card), "CARD_EXPIRED", provider.Rejected},
		{"payments/cancel", 200, `{}`, "200", provider.Unknown},
		{refund, 200, object("refund"), "PENDING", provider.InProgress},
		{refund, 200, object("refund"), "COMPLETED", provider.Succeeded},
		{refund, 200, object("refund"), "REJECTED", provider.Declined},
		{refund, 400, errs("REFUND_ERROR"), "REFUND_DECLINED", provider.Declined},
		{refund, 400, errs("REFUND_ERROR"), "REFUND_ALREADY_PENDING", provider.Rejected},
		{refund, 400, errs("REFUND_ERROR"), "REFUND_AMOUNT_INVALID", provider.Rejected},
		{"terminals/checkouts", 200, object("checkout"), "IN_PROGRESS", provider.InProgress},
		{"terminals/checkouts/c/cancel", 200, object("checkout"), "CANCEL_REQUESTED", provider.InProgress},
		{"online-checkout/payment-links", 200, `{"payment_link":{"id":"l"}}`, "", provider.InProgress},
		{"customers", 200, `{"customer":{"id":"c"}}`, "", provider.Succeeded},
		{"customers", 200, `null`, "200", provider.Unknown},
	} {
		got := idemsquare.Profile().Sort(&provider.Reply{
			Request: httptest.NewRequest(http.MethodPost, "/v2/"+row.endpoint, nil),
			Status:  row.status, Body: []byte(strings.Replace(row.body, "CODE", row.code, 1)),
		})
		assert.Equal(t, provider.Verdict{
			Outcome: row.want, Code: row.code, Conclusive: row.want == provider.InProgress, Retry: row.status == 429 || row.code == "TEMPORARY_ERROR",
		}, got, "%+v", row)
	}
}
