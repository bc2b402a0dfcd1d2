package idemhmac

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

// Config is one sender.
type Config struct {
	// WebhookSecrets are the keys of the HMAC. Any of them passes.
	WebhookSecrets []string
	Signature      Signature
	// EventID is where the sender puts what is the same on every delivery of an event. It is required.
	// Prefer a field, since a header is not signed.
	EventID Source
	// EventType is where it puts the event's type. Without one, the type is "unknown".
	EventType Source
	// ForwardHeaders are further headers to store with each webhook, for a destination that takes the
	// sender's own format.
	ForwardHeaders []string
}

// Signature says how a sender signs the body.
type Signature struct {
	// Header has the signature, after Prefix.
	Header, Prefix string
	// Hash is "sha256", which is the default, "sha512" or "sha1".
	Hash string
	// Encoding is "hex", which is the default, or "base64".
	Encoding string
}

// Source is either a header, or a field of the JSON body such as "data.id".
type Source struct{ Header, Field string }

// credentialHeaders must never be stored.
var credentialHeaders = []string{"Authorization", "Proxy-Authorization", "Cookie"}

func (c *Config) check() error {
	if err := provider.CheckSecret("webhook_secrets", c.WebhookSecrets...); err != nil {
		return err
	}
	switch {
	case c.Signature.Header == "":
		return &provider.InputError{Field: "signature", Reason: `is required, as in { header = "X-Signature" }`}
	case hashes[c.Signature.Hash] == nil:
		return &provider.InputError{Field: "signature.hash", Reason: "must be one of: sha1, sha256, sha512"}
	case encodings[c.Signature.Encoding] == nil:
		return &provider.InputError{Field: "signature.encoding", Reason: "must be one of: base64, hex"}
	case c.EventID == Source{}:
		return &provider.InputError{Field: "event_id", Reason: `is required, as in { field = "id" } or { header = "X-Delivery" }`}
	}
	for _, name := range c.ForwardHeaders {
		if err := checkHeader("forward_headers", name); err != nil {
			return err
		}
		if slices.Contains(credentialHeaders, http.CanonicalHeaderKey(name)) {
			return &provider.InputError{Field: "forward_headers", Reason: "must not name a header that holds credentials, since it would be stored"}
		}
	}
	return cmp.Or(checkHeader("signature.header", c.Signature.Header), c.EventID.check("event_id"), c.EventType.check("event_type"))
}

func (s Source) check(setting string) error {
	switch {
	case s.Header != "" && s.Field != "":
		return &provider.InputError{Field: setting, Reason: "takes a header or a field, not both"}
	case s.Header != "":
		return checkHeader(setting+".header", s.Header)
	case s.Field != "" && slices.Contains(strings.Split(s.Field, "."), ""):
		return &provider.InputError{Field: setting + ".field", Reason: `must be names with dots between them, such as "data.id"`}
	default:
		return nil
	}
}

func checkHeader(setting, name string) error {
	if !httpguts.ValidHeaderFieldName(name) {
		return &provider.InputError{Field: setting, Reason: "is not the name of a header"}
	}
	return nil
}

// Descriptor describes a sender that signs with an HMAC, and its settings.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind: kind,
		Settings: []descriptor.Setting{
			{Name: "webhook_secrets", Type: descriptor.List, Role: descriptor.WebhookSecret},
			{Name: "signature", Type: descriptor.Table, Keys: []string{"header", "prefix", "hash", "encoding"}},
			{Name: "event_id", Type: descriptor.Table, Keys: []string{"header", "field"}},
			{Name: "event_type", Type: descriptor.Table, Keys: []string{"header", "field"}},
			{Name: "forward_headers", Type: descriptor.List},
		},
		NewReceiver: func(a descriptor.Account) (provider.Receiver, error) {
			return NewReceiver(Config{
				WebhookSecrets: a.Values["webhook_secrets"], ForwardHeaders: a.Values["forward_headers"],
				Signature: Signature{
					Header: a.Value("signature.header"), Prefix: a.Value("signature.prefix"),
					Hash: a.Value("signature.hash"), Encoding: a.Value("signature.encoding"),
				},
				EventID:   Source{Header: a.Value("event_id.header"), Field: a.Value("event_id.field")},
				EventType: Source{Header: a.Value("event_type.header"), Field: a.Value("event_type.field")},
			})
		},
	}
}
