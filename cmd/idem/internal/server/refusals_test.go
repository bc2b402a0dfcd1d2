package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

func TestBadInputNamesItsFieldAndReachesNoProvider(t *testing.T) {
	s := openShop(t, tokens)
	const paid = "/v1/payments/shop/paid/1"
	good := charge(stripesim.Pays)
	s.record("PUT "+paid, good, 200, payment.Succeeded)
	refuses := func(field, line, body string) {
		t.Helper()
		problem := s.problem(line, body, 400, "invalid-input")
		assert.Equal(t, field, problem.Field, "%.200s", body)
		assert.True(t, strings.HasPrefix(problem.Detail, field+" "), problem.Detail)
	}

	for _, amount := range []string{"0", "-0", "-5", "10.5", "10.0", `"1000"`, "1e3", "9007199254740992", "18446744073709552616", "null", "true", "[1]"} {
		refuses("amount", "PUT "+first, strings.Replace(good, "1000", amount, 1))
		refuses("amount", "PUT "+paid+"/refunds/a", `{"currency": "USD", "amount": `+amount+`}`)
		refuses("amount", "PUT "+paid+"/captures/a", `{"currency": "USD", "amount": `+amount+`}`)
	}
	for _, expiry := range []string{"0", "-1", "1.5", `"soon"`, `"30"`, `"0s"`, `"31d"`, "18446744074", "99999999999999999999", "{}"} {
		refuses("expires_in", "PUT "+first, charge(stripesim.Pays, `"expires_in": `+expiry))
	}
	for more, field := range map[string]string{
		`"amount": 1000`: "amount", `"Amount": 1`: "Amount", `"manual": true`: "manual", `"capture": "later"`: "capture",
		`"off_session": "yes"`: "off_session", `"customer": 7`: "customer", "\"customer\": \"caf\xe9\"": "customer",
		`"options": []`: "options", `"options": {"a": 1, "a": 2}`: "options.a", `"options": {"amount": 1}`: "options.amount",
		`"options": {"a": "` + strings.Repeat("x", 65<<10) + `"}`:                       "options",
		`"options": {"a": ` + strings.Repeat("[", 600) + strings.Repeat("]", 600) + `}`: "options",
	} {
		refuses(field, "PUT "+first, charge(stripesim.Pays, more))
	}
	for _, body := range []string{"[]", "amount=1000", good + good, good + strings.Repeat(" ", 128<<10)} {
		refuses("body", "PUT "+first, body)
	}
	refuses("currency", "PUT "+first, strings.Replace(good, "USD", "XYZ", 1))
	refuses("provider", "PUT "+first, strings.Replace(good, "psp", "mollie", 1))
	refuses("currency", "PUT "+paid+"/refunds/a", `{"amount": 1, "currency": "EUR"}`)
	refuses("amount", "POST "+paid+"/cancel", usd(1))
	refuses("details", "POST "+paid+"/continue", `{"details": "x"}`)

	long := strings.Repeat("x", 256)
	refuses("merchant", "PUT /v1/payments/"+long+"/1/1", good)
	refuses("order", "PUT /v1/payments/shop//1", good)
	refuses("order", "GET /v1/payments/shop/%00", "")
	refuses("attempt", "PUT /v1/payments/shop/1/%FF", good)
	refuses("case", "PUT "+paid+"/refunds/"+long, usd(1))
	refuses("capture", "PUT "+paid+"/captures/"+long, usd(1))

	s.problem("PUT /v1/payments/shop/2024/7/1", good, 404, "not-found")
	s.problem("DELETE "+paid, "", 405, "wrong-method")
	s.problem("GET "+first, "", 404, "not-found")
	assert.Len(t, s.psp.Calls(), 1)
}

func TestTokens(t *testing.T) {
	for settings, outcomes := range map[string]map[string][2]string{
		tokens:                    {"admin": {"not-found", ""}, "api": {"not-found", "forbidden"}, "ap": {"unauthorized", "unauthorized"}},
		"api_token = 'api'\n":     {"api": {"not-found", "forbidden"}, "": {"unauthorized", "unauthorized"}},
		"admin_token = 'admin'\n": {"admin": {"not-found", ""}, "": {"unauthorized", "unauthorized"}},
		"":                        {"admin": {"api-closed", "api-closed"}, "": {"api-closed", "api-closed"}},
	} {
		s := openShop(t, settings)
		for token, want := range outcomes {
			got := [2]string{s.callAs(token, "GET "+first, "").outcome(), s.callAs(token, "GET /v1/attention", "").outcome()}
			assert.Equal(t, want, got, "%q with %s", token, settings)
		}
	}

	s := openShop(t, tokens)
	s.problem("GET /v1/payments/../attention", "", 404, "not-found")
	assert.Equal(t, http.StatusNotFound, s.send("PUT "+first, charge(stripesim.Pays), "Authorization", "Bearer admin").StatusCode, "not on listen")
	assert.Empty(t, s.psp.Calls())
}

func TestFailuresOfTheProviderAndTheStore(t *testing.T) {
	s := openShop(t, tokens)
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Times: 100}))
	s.problem("PUT "+first, `{"provider": "psp", "amount": 1, "currency": "USD", "provider_id": "pi_1"}`, 502, "lookup-failed")

	require.NoError(t, s.store.Close())
	s.problem("PUT "+first, charge(stripesim.Pays), 503, "store-unavailable")
	s.problem("GET "+first, "", 503, "store-unavailable")
	assert.Equal(t, "1", s.callAs("admin", "GET /v1/attention", "").Header.Get("Retry-After"))
	assert.Empty(t, s.psp.Ledger.Charges())
	s.logged("an API call failed")
}
