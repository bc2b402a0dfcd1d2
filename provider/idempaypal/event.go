package idempaypal

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

const reversed = "PAYMENT.CAPTURE.REVERSED"

type event struct {
	ID           string `json:"id"`
	Type         string `json:"event_type"`
	Created      string `json:"create_time"`
	ResourceType string `json:"resource_type"`
	Resource     object `json:"resource"`
}

func readEvent(data []byte) *event {
	var e event
	provider.ReadLeniently(data, &e)
	e.Resource.ID = cmp.Or(e.Resource.DisputeID, e.Resource.ID)
	return &e
}

// claim returns the kind of the event's resource, if idem knows it, and the status that its
// type says it has reached.
func (e *event) claim() (kind, string) {
	family, verb := webhook.SplitType(e.Type)
	switch {
	case family == "CHECKOUT.ORDER":
		return anOrder, verb
	case family == "PAYMENT.AUTHORIZATION" && verb == "CREATED": // it may be pending, or denied
		return anAuthorization, ""
	case family == "PAYMENT.AUTHORIZATION":
		return anAuthorization, verb
	case family == "PAYMENT.CAPTURE" && (verb == "REFUNDED" || verb == "REVERSED") && e.ResourceType != "capture":
		return aRefund, "COMPLETED"
	case family == "PAYMENT.CAPTURE":
		return aCapture, verb
	case family == "PAYMENT.REFUND":
		return aRefund, verb
	case family == "CUSTOMER.DISPUTE":
		return aDispute, verb
	default:
		return "", ""
	}
}

// lifecycles has the objects that idem looks up. The statuses of one stage bear each other out.
var lifecycles = map[kind]webhook.Lifecycle{
	anOrder: {{Once: "CREATED"}, {Recurring: "PAYER_ACTION_REQUIRED SAVED APPROVED"}, {Once: "COMPLETED"}, {Once: "VOIDED"}},
	anAuthorization: {
		{Once: "PENDING"}, {Once: "CREATED"}, {Recurring: "PARTIALLY_CAPTURED"}, {Once: "CAPTURED"}, {Once: "VOIDED EXPIRED"}, {Once: "DENIED"},
	},
	aCapture: {{Once: "PENDING"}, {Once: "COMPLETED"}, {Once: "REFUNDED REVERSED", Recurring: "PARTIALLY_REFUNDED"}, {Once: "DECLINED DENIED FAILED"}},
	aRefund:  {{Once: "PENDING"}, {Once: "COMPLETED"}, {Once: "FAILED CANCELLED"}},
	aDispute: {{Recurring: "OPEN WAITING_FOR_BUYER_RESPONSE WAITING_FOR_SELLER_RESPONSE UNDER_REVIEW OTHER"}, {Recurring: "RESOLVED"}},
}

var itemLifecycle = webhook.Lifecycle{
	{Once: "PENDING"}, {Recurring: "ONHOLD UNCLAIMED BLOCKED"}, {Once: "SUCCESS FAILED DENIED"}, {Once: "RETURNED REFUNDED REVERSED"},
}

// otherLifecycles has the other objects that have a status, by how their events' types start.
var otherLifecycles = map[string]webhook.Lifecycle{
	"BILLING.PLAN":         {{Once: "CREATED"}, {Recurring: "ACTIVE INACTIVE"}},
	"BILLING.SUBSCRIPTION": {{Once: "APPROVAL_PENDING"}, {Once: "APPROVED"}, {Recurring: "ACTIVE SUSPENDED"}, {Once: "CANCELLED EXPIRED"}},
	"INVOICING.INVOICE": {
		{Once: "DRAFT"}, {Once: "SCHEDULED"}, {Recurring: "SENT UNPAID PAYMENT_PENDING PARTIALLY_PAID MARKED_AS_PAID MARKED_AS_REFUNDED"},
		{Once: "PAID CANCELLED"}, {Recurring: "PARTIALLY_REFUNDED"}, {Once: "REFUNDED"},
	},
	"PAYMENT.PAYOUTS-ITEM": itemLifecycle,
	"PAYMENT.PAYOUTSBATCH": {{Once: "PENDING"}, {Once: "PROCESSING"}, {Once: "SUCCESS DENIED CANCELED"}},
	// These events are about a sale or about one of its refunds.
	"PAYMENT.SALE": {{Once: "pending"}, {Once: "completed denied"}, {Recurring: "partially_refunded"}, {Once: "refunded reversed cancelled failed"}},
}

// rank is 0 for a status that idem does not know.
func rank(k kind, status string) int { return lifecycles[k].Rank(status) }

// anyResource has the ID and the status of any of PayPal's objects, which spell them in several ways.
type anyResource struct {
	ID        string `json:"id"`
	DisputeID string `json:"dispute_id"`
	ItemID    string `json:"payout_item_id"`

	Status     string `json:"status"`
	State      string `json:"state"`
	ItemStatus string `json:"transaction_status"`

	Invoice struct {
		ID     string `json:"id"`
		Status string `json:"status"`
	} `json:"invoice"`
	Batch struct {
		ID     string `json:"payout_batch_id"`
		Status string `json:"batch_status"`
	} `json:"batch_header"`
}

