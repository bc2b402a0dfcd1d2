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
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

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
func (*Receiver) Kind() string { return "square" }

// Verify implements [provider.Receiver].
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	signature := []byte(header.Get("X-Square-Hmacsha256-Signature"))
	signs := func(secret string) bool {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write([]byte(r.url))
		mac.Write(body)
		return hmac.Equal(signature, base64.StdEncoding.AppendEncode(nil, mac.Sum(nil)))
	}
	if len(body) == 0 || !slices.ContainsFunc(r.secrets, signs) {
		return nil, provider.ErrSignature
	}
	e, _, o := readEvent(body)
	if e.ID == "" {
		e.ID = provider.Digest(string(body))
	}
	stable := provider.Digest(e.Type, e.MerchantID, cmp.Or(o.id(), e.Data.ID), o.status(), fmt.Sprint(o.Amount.Amount), o.Amount.Currency)
	return []provider.Notice{{Identity: e.ID, Stable: stable, Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body)}}, nil
}

type event struct {
	ID         string `json:"event_id"`
	Type       string `json:"type"`
	MerchantID string `json:"merchant_id"`
	CreatedAt  string `json:"created_at"`
	Data       struct {
		ID     string                    `json:"id"`
		Object map[string]jsontext.Value `json:"object"`
	} `json:"data"`
}

// readEvent takes the kind of object from the event's type. What the object calls itself would
// not do: a Terminal's "refund" is a request for one, under another ID.
func readEvent(data []byte) (e event, kind string, object resource) {
	provider.ReadLeniently(data, &e)
	kind, _, _ = strings.Cut(e.Type, ".")
	provider.ReadLeniently(e.Data.Object[kind], &object)
	return e, kind, object
}

// ranks puts statuses in the order of an object's life, for events of the same instant.
var ranks = []string{
	"PENDING", "APPROVED", "COMPLETED", "CANCELED", "REJECTED", "FAILED",
	"INQUIRY_EVIDENCE_REQUIRED", "INQUIRY_PROCESSING", "INQUIRY_CLOSED", "EVIDENCE_REQUIRED", "PROCESSING", "WON", "LOST", "ACCEPTED",
}

// Read implements [provider.Receiver].
func (*Receiver) Read(_ context.Context, notice provider.Notice) (provider.Reading, error) {
	e, kind, o := readEvent(notice.Data)
	reading := provider.Reading{State: o.status(), At: cmp.Or(timeOf(o.UpdatedAt), timeOf(e.CreatedAt))}
	id := cmp.Or(o.id(), e.Data.ID)
	if id == "" {
		return reading, nil
	}
	reading.Resource = kind + "/" + id
	subject := provider.Subject(kind) // Square has the same three names
	if states[subject] == nil {
		return reading, nil
	}
	o.ID = id
	reading.Rank, reading.Change, reading.News = slices.Index(ranks, o.status())+1, changeOf(e.Type, &o), o.news(subject)
	if about := o.about(subject); about.PaymentID != "" && (subject != provider.OfDispute || reading.News != nil) {
		reading.About = &about
	}
	return reading, nil
}

func timeOf(text string) time.Time {
	t, _ := time.Parse(time.RFC3339, text) // zero says "not known"
	return t.UTC()
}

// changeOf names a change by the status and the money. Square announces a completed payment again
// when it adds the fee or the customer, and that must not ship the order again.
func changeOf(eventType string, o *resource) string {
	if o.status() == "" {
		return ""
	}
	switch eventType {
	case "payment.created", "refund.created", "dispute.created":
		return eventType
	case "payment.updated", "refund.updated":
		return fmt.Sprintf("%s %d, %d refunded in %d", o.Status, o.money().Amount, o.Refunded.Amount, len(o.RefundIDs))
	case "dispute.state.updated", "dispute.state.changed":
		// A dispute can come back to a state, so only its version tells a repeat.
		if o.Version != 0 {
			return fmt.Sprint(eventType, " ", o.State, " ", o.Version)
		}
	}
	return ""
}
