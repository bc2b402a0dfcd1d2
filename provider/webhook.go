package provider

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/idem/idem/internal/wire"
)

// Receiver verifies and reads the webhooks of one account.
type Receiver interface {
	// Kind is the provider's, such as "stripe". It starts the type of each event.
	Kind() string

	// Verify checks a webhook as the provider specifies, and returns its events. It runs
	// before the acknowledgement, so it makes no lookup. A signed body of an unknown type,
	// shape or version is still an event.
	//
	// A webhook that is not the provider's gets [ErrSignature]. Any other error asks the
	// provider to deliver it again.
	Verify(ctx context.Context, header http.Header, body []byte) ([]Notice, error)

	// Read says what a verified event means, as far as it can be read. Where the proof
	// covers the body poorly, it looks the resource up, takes its News from there, and
	// returns [ErrUnconfirmed] if the provider does not bear the event out.
	Read(ctx context.Context, notice Notice) (Reading, error)
}

// Forwarder is a [Receiver] whose webhooks can be passed on in the provider's own format.
type Forwarder interface {
	// KeptHeaders names the headers to store with a webhook. None of them may be a secret.
	KeptHeaders() []string
	// Sign completes the stored headers, so that the provider's own verifier accepts the body now. It
	// renews a signature that has a time limit, and adds a header that is a secret. The header already
	// has the Webhook-Id that the webhook is passed on with.
	Sign(header http.Header, body []byte) error
}

// ThinEventReader is the [Adapter] of a provider that has events with no content.
type ThinEventReader interface {
	// ReadThinEvent is like [Receiver.Read], but takes the news from a lookup of the event's object.
	ReadThinEvent(ctx context.Context, notice Notice) (Reading, error)
}

var (
	// ErrSignature means that a webhook's proof is missing, wrong or too old.
	ErrSignature = errors.New("the signature is missing, wrong or too old")
	// ErrUnconfirmed means that a lookup does not show what an event claims, or not yet.
	ErrUnconfirmed = errors.New("the provider does not confirm the event")
)

// Notice is one verified event.
type Notice struct {
	// Identity is the same on every delivery of the event, and on no other event of the account.
	Identity string
	// Stable is a [Digest] of the fields that no redelivery changes.
	Stable string
	// Type is the provider's own, or "unknown".
	Type string
	// Data is the event's JSON, byte for byte. For a body that is not JSON, it is that body
	// as a JSON string.
	Data []byte

	// Mode is for a provider that tells it outside Data, or does not sign it.
	Mode Mode
	// Occurrence is for a provider that can report a change a second time under the first report's
	// Identity. Each Occurrence is read and applied to payments, and Change decides whether the
	// handler gets it.
	Occurrence string
}

// Reading is what an event means. Its zero value is an event that stands alone.
type Reading struct {
	// Resource names the object that the event is about, such as "refund/re_1".
	Resource string
	// State is the object's, in the provider's words.
	State string
	// Change is equal in two events of a resource only if they report the same change. A second
	// partial refund is another change. If it is empty, the event is always a change of its own.
	Change string
	// Recurs says that the Change can happen again once the resource has left State. An event that
	// brings the resource back to State is then no duplicate.
	Recurs bool
	// Enters says that the event itself tells of a change of State, so that it is no mere update.
	Enters bool
	// At and then Rank put a resource's events in order. Rank is the State's place in the
	// object's life, from 1, and decides alone where At is zero or equal. Events that neither
	// tells apart are in no order.
	At   time.Time
	Rank int

	// Thin says that the event may be about a payment, but that only a [ThinEventReader] can tell.
	Thin bool
	// News is what it says of a payment, if anything.
	News []News
	// About names the payment even if there is no news, so that the event is known to be of
	// one of idem's own. Only its Subject and its IDs and references are set. It is nil for what
	// idem's own events would not tell, such as a fraud warning, which then goes to the handler.
	About *News
	// Refunded is the payment's total, from an event that does not name the refunds. If it is more
	// than idem knows of, they are looked up.
	Refunded int64
	// Suspect is the inbox's word that the event cannot be trusted, and the payment is to be looked up.
	Suspect bool
}

// Digest hashes fields so that no two lists meet.
func Digest(fields ...string) string {
	sum := sha256.Sum256(wire.AppendList(nil, fields))
	return hex.EncodeToString(sum[:16])
}

// AsJSON returns a verified body as a [Notice.Data].
func AsJSON(body []byte) []byte {
	if jsontext.Value(body).IsValid(jsontext.AllowDuplicateNames(true)) {
		return body
	}
	quoted, _ := jsontext.AppendQuote(nil, body) // it replaces what is not UTF-8
	return quoted
}

// ReadLeniently decodes as much of an event as fits out. A field of another type, as another
// API version may have, is left as it is.
func ReadLeniently[T any](data []byte, out *T) {
	// Nearly every event fits, and a strict reading takes one pass where a lenient one takes two.
	before := *out
	if json.Unmarshal(data, out, jsontext.AllowDuplicateNames(true), nameMatching[T]()) == nil {
		return
	}
	*out = before
	_ = json.Unmarshal(data, out, jsonv1.ReportErrorsWithLegacySemantics(true), jsontext.AllowDuplicateNames(true), nameMatching[T]())
}
