package idempaypal

import (
	"crypto/x509"
	"net/http"
)

// Config is one PayPal app.
type Config struct {
	// URL is https://api-m.paypal.com by default.
	URL string
	// ClientID and ClientSecret are the app's. Webhooks need them too, since each
	// event is confirmed by a lookup.
	ClientID, ClientSecret string
	// WebhookIDs are the IDs that PayPal gave the endpoint. Any of them passes.
	WebhookIDs []string
	// CertRoots are trusted to issue the webhook certificate. The default is the system's.
	CertRoots *x509.CertPool
	// Base sends the requests. The default is provider.DefaultBase.
	Base http.RoundTripper
}
