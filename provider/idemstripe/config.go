package idemstripe

import "net/http"

// Config is one Stripe account.
type Config struct {
	// URL is https://api.stripe.com by default.
	URL string
	// APIKey is the secret key. Webhooks alone need none.
	APIKey string
	// Account names the account, so that an unknown call is still resent after APIKey changes. If
	// APIKey is a connected account's own, give that account's ID, which its webhooks carry.
	Account string
	// WebhookSecrets are the endpoint's signing secrets. Any of them passes.
	WebhookSecrets []string
	// Base sends the requests. The default is provider.DefaultBase.
	Base http.RoundTripper
}
