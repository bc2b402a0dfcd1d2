// Package idemstandard receives the webhooks of any sender that signs them as Standard Webhooks
// specifies, with a shared secret.
//
// An event's identity is its webhook-id, and its type is the "type" in its body. The
// specification says nothing of resources or their states, so each event stands alone.
package idemstandard

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/idem/idem/provider"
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
func (*Receiver) Kind() string { return "standard" }

// Verify implements [provider.Receiver]. A signature's time must be within five minutes of now.
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	passes := func(verifier *standardwebhooks.Webhook) bool { return verifier.Verify(body, header) == nil }
	if len(body) == 0 || !slices.ContainsFunc(r.verifiers, passes) {
		return nil, provider.ErrSignature
	}
	var e struct {
		Type string         `json:"type"`
		Data jsontext.Value `json:"data"`
	}
	provider.ReadLeniently(body, &e)
	// A sender may encode the data anew for each try. What cannot be formatted compares as it is.
	_ = e.Data.Format(jsontext.ReorderRawObjects(true), jsontext.PreserveRawStrings(false))
	return []provider.Notice{{
		Identity: header.Get(standardwebhooks.HeaderWebhookID), Stable: provider.Digest(e.Type, string(e.Data)),
		Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body),
	}}, nil
}

// Read implements [provider.Receiver].
func (*Receiver) Read(context.Context, provider.Notice) (provider.Reading, error) {
	return provider.Reading{}, nil
}
