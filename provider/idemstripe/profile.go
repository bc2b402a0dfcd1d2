package idemstripe

import (
	"net/http"
	"strings"

	"github.com/idem/idem/provider"
)

// Profile returns Stripe's rules for keys and replies. Stripe repeats a 500 for the same key, so
// that outcome stays [provider.Unknown] until it is looked up.
func Profile() provider.Profile {
	return provider.Profile{Name: providerKind, Classify: classifyCall, SetKey: provider.KeyInHeader("Idempotency-Key"), Sort: classifyReply}
}

func classifyCall(r *http.Request) provider.CallKind {
	switch {
	case r.Method == http.MethodDelete:
		return provider.Transition
	case r.Method == http.MethodPost && !strings.Contains(r.URL.Path, "/oauth/"):
		return provider.Keyed
	default:
		return provider.Keyless
	}
}
