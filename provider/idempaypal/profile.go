package idempaypal

import (
	"net/http"
	"strings"

	"github.com/idem/idem/provider"
)

// Profile returns PayPal's profile.
//
// Creating, capturing and authorizing an order are keyed, as are capturing,
// renewing and voiding an authorization and refunding a capture. These calls also
// get "Prefer: return=representation", because PayPal's short reply calls an order
// COMPLETED even if its payment was declined. Tokens and webhook checks need no
// operation. Any other write is sent once.
//
// A repeated invoice_id or sender_batch_id, and a payment that is already captured,
// give [provider.DuplicateReference].
func Profile() provider.Profile {
	return provider.Profile{Name: providerKind, Classify: classifyCall, SetKey: setKey, Sort: classifyReply}
}

// adapterProfile also resends a payout, because the adapter gives each one a sender_batch_id that
// never changes. A caller's own payout may have none, and PayPal may ignore its request ID.
func adapterProfile() provider.Profile {
	profile := Profile()
	profile.Classify = func(r *http.Request) provider.CallKind {
		if isPayoutCall(r) {
			return provider.Keyed
		}
		return classifyCall(r)
	}
	return profile
}

// kindOf returns what a keyed write makes or changes, and so what its reply shows, or "" for any
// other write. It allows for a base URL with a path of its own, as a proxy's may have.
func kindOf(r *http.Request) kind {
	_, path, _ := strings.Cut(strings.TrimSuffix(r.URL.Path, "/"), "/v2/")
	acts := func(collection, action string) bool {
		return strings.HasPrefix(path, collection) && strings.HasSuffix(path, action) && strings.Count(path, "/") == 3
	}
	switch {
	case r.Method != http.MethodPost:
		return ""
	case path == "checkout/orders", acts("checkout/orders/", "/capture"), acts("checkout/orders/", "/authorize"):
		return anOrder
	case acts("payments/authorizations/", "/capture"):
		return aCapture
	case acts("payments/authorizations/", "/reauthorize"):
		return anAuthorization
	case acts("payments/authorizations/", "/void"):
		return aVoid
	case acts("payments/captures/", "/refund"):
		return aRefund
	default:
		return ""
	}
}

func classifyCall(r *http.Request) provider.CallKind {
	path := r.URL.Path
	switch {
	case kindOf(r) != "":
		return provider.Keyed
	case strings.HasSuffix(path, "/v1/oauth2/token"), strings.HasSuffix(path, "/v1/notifications/verify-webhook-signature"):
		return provider.Harmless
	default:
		return provider.Keyless
	}
}

func setKey(header http.Header, body []byte, key string) ([]byte, error) {
	header["Paypal-Request-Id"], header["Prefer"] = []string{key}, []string{"return=representation"}
	return body, nil
}
