package idemstripe

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// snapshotEvent is an event that holds its object.
type snapshotEvent struct {
	Object   string `json:"object"`
	Account  string `json:"account"`
	Created  int64  `json:"created"`
	Livemode *bool  `json:"livemode"`
	Data     struct {
		Object   jsontext.Value `json:"object"`
		Previous jsontext.Value `json:"previous_attributes"`
	} `json:"data"`
}

// Read implements [provider.Receiver].
func (r *Receiver) Read(_ context.Context, notice provider.Notice) (provider.Reading, error) {
	var e snapshotEvent
	provider.ReadLeniently(notice.Data, &e)
	if e.Data.Object == nil {
		return readThin(notice), nil
	}
	var o resource
	provider.ReadLeniently(e.Data.Object, &o)
	reading := provider.Reading{State: o.Status, At: timeOf(e.Created)}
	if o.ID == "" {
		return reading, nil
	}
	e.identify(&reading, notice.Type, &o)
	addNews(&reading, notice.Type, &o)
	if !reading.At.IsZero() {
		// Stripe's times are whole seconds, so the rank puts the events of one second in order.
		webhook.DateDisputes(reading.News, reading.At.Add(time.Duration(reading.Rank)*time.Microsecond))
	}
	webhook.SetMode(&reading, modeOf(e.Livemode))
	// A platform that uses a seller's own API key gets that seller's events with the account's ID too.
	if e.Account != r.account {
		setConnectedAccount(&reading, e.Account)
	}
	return reading, nil
}

// reusableIDs are the objects whose IDs are not Stripe's own making. Two connected accounts can
// have the same one, and a deleted object's can be given to a new one.
var reusableIDs = []string{"capability", "coupon", "plan", "product"}

// identify names the event's resource and its change.
func (e *snapshotEvent) identify(reading *provider.Reading, eventType string, o *resource) {
	var previous struct {
		Status jsontext.Value `json:"status"`
	}
	provider.ReadLeniently(e.Data.Previous, &previous)
	_, verb := webhook.SplitType(eventType)
	life := lifecycles[o.Object]
	createdOrDeleted := verb == "created" || verb == "deleted"

	reading.Resource = o.Object + "/" + o.ID
	reading.Rank = life.EventRank(o.Status, verb == "created")
	reading.Enters = previous.Status != nil
	switch {
	case slices.Contains(reusableIDs, o.Object):
		if e.Account != "" {
			reading.Resource += "/" + e.Account
		}
		reading.Change = webhook.ChangeByContent(eventType, reading.At, e.Data.Object, e.Data.Previous)
	case eventType == "charge.dispute.closed":
		// A lost dispute can be appealed, and then won or lost again.
		reading.Change, reading.Recurs = eventType+" "+o.Status, !life.EnteredOnce(o.Status)
	case createdOrDeleted, life.EnteredOnce(o.Status) && announces(verb, o.Status):
		reading.Change = eventType
	case life.EnteredOnce(o.Status) && reading.Enters:
		reading.Change = eventType + " " + strconv.Quote(o.Status)
	default:
		reading.Change = webhook.ChangeByContent(eventType, reading.At, e.Data.Object, e.Data.Previous)
	}
}

// addNews adds what an event's object says of a payment or a payout.
func addNews(reading *provider.Reading, eventType string, o *resource) {
	reading.News = o.news()
	about := o.about()
	if cmp.Or(about.PaymentID, about.ID) != "" && (o.Object == "charge" || reading.News != nil) {
		reading.About = &about
	}
	if o.Object == "refund" && o.Metadata.Reference == "" && reading.News != nil {
		reading.News[0].MayBeRelease = true
	}
	switch strings.TrimPrefix(eventType, "v1.") {
	case "charge.refunded":
		reading.Refunded = o.money(o.AmountRefunded).Amount
	case "payment_intent.created":
		// An intent is created before it is confirmed, in one call, so this asks nothing of the buyer.
		reading.News = nil
	case "checkout.session.async_payment_failed":
		if reading.News != nil && reading.News[0].State == provider.StatePending {
			reading.News = failedForGood(reading.News[0], &provider.Failure{Code: "async_payment_failed"})
		}
	}
}

func setConnectedAccount(reading *provider.Reading, account string) {
	for i := range reading.News {
		reading.News[i].ConnectedAccount = account
	}
	if reading.About != nil {
		reading.About.ConnectedAccount = account
	}
}
