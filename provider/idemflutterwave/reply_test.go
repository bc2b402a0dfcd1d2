package idemflutterwave_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemflutterwave"
)

const (
	chargePath  = "/tokenized-charges"
	capturePath = "/charges/SIM%2FFLW1001/capture"
	voidPath    = "/charges/SIM%2FFLW1001/void"
	refundPath  = "/transactions/1001/refund"
	linkPath    = "/payments"
	disablePath = "/payments/link/disable"
)

func write(path string) *http.Request { return httptest.NewRequest(http.MethodPost, api+path, nil) }

func TestClassifyCall(t *testing.T) {
	for kind, paths := range map[provider.CallKind][]string{
		provider.Keyless:    {chargePath, refundPath, linkPath, "/charges/FLW1/refund", "/charges/a%2Fvoid/refund", "/charges?type=card", "/transfers", "/unheard-of/capture", ""},
		provider.Transition: {capturePath, voidPath, disablePath},
		provider.Harmless:   {"/transactions/1/resend-hook"},
	} {
		for _, path := range paths {
			assert.Equal(t, kind, idemflutterwave.Profile().Classify(write(path)), path)
		}
	}
}

func TestClassifyReply(t *testing.T) {
	data := func(data string) string { return `{"status":"success","message":"m","data":` + data + `}` }
	status := func(status string) string { return data(`{"id":1,"status":"` + status + `"}`) }
	refusal := func(message string) string { return `{"status":"error","message":"` + message + `","data":null}` }
	type reply struct {
		path   string
		status int
		body   string
	}
	for want, replies := range map[provider.Outcome][]reply{
		provider.Succeeded: {
			{chargePath, 200, status("successful")}, {chargePath, 200, status("pending-capture")},
			{capturePath, 200, status("successful")}, {voidPath, 200, status("voided")},
			{refundPath, 200, status("completed-mpgs")}, {refundPath + "/", 200, status("completed-momo")},
			{disablePath, 200, data("true")}, {disablePath, 400, refusal("This payment link is currently inactive")},
			{"/payment-plans", 200, status("active")}, {"/beneficiaries/1", 200, data(`"Deleted"`)},
		},
		provider.Declined: {
			{chargePath, 200, status("failed")}, {chargePath, 200, status("cancelled")}, {capturePath, 200, status("failed")},
			{refundPath, 200, status("failed")}, {"/transfers", 200, status("FAILED")},
		},
		provider.InProgress: {
			{chargePath, 200, status("pending")}, {chargePath, 200, status("success-pending-validation")}, {capturePath, 200, status("pending-capture")},
			{linkPath, 200, data(`{"link":"https://flw.test/pay"}`)}, {"/transfers", 200, status("NEW")},
			{refundPath, 200, status("completed")}, {refundPath, 200, status("processing")}, {refundPath, 200, status("pending-momo")},
			{"/charges/FLW1/refund", 200, status("successful")},
		},
		provider.Rejected: {
			{chargePath, 400, refusal("tx_ref is required")}, {chargePath, 400, refusal("Wrong token or email passed")},
			{chargePath, 400, `{"status":"error","message":"m","errors":[{"field":"amount"}]}`},
			{chargePath, 400, refusal("Token Expired")},
			{chargePath, 401, refusal("m")}, {chargePath, 403, refusal("m")}, {chargePath, 404, refusal("m")}, {chargePath, 429, refusal("m")},
			{refundPath, 400, refusal("Insufficient balance")}, {refundPath, 400, refusal("This transaction cannot be refunded")},
			{refundPath, 400, refusal("Amount should be above NGN100")}, {linkPath, 400, refusal("m")},
			{capturePath, 400, refusal("amount is required")}, {voidPath, 400, refusal("No transaction was found for this id")},
		},
		provider.DuplicateReference: {
			{chargePath, 400, refusal("Duplicate transaction reference")}, {chargePath, 400, refusal("tx_ref must be unique")},
			{capturePath, 400, refusal("m")}, {voidPath, 400, refusal("m")}, {refundPath, 400, refusal("Already refunded")},
		},
		provider.Unknown: {
			{chargePath, 400, refusal("Insufficient Funds")}, {chargePath, 400, refusal("Authentication is required")},
			{refundPath, 400, refusal("Token Expired")},
			{refundPath, 400, refusal("Some error occurred")}, {"/charges/FLW1/refund", 400, refusal("Request timed out")},
			{chargePath, 500, refusal("amount is required")}, {refundPath, 503, refusal("m")}, {refundPath, 409, refusal("m")},
			{chargePath, 200, refusal("m")}, {chargePath, 500, status("successful")}, {chargePath, 302, "{}"},
			{chargePath, 200, ""}, {chargePath, 200, "null"}, {chargePath, 200, status("successful")[:50]}, {refundPath, 400, "<html>"},
			{chargePath, 200, data("null")}, {chargePath, 200, status("completed")}, {"/bills", 200, data("{}")},
			{refundPath, 200, status("successful")}, {refundPath, 200, status("completed-somehow")},
			{voidPath, 200, status("successful")}, {linkPath, 200, data("{}")}, {disablePath, 200, data("false")},
		},
	} {
		for _, r := range replies {
			got := idemflutterwave.Profile().Sort(&provider.Reply{Request: write(r.path), Status: r.status, Body: []byte(r.body)})
			assert.Equal(t, want, got.Outcome, r)
			assert.Equal(t, want == provider.InProgress, got.Conclusive, r)
			assert.Equal(t, r.status == http.StatusTooManyRequests, got.Retry, r)
		}
	}
}
