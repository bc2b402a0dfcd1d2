package idemadyen_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
)

func request(call string) *http.Request {
	method, path, _ := strings.Cut(call, " ")
	return httptest.NewRequest(method, "/checkout/v72"+path, nil)
}

func TestClassifyCall(t *testing.T) {
	for kind, calls := range map[provider.CallKind][]string{
		provider.Keyed: {
			"POST /payments", "POST /payments/details", "POST /payments/P/captures", "POST /payments/P/cancels",
			"POST /payments/P/refunds", "POST /payments/P/reversals", "POST /cancels", "POST /sessions",
		},
		provider.Harmless:   {"POST /paymentMethods", "POST /applePay/sessions", "POST /cardDetails"},
		provider.Transition: {"PATCH /paymentLinks/L", "DELETE /storedPaymentMethods/S"},
		provider.Keyless:    {"PATCH /sessions/S", "POST /somethingNew", "PUT /payments"},
	} {
		for _, call := range calls {
			assert.Equal(t, kind, idemadyen.Profile().Classify(request(call)), call)
		}
	}
}

func TestSortSuccesses(t *testing.T) {
	for _, test := range []struct {
		call, field, codes string
		want               provider.Outcome
	}{
		{"POST /payments", "resultCode", "Authorised", provider.Succeeded},
		{"POST /payments", "resultCode", "Refused Cancelled Error", provider.Declined},
		{"POST /payments", "resultCode", "Received Pending RedirectShopper IdentifyShopper ChallengeShopper PresentToShopper", provider.InProgress},
		{"POST /payments", "resultCode", "AuthenticationFinished AuthenticationNotRequired", provider.InProgress},
		{"POST /payments", "resultCode", "PartiallyAuthorised Success Novel", provider.Unknown},
		{"POST /payments", "status", "received", provider.Unknown},
		{"POST /payments/details", "resultCode", "Refused", provider.Declined},
		{"POST /payments/P/captures", "status", "received", provider.InProgress},
		{"POST /payments/P/refunds", "status", "received", provider.InProgress},
		{"POST /payments/P/refunds", "status", "novel", provider.Unknown},
		{"POST /payments/P/refunds", "resultCode", "Authorised", provider.Unknown},
		{"POST /cancels", "status", "received", provider.InProgress},
		{"POST /payments/P/amountUpdates", "status", "authorised", provider.Succeeded},
		{"POST /donations", "status", "refused", provider.Declined},
		{"POST /orders", "resultCode", "Success", provider.Succeeded},
		{"POST /orders/cancel", "resultCode", "Received", provider.InProgress},
		{"POST /paymentLinks", "status", "active", provider.InProgress},
		{"POST /paymentLinks", "status", "novel", provider.Unknown},
		{"PATCH /paymentLinks/L", "status", "expired", provider.Succeeded},
		{"PATCH /paymentLinks/L", "status", "completed", provider.Unknown},
		{"POST /storedPaymentMethods", "status", "any", provider.Succeeded},
		{"POST /somethingNew", "resultCode", "Authorised", provider.Unknown},
	} {
		for code := range strings.FieldsSeq(test.codes) {
			body := `{"id":"X","` + test.field + `":"` + code + `"}`
			got := idemadyen.Profile().Sort(&provider.Reply{Request: request(test.call), Status: http.StatusOK, Body: []byte(body)})
			assert.Equal(t, provider.Verdict{Outcome: test.want, Conclusive: test.want == provider.InProgress, Code: code}, got, test.call)
		}
	}
}

func TestClassifyErrors(t *testing.T) {
	for _, test := range []struct {
		status          int
		code, transient string
		want            provider.Outcome
	}{
		{400, "702", "", provider.Rejected},
		{401, "000", "", provider.Rejected},
		{403, "901", "", provider.Rejected},
		{422, "167", "false", provider.Rejected},
		{500, "905", "", provider.Rejected},
		{500, "905_1", "", provider.Rejected},
		{500, "905_6", "", provider.Rejected},
		{500, "702", "", provider.Rejected},
		{500, "701", "", provider.Unknown},
		{500, "000", "", provider.Unknown},
		{422, "106", "", provider.Unknown},
		{422, "5_613", "", provider.Unknown},
		{429, "705", "true", provider.Rejected},
		{429, "705", "", provider.Rejected},
		{409, "704", "true", provider.InProgress},
		{422, "704", "true", provider.InProgress},
		{409, "704", "", provider.Unknown},
		{422, "704", "false", provider.Unknown},
		{503, "703", "true", provider.Unknown},
		{503, "703", "", provider.Unknown},
		{500, "903", "", provider.Unknown},
		{502, "905", "", provider.Unknown},
		{408, "000", "", provider.Unknown},
		{409, "000", "", provider.Unknown},
		{422, "", "", provider.Unknown},
	} {
		got := idemadyen.Profile().Sort(&provider.Reply{
			Request: request("POST /payments"), Status: test.status, Header: http.Header{"Transient-Error": {test.transient}},
			Body: []byte(`{"status":1,"errorCode":"` + test.code + `"}`),
		})
		assert.Equal(t, provider.Verdict{Outcome: test.want, Retry: test.transient == "true", Code: test.code}, got, test.status)
	}
}

func TestAnUnlistedCodeIsUnknownUnlessItIsPlainlyAValidationError(t *testing.T) {
	for _, test := range []struct {
		status    int
		errorType string
		want      provider.Outcome
	}{
		{422, "validation", provider.Rejected},
		{422, "internal", provider.Unknown},
		{400, "", provider.Unknown},
		{500, "validation", provider.Unknown},
		{500, "configuration", provider.Unknown},
	} {
		body := `{"errorCode":"99_999","errorType":"` + test.errorType + `"}`
		got := idemadyen.Profile().Sort(&provider.Reply{Request: request("POST /payments"), Status: test.status, Body: []byte(body)})
		assert.Equal(t, test.want, got.Outcome, test)
	}
}

func TestAnUnreadableBodyIsUnknown(t *testing.T) {
	classifyReply := idemadyen.Profile().Sort
	for _, body := range []string{"", "<html>", "null", "{}", `{"resultCode":"Authorised","errorCode":"137"`} {
		for _, status := range []int{200, 204, 302, 422, 500} {
			assert.Equal(t, provider.Unknown, classifyReply(&provider.Reply{Request: request("POST /payments"), Status: status, Body: []byte(body)}).Outcome, "%d %s", status, body)
		}
	}
	assert.Equal(t, provider.Succeeded, classifyReply(&provider.Reply{Request: request("DELETE /storedPaymentMethods/S"), Status: http.StatusNoContent}).Outcome)
}
