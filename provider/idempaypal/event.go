package idempaypal

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/provider"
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
	dot := strings.LastIndexByte(e.Type, '.')
	switch family, verb := e.Type[:max(dot, 0)], e.Type[dot+1:]; {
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

// lives has each kind's statuses, stage by stage. Those of one stage bear each other out.
var lives = map[kind][][]string{
	anOrder:         {{"CREATED"}, {"PAYER_ACTION_REQUIRED", "SAVED", "APPROVED"}, {"COMPLETED"}, {"VOIDED"}},
	anAuthorization: {{"PENDING"}, {"CREATED"}, {"PARTIALLY_CAPTURED"}, {"CAPTURED"}, {"VOIDED", "EXPIRED"}, {"DENIED"}},
	aCapture:        {{"PENDING"}, {"COMPLETED"}, {"PARTIALLY_REFUNDED", "REFUNDED", "REVERSED"}, {"DECLINED", "DENIED", "FAILED"}},
	aRefund:         {{"PENDING"}, {"COMPLETED"}, {"FAILED", "CANCELLED"}},
	aDispute:        {{"OPEN", "WAITING_FOR_BUYER_RESPONSE", "WAITING_FOR_SELLER_RESPONSE", "UNDER_REVIEW", "OTHER"}, {"RESOLVED"}},
}

// rank is 0 for a status that idem does not know.
func rank(k kind, status string) int {
	return slices.IndexFunc(lives[k], func(stage []string) bool { return slices.Contains(stage, status) }) + 1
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
	if o.ID == "" {
		return provider.Reading{}, nil
	}
	reading := provider.Reading{Resource: cmp.Or(string(k), e.ResourceType) + "/" + o.ID, State: o.Status, Rank: rank(k, o.Status)}
	if at, err := time.Parse(time.RFC3339, cmp.Or(o.Updated, e.Created)); err == nil {
		reading.At = at.UTC()
	}
	if k == "" {
		return reading, nil
	}
	// A buyer can approve again after a decline, and a dispute changes any number of times.
	if claimed != "APPROVED" && (k != aDispute || claimed == "CREATED") {
		reading.Change = e.Type + " " + o.Status
	}

	found, err := r.adapter.find(ctx, k, o.ID)
	switch {
	case err != nil:
	case !found.bearsOut(k, claimed, o):
		err = provider.ErrUnconfirmed
	case k == aRefund || k == aDispute:
		reading.News, reading.About, err = r.adapter.returned(ctx, k, found, e.Type == reversed)
	default:
		reading.News, reading.About, err = r.adapter.paid(ctx, k, found, claimed)
	}
	return reading, err
}

// paid reads the whole order of what was found: a voided authorization, for one, does not show
// that part of it was captured.
func (a *Adapter) paid(ctx context.Context, k kind, found *object, claimed string) (_ []provider.News, about *provider.News, err error) {
	order := found
	if k != anOrder {
		order, err = a.find(ctx, anOrder, found.parent(anOrder))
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
	of, err := a.find(ctx, aCapture, captureID)
	if err != nil {
		return nil, nil, err
	}
	payment := cmp.Or(of.parent(anOrder), captureID)
	switch {
	case k == aDispute:
		news = append(news, found.disputeNews(payment))
	case !reversal && !found.negative():
		news = found.refundNews(payment, of.Invoice)
	case !found.negative() && found.Invoice != "" && found.Invoice != of.Invoice: // only a merchant gives it its own
		return nil, nil, provider.ErrUnconfirmed
	default:
		disputes, err := a.disputes(ctx, payment, captureID)
		if err != nil && !provider.IsStatus(err, http.StatusForbidden) { // an app that may not read disputes counts none
			return nil, nil, err
		}
		news = append(news, found.reversalNews(payment, disputes))
	}
	about = &provider.News{Subject: provider.OfPayment, PaymentID: payment, PaymentReference: of.Invoice}
	if len(news) > 0 {
		news[0].PaymentReference = of.Invoice
		about.Subject, about.ID, about.Reference = news[0].Subject, news[0].ID, news[0].Reference
	}
	return news, about, nil
}
