package idemsquare

import "net/http"

// Config is one Square account.
type Config struct {
	// URL is https://connect.squareup.com by default.
	URL string
	// APIKey is the access token. Webhooks alone need none.
	APIKey string
	// Account names the account, so that an unknown call is still resent after APIKey changes.
	Account string
	// LocationID is where payments are taken. The default is the seller's main location.
	LocationID string
	// WebhookURL is the subscription's notification URL, exactly as registered: Square signs it.
	WebhookURL string
	// WebhookSecrets are the subscription's signature keys. Any of them passes.
	WebhookSecrets []string
	// Base sends the requests. The default is provider.DefaultBase.
	Base http.RoundTripper
}
