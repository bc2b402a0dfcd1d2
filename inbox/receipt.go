package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// Receipt is a stored webhook, and what became of it.
type Receipt struct {
	// ID is the event's, as a handler gets it.
	ID       string    `json:"id"`
	Account  string    `json:"account"`
	Type     string    `json:"type"`
	Identity string    `json:"identity"`
	Received time.Time `json:"received_at"`
	// Payload is what was verified, and Hash its SHA-256.
	Payload json.RawMessage `json:"payload"`
	Hash    string          `json:"sha256"`

	// Destination is the one whose delivery this describes. An event that has several has a Receipt for each.
	Destination string `json:"destination,omitempty"`

	// Attention says why it waits for an operator, if it does.
	Attention string `json:"attention,omitempty"`
	Work      Work   `json:"work"`
	// History has what has happened since it was received, oldest first.
	History []Entry `json:"history,omitempty"`

	// Quarantine is why it is or was quarantined. First is the payload of the earlier event with its identity.
	Quarantine string          `json:"quarantine,omitempty"`
	First      json.RawMessage `json:"first_payload,omitempty"`

	Effect     Effect `json:"effect,omitempty"`
	Resource   string `json:"resource,omitempty"`
	Transition string `json:"transition,omitempty"`

	// Key is what [Inbox.Get] finds it by. That is its ID, unless it is for a further destination or has outlived its receipt.
	Key string `json:"-"`
	// Version changes whenever the webhook does.
	Version store.Version `json:"-"`

	// step is the record that it has reached: its receipt, or else its delivery.
	step *queue.Message
	// receipt is nil if it has outlived that.
	receipt *queue.Message
	// paymentID is the provider's ID for the payment that it is about, if it names one.
	paymentID string
	// deliveryID is the record ID of its first delivery, if it has one.
	deliveryID string
}

// Work says how far a webhook has come.
type Work struct {
	// End is "done", "dead", "discarded", or "unclaimed" if no handler was known. It is empty while
	// the webhook is queued.
	End string `json:"end,omitempty"`
	// Needs is "payments" or "credentials" while it waits for an instance that has those.
	Needs string `json:"needs,omitempty"`
	// Failures counts its failed tries, and Error is the last one's.
	Failures int       `json:"failures,omitzero"`
	Error    string    `json:"error,omitempty"`
	NextTry  time.Time `json:"next_try,omitzero"`
}

// Entry is one line of a webhook's history.
type Entry = queue.Entry

// The reasons for which a webhook needs an operator's attention.
const (
	AttentionQuarantined = "quarantined"
	AttentionDead        = queue.StateDead
)

// Effect is what an event did. It is empty until that is decided.
type Effect string

// The effects.
const (
	// ForHandler says that the handler got it, or is to get it.
	ForHandler Effect = "for the handler"
	// AppliedToPayment says that it was about one of idem's own payments.
	AppliedToPayment Effect = "applied to a payment"
	// Duplicate says that an earlier event had reported its change.
	Duplicate Effect = "duplicate"
)

var effects = map[storedEffect]Effect{forHandler: ForHandler, hadNoHandler: ForHandler, forPayments: AppliedToPayment, isDuplicate: Duplicate}

// Quarantined reports whether it waits for an operator to accept or discard it.
func (r *Receipt) Quarantined() bool { return r.Attention == AttentionQuarantined }

// Status returns how the webhook ended, or "queued".
func (r *Receipt) Status() string { return cmp.Or(r.Work.End, queue.StatusQueued) }

