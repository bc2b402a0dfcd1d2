package idemflutterwave

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// Receiver verifies and reads Flutterwave's webhooks. Nothing signs their bodies, so it believes
// only what a lookup shows.
type Receiver struct {
	adapter *Adapter
	// secrets are hashed, so that a comparison does not give their length away.
	secrets [][sha256.Size]byte
	// firstSecret is what a forwarded webhook carries.
	firstSecret string
}

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the account's receiver, which needs APIKey as well as WebhookSecrets.
func NewReceiver(config Config) (*Receiver, error) {
	adapter, err := New(config)
	if err = cmp.Or(err, provider.CheckSecret("webhook_secrets", config.WebhookSecrets...)); err != nil {
		return nil, err
	}
	r := &Receiver{adapter: adapter, firstSecret: config.WebhookSecrets[0]}
	for _, secret := range config.WebhookSecrets {
		r.secrets = append(r.secrets, sha256.Sum256([]byte(secret)))
	}
	return r, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return providerKind }

// Verify implements [provider.Receiver].
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	got := sha256.Sum256([]byte(header.Get("Verif-Hash")))
	if len(body) == 0 || !slices.ContainsFunc(r.secrets, func(want [sha256.Size]byte) bool { return subtle.ConstantTimeCompare(got[:], want[:]) == 1 }) {
		return nil, provider.ErrSignature
	}
	data := provider.AsJSON(body)
	eventType, o := readEvent(data)
	identity := provider.Digest(string(body))
	if o.ID != "" {
		identity = provider.Digest(eventType, string(o.ID), o.status(), o.Meta.Disbursement)
	}
	stable := provider.Digest(o.amount(), o.Currency, string(o.TxRef), string(o.TransactionID))
	notice := provider.Notice{Identity: identity, Stable: stable, Type: eventType, Data: data}
	if strings.HasPrefix(eventType, "chargeback.") {
		notice.Occurrence = provider.Digest(webhook.Normalize(data)) // a chargeback can come back to a status
	}
	return []provider.Notice{notice}, nil
}

// readEvent also knows the bare objects that name no event: a refund, and a charge in the older format.
func readEvent(data []byte) (eventType string, _ *object) {
	var e struct {
		object
		Event string `json:"event"`
		Data  object `json:"data"`
	}
	provider.ReadLeniently(data, &e)
	switch {
	case e.Event != "":
		return e.Event, &e.Data
	case e.AmountRefunded != "":
		return "refund", &e.object
	case e.TxRef != "":
		return "charge.completed", &e.object
	default:
		return "unknown", &object{}
	}
}

// topic is how to confirm and read the events of one kind of object.
type topic struct {
	subject provider.Subject
	stage   func(status string) stage
	find    func(ctx context.Context, a *Adapter, claimed *object) (*object, error)
	// news is nil for a transaction, which is its own payment.
	news func(o *object, transactionID, currency string) ([]provider.News, error)
}

var topics = map[string]topic{
	"charge": {
		subject: provider.OfPayment, stage: func(status string) stage { return transactionStages[status] },
		find: func(ctx context.Context, a *Adapter, o *object) (*object, error) {
			return a.transaction(ctx, string(o.ID), "")
		},
	},
	"refund": {
		subject: provider.OfRefund, stage: refundStage, news: (*object).refundNews,
		find: func(ctx context.Context, a *Adapter, o *object) (*object, error) { return a.refund(ctx, string(o.ID)) },
	},
	"chargeback": {
		subject: provider.OfDispute, stage: func(status string) stage { return chargebackStages[status] }, news: (*object).chargebackNews,
		find: func(ctx context.Context, a *Adapter, o *object) (*object, error) {
			listed, err := a.chargebacks(ctx, o.FlwRef, o.since())
			if i := slices.IndexFunc(listed, func(c object) bool { return c.ID == o.ID }); i >= 0 {
				return &listed[i], nil
			}
			return nil, err
		},
	},
}

