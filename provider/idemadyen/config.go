package idemadyen

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/idem/idem/provider"
)

// Config is one merchant account at Adyen.
type Config struct {
	// URL is https://checkout-test.adyen.com, or https://PREFIX-checkout-live.adyenpayments.com/checkout.
	// It has no default, as each company has its own prefix. Webhooks alone need none.
	URL string
	// APIKey is the API credential's key. Webhooks alone need none.
	APIKey string
	// ReportAPIKey is the key of a report user. Only [Adapter.Download] needs it.
	ReportAPIKey string
	// MerchantAccount takes the payments, and only its events are news of them. Letter case counts.
	MerchantAccount string
	// MultipleCaptures says that Adyen has switched on multiple partial captures for the account. No
	// capture then releases what it leaves, so idem does that after a final one.
	MultipleCaptures bool
	// WebhookSecrets are the webhook's HMAC keys, in hex. Any of them passes.
	WebhookSecrets []string
	// Base sends the requests. The default is provider.DefaultBase.
	Base http.RoundTripper
}

const apiVersion = "/v72"

var versioned = regexp.MustCompile(`/v\d+$`)

// apiURL spells the URL in one way, which ends in the version.
func apiURL(text string) (string, error) {
	if text == "" {
		return "", bad("url", "is required: https://checkout-test.adyen.com, or your live endpoint")
	}
	base, err := provider.BaseURL(text)
	if err != nil {
		return "", err
	}
	base = strings.TrimSuffix(base, apiVersion)
	switch {
	case versioned.MatchString(base):
		return "", bad("url", "must end in "+apiVersion+", or in no version")
	case strings.HasSuffix(base, ".adyenpayments.com"):
		base += "/checkout"
	}
	return base + apiVersion, nil
}

func modeOfURL(apiURL string) provider.Mode {
	host, _, _ := strings.Cut(strings.TrimPrefix(apiURL, "https://"), "/")
	switch {
	case strings.HasSuffix(host, "-test.adyen.com"):
		return provider.Test
	case strings.HasSuffix(host, ".adyenpayments.com"), strings.HasSuffix(host, "-live.adyen.com"):
		return provider.Live
	default:
		return ""
	}
}

func bad(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }
