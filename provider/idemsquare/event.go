package idemsquare

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

type event struct {
	ID         string `json:"event_id"`
	Type       string `json:"type"`
	MerchantID string `json:"merchant_id"`
	CreatedAt  string `json:"created_at"`
	Data       struct {
		ID     string                    `json:"id"`
		Type   string                    `json:"type"`
		Object map[string]jsontext.Value `json:"object"`
	} `json:"data"`
}

// kind is the first word of the event's type. What the object calls itself would not do: a
// Terminal's "refund" is a request for one, under another ID.
func (e *event) kind() string {
	kind, _, _ := strings.Cut(e.Type, ".")
	return kind
}

// object returns the event's object. Square's examples put a dispute under "dispute", and its
// schema puts it under "object".
func (e *event) object() jsontext.Value {
	for _, name := range []string{e.kind(), e.Data.Type, "object"} {
		if object := e.Data.Object[name]; object != nil {
			return object
		}
	}
	return nil
}

var (
	terminalRequest = webhook.Lifecycle{{Once: "PENDING"}, {Once: "IN_PROGRESS"}, {Once: "CANCEL_REQUESTED"}, {Once: "COMPLETED CANCELED"}}
	switched        = webhook.Lifecycle{{Recurring: "ACTIVE INACTIVE"}}
	shift           = webhook.Lifecycle{{Recurring: "OPEN CLOSED"}}
)

// lifecycles has every object of Square's that has both a status and events, by how their types start.
var lifecycles = map[string]webhook.Lifecycle{
	"bank_account":      {{Once: "VERIFICATION_IN_PROGRESS"}, {Once: "VERIFIED"}, {Once: "DISABLED"}},
	"booking":           {{Recurring: "PENDING ACCEPTED NO_SHOW"}, {Once: "DECLINED CANCELLED_BY_CUSTOMER CANCELLED_BY_SELLER"}},
	"device.code":       {{Recurring: "UNKNOWN UNPAIRED"}, {Once: "PAIRED EXPIRED"}},
	"gift_card":         {{Once: "PENDING"}, {Recurring: "ACTIVE BLOCKED"}, {Once: "DEACTIVATED"}},
	"labor.shift":       shift,
	"labor.timecard":    shift,
	"loyalty.program":   switched,
	"loyalty.promotion": {{Once: "SCHEDULED"}, {Once: "ACTIVE"}, {Once: "ENDED CANCELED"}},
	"order":             {{Once: "DRAFT"}, {Once: "OPEN"}, {Once: "COMPLETED CANCELED"}},
	"payment":           {{Once: "PENDING"}, {Once: "APPROVED"}, {Once: "COMPLETED"}, {Once: "CANCELED FAILED"}},
	"payout":            {{Once: "SENT"}, {Once: "PAID"}, {Once: "FAILED"}},
	"refund":            {{Once: "PENDING"}, {Once: "COMPLETED"}, {Once: "REJECTED FAILED"}},
	"subscription":      {{Once: "PENDING"}, {Recurring: "ACTIVE PAUSED DEACTIVATED CANCELED"}},
	"team_member":       switched,
	"terminal.action":   terminalRequest,
	"terminal.checkout": terminalRequest,
	"terminal.refund":   terminalRequest,
	"vendor":            switched,

	"dispute": {
		{Recurring: "INQUIRY_EVIDENCE_REQUIRED INQUIRY_PROCESSING"}, {Once: "INQUIRY_CLOSED"}, {Recurring: "EVIDENCE_REQUIRED PROCESSING"},
		{Recurring: "WON LOST ACCEPTED"},
	},
	"invoice": {
		{Once: "DRAFT"}, {Recurring: "SCHEDULED UNPAID PAYMENT_PENDING PARTIALLY_PAID"}, {Once: "PAID CANCELED FAILED"},
		{Recurring: "PARTIALLY_REFUNDED"}, {Once: "REFUNDED"},
	},
}

// Read implements [provider.Receiver].
func (*Receiver) Read(_ context.Context, notice provider.Notice) (provider.Reading, error) {
	var e event
	var o resource
	provider.ReadLeniently(notice.Data, &e)
	provider.ReadLeniently(e.object(), &o)
	reading := provider.Reading{State: o.status(), At: cmp.Or(webhook.ParseTime(o.UpdatedAt), webhook.ParseTime(e.CreatedAt))}
	o.ID = cmp.Or(o.id(), e.Data.ID)
	if o.ID == "" {
		return reading, nil
	}
	family, verb := webhook.SplitType(e.Type)
	life, own := lifecycles[family]
	if !own {
		life = lifecycles[e.kind()]
	}
	reading.Resource = e.kind() + "/" + o.ID
	reading.Rank = life.EventRank(o.status(), own && verb == "created")
	reading.Change = e.change(&o, reading.At)

	subject := provider.Subject(e.kind()) // Square has the same three names
	if states[subject] == nil {
		return reading, nil
	}
	reading.News = o.news(subject)
	if about := o.about(subject); about.PaymentID != "" && (subject != provider.OfDispute || reading.News != nil) {
		reading.About = &about
	}
	webhook.DateDisputes(reading.News, reading.At)
	webhook.SetMode(&reading, notice.Mode)
	return reading, nil
}

// change returns the event's [provider.Reading.Change].
func (e *event) change(o *resource, at time.Time) string {
	family, verb := webhook.SplitType(e.Type)
	life, status := lifecycles[family], o.status()
	// In a type such as dispute.evidence.created, the verb is not about the resource itself.
	ofResource := life != nil || family == e.kind()
	// Square reports an outcome as an update, and again when it adds a fee or a customer.
	reportsOutcome := verb == "updated" && (e.kind() == "terminal" || family == "order" && life.Rank(status) == len(life))
	switch {
	case ofResource && (verb == "created" || verb == "deleted"):
		return e.Type
	case status != "" && (e.Type == "payment.updated" || e.Type == "refund.updated"):
		return fmt.Sprintf("%s %d, %d refunded in %d", status, o.money().Amount, o.Refunded.Amount, len(o.RefundIDs))
	case life.EnteredOnce(status) && (reportsOutcome || strings.EqualFold(verb, status) || verb == "payment_made" && status == "PAID"):
		return e.Type + " " + status
	case family == "dispute.state" && o.Version != 0:
		return fmt.Sprint(e.Type, " ", status, " ", o.Version)
	case e.object() == nil:
		return "" // there is nothing to compare
	default:
		return webhook.ChangeByContent(e.Type, at, e.object())
	}
}
