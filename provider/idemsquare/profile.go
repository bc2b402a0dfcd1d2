package idemsquare

import (
	"net/http"
	"path"
	"strings"

	"github.com/idem/idem/provider"
)

const keyField = "idempotency_key"

// Profile returns Square's profile. A write that it does not list is sent once. Completing and
// cancelling a payment take no key, and may be resent after [provider.Call.NotFound].
func Profile() provider.Profile {
	return provider.Profile{Name: providerKind, Classify: classifyCall, SetKey: provider.KeyInJSON(keyField), Sort: classifyReply}
}

// kinds are matched in order. The keyed calls have an idempotency_key of their own
// in Square's specification.
var kinds = []struct {
	kind     provider.CallKind
	method   string
	patterns []string
}{
	{provider.Keyed, http.MethodPost, []string{
		"payments", "refunds", "cards", "customers", "subscriptions", "online-checkout/payment-links",
		"orders", "orders/clone", "orders/*/pay", "invoices", "invoices/*/publish",
		"terminals/checkouts", "terminals/refunds", "terminals/actions", "gift-cards", "gift-cards/activities",
		"loyalty/accounts", "loyalty/accounts/*/accumulate", "loyalty/accounts/*/adjust", "loyalty/rewards", "loyalty/rewards/*/redeem",
		"bookings", "bookings/*/cancel", "catalog/object", "catalog/batch-upsert", "inventory/changes/batch-create", "disputes/*/evidence-text",
	}},
	{provider.Transition, http.MethodPost, []string{
		"payments/*/complete", "payments/*/cancel", "payments/cancel", "terminals/*/*/cancel",
		"invoices/*/cancel", "subscriptions/*/cancel", "cards/*/disable", "disputes/*/accept",
	}},
	{provider.Keyed, http.MethodPut, []string{"payments/*", "orders/*", "invoices/*", "bookings/*"}},
	{provider.Harmless, http.MethodPost, []string{
		"/oauth2/token", "/oauth2/token/status", "events", "orders/calculate", "gift-cards/from-gan", "gift-cards/from-nonce",
		"*/search", "*/*/search", "catalog/search-catalog-items", "*/batch-retrieve", "*/*/batch-retrieve", "*/bulk-retrieve",
	}},
}

func classifyCall(r *http.Request) provider.CallKind {
	endpoint := endpointOf(r)
	for _, group := range kinds {
		if group.method != r.Method {
			continue
		}
		for _, pattern := range group.patterns {
			if matches, _ := path.Match(pattern, endpoint); matches { // the patterns are well formed
				return group.kind
			}
		}
	}
	return provider.Keyless
}

// endpointOf returns what follows /v2/ in the path, or else the whole path.
func endpointOf(r *http.Request) string {
	whole := path.Clean(r.URL.EscapedPath())
	if _, endpoint, found := strings.Cut(whole, "/v2/"); found {
		return endpoint
	}
	return whole
}
