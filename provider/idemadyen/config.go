package idemadyen

import "net/http"

// Config is one merchant account at Adyen.
type Config struct {
	// URL is the Checkout API's, without a version. It has no default, as each company has its own.
	URL string
	// APIKey is the API credential's key. Webhooks alone need none.
	APIKey string
	// MerchantAccount takes the payments.
	MerchantAccount string
	// WebhookSecrets are the webhook's HMAC keys, in hex. Any of them passes.
	WebhookSecrets []string
	// Base sends the requests. The default is provider.DefaultBase.
	Base http.RoundTripper
}
