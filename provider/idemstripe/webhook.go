package idemstripe

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

// tolerance is how old a signature may be. Each delivery has a new one.
const tolerance = 5 * time.Minute

// Receiver verifies and reads Stripe's webhooks.
type Receiver struct {
	secrets []string
	account string
}

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the account's receiver, which needs only WebhookSecrets.
func NewReceiver(config Config) (*Receiver, error) {
	if err := provider.CheckSecret("webhook_secrets", config.WebhookSecrets...); err != nil {
		return nil, err
	}
	return &Receiver{secrets: slices.Clone(config.WebhookSecrets), account: config.Account}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return providerKind }

// Verify implements [provider.Receiver].
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	if !r.signed(header.Get("Stripe-Signature"), body) {
		return nil, provider.ErrSignature
	}
	var e struct {
		ID   string `json:"id"`
		Type string `json:"type"`
		Data struct {
			Object struct {
				ID       string `json:"id"`
				Amount   int64  `json:"amount"`
				Currency string `json:"currency"`
				Status   string `json:"status"`
			} `json:"object"`
		} `json:"data"`
	}
	provider.ReadLeniently(body, &e)
	o := &e.Data.Object
	if e.ID == "" {
		e.ID = provider.Digest(string(body))
	}
	// Two endpoints may get one event in two API versions, so few fields are sure to be the same.
	stable := provider.Digest(e.Type, o.ID, strconv.FormatInt(o.Amount, 10), o.Currency, o.Status)
	return []provider.Notice{{Identity: e.ID, Stable: stable, Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body)}}, nil
}

func signatureOf(secret, timestamp string, body []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(timestamp + "."))
	mac.Write(body)
	return mac.Sum(nil)
}

func (r *Receiver) signed(header string, body []byte) bool {
	var timestamp string
	var signatures [][]byte
	for part := range strings.SplitSeq(header, ",") {
		switch scheme, value, _ := strings.Cut(strings.TrimSpace(part), "="); scheme {
		case "t":
			timestamp = value
		case "v1":
			if signature, err := hex.DecodeString(value); err == nil {
				signatures = append(signatures, signature)
			}
		}
	}
	if seconds, err := strconv.ParseInt(timestamp, 10, 64); err != nil || time.Since(time.Unix(seconds, 0)) > tolerance {
		return false
	}
	return slices.ContainsFunc(r.secrets, func(secret string) bool {
		want := signatureOf(secret, timestamp, body)
		return slices.ContainsFunc(signatures, func(got []byte) bool { return hmac.Equal(got, want) })
	})
}