// transferLifecycle is that of the one object with a status and events that is no part of a payment.
var transferLifecycle = webhook.Lifecycle{{Once: "new"}, {Once: "pending"}, {Once: "successful"}, {Once: "failed"}}

// Read implements [provider.Receiver]. Events have no time of their own, so Rank orders them.
func (r *Receiver) Read(ctx context.Context, notice provider.Notice) (provider.Reading, error) {
	eventType, claimed := readEvent(notice.Data)
	kind, _, _ := strings.Cut(eventType, ".")
	if kind == "transfer" && claimed.ID != "" {
		return provider.Reading{Resource: "transfer/" + string(claimed.ID), State: claimed.status(), Rank: transferLifecycle.Rank(claimed.status())}, nil
	}
	t, known := topics[kind]
	if !known || claimed.ID == "" {
		return provider.Reading{}, nil
	}
	asked := time.Now().UTC()
	found, err := t.find(ctx, r.adapter, claimed)
	if found == nil || !t.bearsOut(found, claimed) {
		return provider.Reading{}, cmp.Or(err, provider.ErrUnconfirmed)
	}
	status := cmp.Or(claimed.status(), found.status())
	reading := provider.Reading{
		Resource: kind + "/" + string(found.ID), State: status, Change: strings.TrimSpace(status + " " + claimed.Meta.Disbursement), Rank: t.stage(status).rank,
	}
	// One verdict on a chargeback can overturn another. The lookup shows that this one stands now.
	if t.subject == provider.OfDispute && status == found.status() {
		reading.At, reading.Recurs = asked, true
	}

	paid := found
	if t.news != nil {
		if found.TransactionID == "" {
			return reading, nil
		}
		paid, err = r.adapter.transaction(ctx, string(found.TransactionID), "")
		if paid == nil {
			return provider.Reading{}, cmp.Or(err, provider.ErrUnconfirmed)
		}
	}
	reading.About, reading.News = t.tell(found, paid)
	webhook.DateDisputes(reading.News, asked)
	webhook.SetMode(&reading, r.adapter.Describe().Mode)
	return reading, nil
}

// tell puts the transaction's news first, in case this event has overtaken that one. An event
// whose amounts cannot be read stands alone.
func (t *topic) tell(found, paid *object) (about *provider.News, news []provider.News) {
	about = &provider.News{Subject: t.subject, PaymentID: string(paid.ID), PaymentReference: string(paid.TxRef)}
	news, err := paid.tryNews()
	// An event cannot tell a wait for the bank from one for the buyer.
	news = slices.DeleteFunc(news, func(n provider.News) bool { return n.State == provider.StatePending })
	if t.news != nil && err == nil {
		var own []provider.News
		own, err = t.news(found, string(paid.ID), paid.Currency)
		about.ID, about.Reference, news = string(found.ID), found.reference(), append(news, own...)
	}
	if err != nil {
		return nil, nil
	}
	return about, news
}

// bearsOut reports whether an object is as an event claims, or has since moved on from that. The
// event's own words reach the user's handler, so its amount and reference must be true too.
func (t *topic) bearsOut(found, claimed *object) bool {
	agree := func(claim, truth string) bool { return claim == "" || strings.EqualFold(claim, truth) }
	then, now := t.stage(claimed.status()), t.stage(found.status())
	movedOn := then.rank > 0 && then.rank < now.rank || then.rank == 1 && now.rank == 1
	if !movedOn && !agree(claimed.status(), found.status()) {
		return false
	}
	if t.subject != provider.OfPayment {
		return agree(claimed.amount(), found.amount()) && (found.TransactionID == "" || agree(string(claimed.TransactionID), string(found.TransactionID)))
	}
	// A capture may have taken less than was authorized.
	return (movedOn || agree(claimed.amount(), found.amount())) && agree(claimed.Currency, found.Currency) && agree(string(claimed.TxRef), string(found.TxRef))
}
