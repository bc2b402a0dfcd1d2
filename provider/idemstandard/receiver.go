// Package idemstandard receives the webhooks of any sender that signs them as Standard Webhooks
// specifies, with a shared secret.
//
// An event's identity is its webhook-id, and its type is the "type" in its body. It is about a
// resource if its "data" has an "id": then "timestamp" orders that resource's events, and a
// "status" in the data is its state. Any other event stands alone.
//
// Svix's headers, such as svix-id, are taken as well.
package idemstandard

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// Config is one sender.
type Config struct {
	// WebhookSecrets are the endpoint's signing secrets, each whsec_ and base64. Any of them passes.
	WebhookSecrets []string
}

// Receiver verifies one sender's webhooks.
type Receiver struct{ verifiers []*standardwebhooks.Webhook }

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the sender's receiver. A wrong setting is a [*provider.InputError].
func NewReceiver(config Config) (*Receiver, error) {
	if err := provider.CheckSecret("webhook_secrets", config.WebhookSecrets...); err != nil {
		return nil, err
	}
	var r Receiver
	for _, secret := range config.WebhookSecrets {
		verifier, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return nil, &provider.InputError{Field: "webhook_secrets", Reason: "must each be whsec_ and then base64"}
		}
		r.verifiers = append(r.verifiers, verifier)
	}
	return &r, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return kind }

// Verify implements [provider.Receiver]. A signature's time must be within five minutes of now.
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	header = standardHeaders(header)
	passes := func(verifier *standardwebhooks.Webhook) bool { return verifier.Verify(body, header) == nil }
	if len(body) == 0 || !slices.ContainsFunc(r.verifiers, passes) {
		return nil, provider.ErrSignature
	}
	var e event
	provider.ReadLeniently(body, &e)
	return []provider.Notice{{
		Identity: header.Get(standardwebhooks.HeaderWebhookID), Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body),
		Stable: provider.Digest(e.Type, webhook.Normalize(e.Data)), // a sender may encode the data anew for each try
	}}, nil
}

// standardHeaders gives Svix's headers their standard names. It never mixes the two sets.
func standardHeaders(header http.Header) http.Header {
	if header.Get(standardwebhooks.HeaderWebhookSignature) != "" {
		return header
	}
	renamed := http.Header{}
	for _, name := range []string{"id", "timestamp", "signature"} {
		renamed.Set("webhook-"+name, header.Get("svix-"+name))
	}
	return renamed
}

type event struct {
	Type      string         `json:"type"`
	Timestamp string         `json:"timestamp"`
	Data      jsontext.Value `json:"data"`
}

// Read implements [provider.Receiver]. No sender's state machine is known, so events of the same
// time are in no order, and are duplicates only if their data is equal too.
func (*Receiver) Read(_ context.Context, notice provider.Notice) (provider.Reading, error) {
	var e event
	var object struct {
		ID     jsontext.Value `json:"id"`
		Status string         `json:"status"`
	}
	provider.ReadLeniently(notice.Data, &e)
	provider.ReadLeniently(e.Data, &object)
	if idKind := object.ID.Kind(); idKind != '"' && idKind != '0' || string(object.ID) == `""` {
		return provider.Reading{}, nil
	}
	family, _ := webhook.SplitType(e.Type)
	reading := provider.Reading{
		Resource: family + "/" + strings.Trim(webhook.Normalize(object.ID), `"`), State: object.Status, At: webhook.ParseTime(e.Timestamp),
	}
	if !reading.At.IsZero() {
		reading.Change = webhook.ChangeByContent(e.Type, reading.At, e.Data)
	}
	return reading, nil
}
