package idemstripe

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

// movesNoMoney leaves out subscriptions, invoices and a customer's balance, since a change to any
// of them can charge the customer.
var movesNoMoney = descriptor.Paths(
	"/v1/customers", "/v1/customers/*", "/v1/customers/*/tax_ids/...", "/v1/customers/*/sources/...", "/v1/customer_sessions",
	"/v1/payment_methods/...", "/v1/payment_method_domains/...", "/v1/payment_method_configurations/...",
	"/v1/setup_intents/...", "/v1/tokens", "/v1/ephemeral_keys/...", "/v1/terminal/connection_tokens", "/v1/terminal/locations/...",
	"/v1/products/...", "/v1/prices/...", "/v1/plans/...", "/v1/coupons/...", "/v1/promotion_codes/...",
	"/v1/shipping_rates/...", "/v1/tax_rates/...", "/v1/tax_ids/...", "/v1/tax/calculations", "/v1/invoices/create_preview",
	"/v1/accounts", "/v1/accounts/*", "/v1/accounts/*/persons/...", "/v1/accounts/*/login_links", "/v1/account_links", "/v1/account_sessions",
	"/v1/billing_portal/...", "/v1/identity/...", "/v1/radar/...", "/v1/reporting/...", "/v1/webhook_endpoints/...", "/v1/files", "/v1/file_links/...",
	// A write to one of these objects itself only changes its details.
	"/v1/payment_intents/*", "/v1/charges/*", "/v1/refunds/*", "/v1/transfers/*", "/v1/payouts/*", "/v1/checkout/sessions/*",
)

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	url, err := provider.BaseURL(cmp.Or(a.Value("url"), liveURL))
	return descriptor.Proxy{
		URL: url, Profile: Profile(), KeyHeader: "Idempotency-Key", MovesNoMoney: movesNoMoney,
		AccountHeaders:   []string{"Stripe-Account", "Stripe-Context"},
		CredentialHeader: "Authorization", Secret: a.Value("api_key"), ModeOf: modeOfKey, Refuse: errorBody,
	}, err
}

func errorBody(header http.Header, r descriptor.Refusal) ([]byte, error) {
	type detail struct {
		Type    string `json:"type"`
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	// Only an api_error tells an application that the call may have run.
	kind := "api_error"
	switch r.Status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge:
		kind = "invalid_request_error"
	case http.StatusUnprocessableEntity:
		kind = "idempotency_error"
	}
	header.Set("Stripe-Should-Retry", strconv.FormatBool(r.Retry))
	return json.Marshal(map[string]detail{"error": {kind, r.Code, r.Message}})
}
