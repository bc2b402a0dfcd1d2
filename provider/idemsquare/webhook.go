package idemsquare

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/idem/idem/provider"
)

// Receiver verifies and reads Square's webhooks.
type Receiver struct {
	url     string
	secrets []string
}

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the account's receiver, which needs only WebhookURL and WebhookSecrets.
func NewReceiver(config Config) (*Receiver, error) {
	if err := cmp.Or(provider.CheckSecret("webhook_secrets", config.WebhookSecrets...), provider.CheckSecret("webhook_url", config.WebhookURL)); err != nil {
		return nil, err
	}
	if parsed, err := url.Parse(config.WebhookURL); err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return nil, &provider.InputError{Field: "webhook_url", Reason: "must be the whole URL that is registered at Square, like https://example.com/webhooks/square"}
	}
	return &Receiver{url: config.WebhookURL, secrets: slices.Clone(config.WebhookSecrets)}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return providerKind }

// Verify implements [provider.Receiver].
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	signature := []byte(header.Get(signatureHeader))
	signs := func(secret string) bool { return hmac.Equal(signature, r.signatureOf(secret, body)) }
	if len(body) == 0 || !slices.ContainsFunc(r.secrets, signs) {
		return nil, provider.ErrSignature
	}
	var e event
	var o resource
	provider.ReadLeniently(body, &e)
	provider.ReadLeniently(e.Data.Object[e.kind()], &o)
	if e.ID == "" {
		e.ID = provider.Digest(string(body))
	}
	return []provider.Notice{{
		Identity: e.ID, Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body), Mode: environments[header.Get("Square-Environment")],
		Stable: provider.Digest(e.Type, e.MerchantID, cmp.Or(o.id(), e.Data.ID), o.status(), fmt.Sprint(o.Amount.Amount), o.Amount.Currency),
	}}, nil
}

const signatureHeader = "X-Square-Hmacsha256-Signature"

func (r *Receiver) signatureOf(secret string, body []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(r.url))
	mac.Write(body)
	return base64.StdEncoding.AppendEncode(nil, mac.Sum(nil))
}

var environments = map[string]provider.Mode{"Production": provider.Live, "Sandbox": provider.Test}
