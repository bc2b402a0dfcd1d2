package idemflutterwave

import "net/http"

// Config is one Flutterwave account.
type Config struct {
	// URL ends in /v3, and is https://api.flutterwave.com/v3 unless set.
	URL string
	// APIKey is the secret key. Both the [Adapter] and the [Receiver] need it, since an
	// event counts only once a lookup has confirmed it.
	APIKey string
	// Account names the account, so that open work outlives a change of APIKey.
	Account string
	// WebhookSecrets are the dashboard's secret hash, and the old one during a rotation.
	WebhookSecrets []string
	// Base sends the requests. It may be nil.
	Base http.RoundTripper
}