// identify names the event's resource, its place in that resource's life, and its change.
func (e *event) identify(k kind, data []byte) provider.Reading {
	var raw struct {
		Resource jsontext.Value `json:"resource"`
	}
	var o anyResource
	provider.ReadLeniently(data, &raw)
	provider.ReadLeniently(raw.Resource, &o)
	id := cmp.Or(o.DisputeID, o.ID, o.ItemID, o.Invoice.ID, o.Batch.ID)
	if id == "" {
		return provider.Reading{}
	}
	family, verb := webhook.SplitType(e.Type)
	life := lifecycles[k]
	if k == "" {
		life = otherLifecycles[strings.TrimSuffix(family, ".PAYMENT")]
	}
	status := cmp.Or(o.Status, o.State, o.ItemStatus, o.Invoice.Status, o.Batch.Status)
	created := webhook.ParseTime(e.Created)
	reading := provider.Reading{
		Resource: cmp.Or(string(k), e.ResourceType) + "/" + id, State: status,
		At: cmp.Or(webhook.ParseTime(e.Resource.Updated), created), Rank: life.Rank(status),
	}
	// Each failed payment of a subscription is an event of its own, whatever the subscription's status.
	announcesStatus := verb != "UPDATED" && !strings.HasSuffix(family, ".PAYMENT")
	if verb == "CREATED" && life != nil || announcesStatus && life.EnteredOnce(status) {
		reading.Change = e.Type + " " + status
	} else {
		reading.Change = webhook.ChangeByContent(e.Type, created, raw.Resource)
	}
	return reading
}

// reached reports whether an object whose status is now can have had the claimed one.
func reached(k kind, claimed, now string) bool {
	was, is := rank(k, claimed), rank(k, now)
	if declined := rank(k, "DENIED"); is > 0 && is == declined { // only what is pending can be
		return was <= 1 || was == declined
	}
	if k == anOrder && claimed == "APPROVED" && now == "PAYER_ACTION_REQUIRED" {
		return false
	}
	return was <= is
}

// bearsOut reports whether a lookup agrees with an event. Its object may have moved on since.
func (o *object) bearsOut(k kind, claimed string, e *object) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return o.ID == e.ID && reached(k, claimed, o.Status) && reached(k, e.Status, o.Status) &&
		(e.Amount.Value == "" || e.Amount.money() == o.Amount.money()) &&
		!differ(e.Invoice, o.Invoice) && !differ(e.Custom, o.Custom) && !differ(e.Outcome.Code, o.Outcome.Code)
}

// Read implements [provider.Receiver]. The signature covers only a CRC-32 of the body, so all
// news comes from a lookup. An event of a kind that idem does not know has none.
func (r *Receiver) Read(ctx context.Context, notice provider.Notice) (provider.Reading, error) {
	e := readEvent(notice.Data)
	o := &e.Resource
	k, claimed := e.claim()
	reading := e.identify(k, notice.Data)
	mode := cmp.Or(notice.Mode, r.adapter.Describe().Mode)
	if strings.HasPrefix(e.Type, "PAYMENT.PAYOUTS") {
		var err error
		reading.News, reading.About, err = r.adapter.readPayoutEvent(ctx, notice.Data)
		webhook.SetMode(&reading, mode)
		return reading, err
	}
	if k == "" || o.ID == "" {
		return reading, nil
	}

	asked := time.Now().UTC()
	found, err := r.adapter.find(ctx, k, o.ID)
	switch {
	case err != nil:
		return reading, err
	case !found.bearsOut(k, claimed, o):
		err = provider.ErrUnconfirmed
	case k == aRefund || k == aDispute:
		reading.News, reading.About, err = r.adapter.returned(ctx, k, found, e.Type == reversed)
	default:
		reading.News, reading.About, err = r.adapter.paid(ctx, k, found, claimed)
	}
	webhook.DateDisputes(reading.News, asked)
	webhook.SetMode(&reading, mode)
	return reading, err
}

// paid reads the whole order of what was found: a voided authorization, for one, does not show
// that part of it was captured.
func (a *Adapter) paid(ctx context.Context, k kind, found *object, claimed string) (_ []provider.News, about *provider.News, err error) {
	order := found
	if k != anOrder {
		order, err = a.find(ctx, anOrder, found.parent(anOrder))
		order = order.narrow(found.ID)
		order.update(k, found)
	}
	about = &provider.News{Subject: provider.OfPayment, PaymentID: cmp.Or(order.ID, found.ID), PaymentReference: found.Invoice}
	if len(order.Units) == 1 {
		about.PaymentReference = order.Units[0].Invoice
		if claimed == "REFUNDED" || claimed == "REVERSED" { // in this shape the event does not name the refund
			news, err := a.history(ctx, order)
			return news, about, err
		}
	}
	return order.orderNews(), about, err
}

// returned reads a refund, a reversal or a dispute, which names only its capture.
func (a *Adapter) returned(ctx context.Context, k kind, found *object, reversal bool) (news []provider.News, about *provider.News, err error) {
	captureID := found.parent(aCapture)
	l, err := a.ledgerOfCapture(ctx, captureID)
	if err != nil {
		return nil, nil, err
	}
	switch {
	case k == aDispute:
		news = l.disputeNews(found)
	case reversal && !found.isReversal() && found.Invoice != "" && found.Invoice != l.invoice: // only a merchant gives it its own
		return nil, nil, provider.ErrUnconfirmed
	default:
		news, err = a.returnNews(ctx, l, found, reversal || found.isReversal())
	}
	if err != nil {
		return nil, nil, err
	}
	for i := range news {
		news[i].PaymentReference = l.reference
	}
	about = &provider.News{Subject: provider.OfPayment, PaymentID: l.paymentID, PaymentReference: l.reference}
	if len(news) > 0 {
		about.Subject, about.ID, about.Reference = news[0].Subject, news[0].ID, news[0].Reference
	}
	return news, about, nil
}
