// Package idemhmac receives the webhooks of any sender that signs the body with an HMAC, and puts
// that signature in a header.
//
// Nothing is known of such a sender's resources, so each event stands alone: none is stale, and
// events come in no particular order.
package idemhmac

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // Some senders offer nothing else, and SHA-1's collisions do not break its HMAC.
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

const kind = "hmac"

var (
	hashes    = map[string]func() hash.Hash{"sha1": sha1.New, "sha256": sha256.New, "sha512": sha512.New}
	encodings = map[string]func(string) ([]byte, error){"hex": hex.DecodeString, "base64": base64.StdEncoding.DecodeString}
)

// Receiver verifies one sender's webhooks.
type Receiver struct{ config Config }

var (
	_ provider.Receiver  = (*Receiver)(nil)
	_ provider.Forwarder = (*Receiver)(nil)
)

// NewReceiver returns the sender's receiver. A wrong setting is a [*provider.InputError].
func NewReceiver(config Config) (*Receiver, error) {
	config.WebhookSecrets = slices.Clone(config.WebhookSecrets)
	config.ForwardHeaders = slices.Clone(config.ForwardHeaders)
	config.Signature.Hash = cmp.Or(strings.ToLower(config.Signature.Hash), "sha256")
	config.Signature.Encoding = cmp.Or(strings.ToLower(config.Signature.Encoding), "hex")
	if err := config.check(); err != nil {
		return nil, err
	}
	return &Receiver{config: config}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return kind }

// Verify implements [provider.Receiver]. An event that has no ID is known by its contents.
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	if len(body) == 0 || !r.isSigned(header, body) {
		return nil, provider.ErrSignature
	}
	eventType := cmp.Or(r.config.EventType.read(header, body), "unknown")
	data := provider.AsJSON(body)
	contents := string(body)
	if jsontext.Value(body).IsValid() {
		contents = webhook.Normalize(body) // a sender may encode it anew for each try
	}
	stable := provider.Digest(eventType, contents)
	return []provider.Notice{{Identity: cmp.Or(r.config.EventID.read(header, body), stable), Stable: stable, Type: eventType, Data: data}}, nil
}

func (r *Receiver) isSigned(header http.Header, body []byte) bool {
	scheme := &r.config.Signature
	encoded, hasPrefix := strings.CutPrefix(header.Get(scheme.Header), scheme.Prefix)
	signature, err := encodings[scheme.Encoding](encoded)
	if !hasPrefix || err != nil {
		return false
	}
	return slices.ContainsFunc(r.config.WebhookSecrets, func(secret string) bool {
		mac := hmac.New(hashes[scheme.Hash], []byte(secret))
		mac.Write(body)
		return hmac.Equal(signature, mac.Sum(nil))
	})
}

// read returns the text or the number at the source, or "" if there is none.
func (s Source) read(header http.Header, body []byte) string {
	if s.Field == "" {
		return header.Get(s.Header)
	}
	value := jsontext.Value(body)
	for name := range strings.SplitSeq(s.Field, ".") {
		var members map[string]jsontext.Value
		provider.ReadLeniently(value, &members)
		value = members[name]
	}
	if value.Kind() == '0' {
		return string(value)
	}
	var text string
	provider.ReadLeniently(value, &text)
	return text
}

// Read implements [provider.Receiver].
func (*Receiver) Read(context.Context, provider.Notice) (provider.Reading, error) {
	return provider.Reading{}, nil
}

// KeptHeaders implements [provider.Forwarder].
func (r *Receiver) KeptHeaders() []string {
	names := append([]string{r.config.Signature.Header, r.config.EventID.Header, r.config.EventType.Header}, r.config.ForwardHeaders...)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Sign implements [provider.Forwarder]. The sender's own signature has no time limit.
func (*Receiver) Sign(http.Header, []byte) error { return nil }