func (in *Inbox) viewOfReceipt(ctx context.Context, receipt *queue.Message) (*Receipt, error) {
	note, err := noteOf[receiptNote](receipt)
	if err != nil {
		return nil, err
	}
	r := newView(receipt)
	r.receipt = receipt
	r.Identity = note.Identity
	r.Hash = note.Hash
	r.Quarantine = note.Quarantine
	r.First = json.RawMessage(note.First)
	r.Effect = effects[note.Effect]
	r.Resource = note.Resource
	r.paymentID = note.PaymentID
	r.Transition = note.Transition
	if note.isQuarantined(receipt) {
		r.Attention = AttentionQuarantined
	}
	// The queue takes a quarantine for a failed try, which it is not.
	if note.Quarantine != "" {
		r.markQuarantine(note.Accepted)
	}
	if note.Effect == hadNoHandler && receipt.End == queue.Done {
		r.Work.End = string(queue.Unclaimed)
	}
	if note.DirectTo != "" {
		r.Destination = in.deliveries.DestinationName(ctx, note.DirectTo)
	}
	r.deliveryID = note.Delivery
	return r, nil
}

// viewOf describes a receipt, with its first delivery if it has one.
func (in *Inbox) viewOf(ctx context.Context, receipt *queue.Message) (*Receipt, error) {
	r, err := in.viewOfReceipt(ctx, receipt)
	if err != nil || r.deliveryID == "" || receipt.End != queue.Done {
		return r, err
	}
	delivery, err := in.deliveries.Get(ctx, r.deliveryID)
	if delivery != nil {
		in.handOver(ctx, r, delivery)
	}
	return r, err
}

// handOver makes a delivery the present step of a webhook whose receipt is done.
func (in *Inbox) handOver(ctx context.Context, r *Receipt, delivery *queue.Message) {
	r.History = r.History[:len(r.History)-1] // it is not done just because its receipt is
	r.moveTo(delivery)
	r.Destination = in.deliveries.DestinationName(ctx, delivery.Destination)
	if delivery.IsFurtherCopy() {
		r.Key = delivery.Record.String()
	}
}

// viewOfDelivery is viewOf for a delivery. One that has outlived its receipt stands for itself,
// even if the same webhook has come again since.
func (in *Inbox) viewOfDelivery(ctx context.Context, delivery *queue.Message) (*Receipt, error) {
	note, err := noteOf[deliveryNote](delivery)
	if err != nil {
		return nil, err
	}
	receipt, err := in.receipts.Get(ctx, note.Receipt)
	if err != nil {
		return nil, err
	}
	if receipt != nil && receipt.End == queue.Done {
		r, err := in.viewOfReceipt(ctx, receipt)
		if err != nil {
			return nil, err
		}
		if r.deliveryID == delivery.CopyIDs()[0] {
			in.handOver(ctx, r, delivery)
			return r, nil
		}
	}
	r := newView(delivery)
	r.Destination = in.deliveries.DestinationName(ctx, delivery.Destination)
	r.Effect = ForHandler
	return r, nil
}

func newView(m *queue.Message) *Receipt {
	r := &Receipt{ID: m.Event.ID, Key: m.Record.String(), Account: m.Event.Account, Type: m.Event.Type, Received: m.Event.Timestamp}
	r.moveTo(m)
	return r
}

// moveTo makes m the webhook's present step.
func (r *Receipt) moveTo(m *queue.Message) {
	r.step = m
	r.Version = m.Record.Version
	r.Payload = m.Event.Data
	r.Work = Work{End: string(m.End), Failures: m.Failures, Error: m.Error, NextTry: m.Record.Due}
	r.History = slices.Concat(r.History, m.History)
	if m.End == "" {
		r.Work.Needs = m.Needs
	}
	if m.End == queue.Dead {
		r.Attention = AttentionDead
	}
}

func (r *Receipt) markQuarantine(accepted bool) {
	for i := range r.History {
		if r.History[i].What == string(queue.Dead) && (!accepted || i < slices.IndexFunc(r.History, isAcceptance)) {
			r.History[i].What = AttentionQuarantined
			r.History[i].Reason = ""
		}
	}
	if !accepted {
		r.Work.Failures = 0
		r.Work.Error = ""
	}
}

func isAcceptance(e Entry) bool { return e.What == "accepted" }
