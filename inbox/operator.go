package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"strings"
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

	// Quarantine is why it waits for an operator, if it does or did. First is the payload of the
	// earlier event with its identity.
	Quarantine string          `json:"quarantine,omitempty"`
	First      json.RawMessage `json:"first_payload,omitempty"`

	Effect     Effect `json:"effect,omitempty"`
	Resource   string `json:"resource,omitempty"`
	Transition string `json:"transition,omitempty"`

	// Work is the step that it has reached, its routing or else its delivery, in Queue. Both are for
	// idem's own operator tools.
	Work  *queue.Message `json:"-"`
	Queue *queue.Queue   `json:"-"`
	// Earlier is what operators did to it before that step.
	Earlier []queue.Entry `json:"-"`
}

// Quarantined reports whether it waits for an operator to accept or discard it.
func (r *Receipt) Quarantined() bool {
	return r.Quarantine != "" && r.Effect == "" && r.Work.End == queue.Dead
}

// ReceiptOf reads a message of the queue of receipts, for idem's own operator tools.
func (in *Inbox) ReceiptOf(ctx context.Context, m *queue.Message) (*Receipt, error) {
	note, err := noteOf[receipt](m)
	if err != nil {
		return nil, err
	}
	r := &Receipt{
		ID: m.Event.ID, Account: m.Event.Account, Type: m.Event.Type, Identity: note.Identity, Received: m.Event.Timestamp,
		Payload: m.Event.Data, Hash: note.Hash, Quarantine: note.Quarantine, First: json.RawMessage(note.First),
		Effect: note.Effect, Resource: note.Resource, Transition: note.Transition, Work: m, Queue: in.receipts,
	}
	if note.Delivery != "" && m.End == queue.Done {
		handedOn, err := in.deliveries.Get(ctx, note.Delivery)
		if handedOn != nil {
			r.Work, r.Queue, r.Earlier = handedOn, in.deliveries, m.History
		}
		return r, err
	}
	return r, nil
}

// ReceiptOfDelivery is ReceiptOf for a message of the queue of deliveries. It returns nil if the
// receipt has expired, even if the same webhook has come again since.
func (in *Inbox) ReceiptOfDelivery(ctx context.Context, delivery *queue.Message) (*Receipt, error) {
	m, err := in.receipts.Get(ctx, strings.TrimPrefix(delivery.Event.ID, string(in.receipts.Kind())+":"))
	if m == nil || err != nil {
		return nil, err
	}
	r, err := in.ReceiptOf(ctx, m)
	if err != nil || r.Work.Record.Key != delivery.Record.Key {
		return nil, err
	}
	return r, nil
}

var deadLetters = store.Query{Labels: store.Labels{State: queue.StateDead}}

// outlived stands for a receipt that has expired while its delivery waits for an operator.
func (in *Inbox) outlived(m *queue.Message) *Receipt {
	return &Receipt{
		ID: m.Event.ID, Account: m.Event.Account, Type: m.Event.Type, Received: m.Event.Timestamp,
		Payload: m.Event.Data, Effect: HandedOn, Work: m, Queue: in.deliveries,
	}
}

// WithIdentity returns the query for the receipts that have this identity, and perhaps a few others.
func WithIdentity(identity string) store.Query {
	return store.Query{IDPrefix: identityPrefix(identity)}
}

// All yields every webhook that is kept, in no useful order.
func (in *Inbox) All(ctx context.Context) iter.Seq2[*Receipt, error] {
	return in.list(ctx, store.Query{})
}

// Attention yields the webhooks that are quarantined, or are dead letters.
func (in *Inbox) Attention(ctx context.Context) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for r, err := range in.list(ctx, deadLetters) {
			if !yield(r, err) {
				return
			}
		}
		for m, err := range in.deliveries.List(ctx, deadLetters) {
			var r *Receipt
			if err == nil {
				r, err = in.ReceiptOfDelivery(ctx, m)
			}
			if r == nil && err == nil {
				r = in.outlived(m)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func (in *Inbox) list(ctx context.Context, query store.Query) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for m, err := range in.receipts.List(ctx, query) {
			var r *Receipt
			if err == nil {
				r, err = in.ReceiptOf(ctx, m)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// Retry works on a webhook again now, under the same event ID. It fails if the webhook has changed
// since r was read, and so do Accept and Discard.
func (in *Inbox) Retry(ctx context.Context, r *Receipt, by, reason string) error {
	return r.Queue.Retry(ctx, r.Work, by, reason)
}

// Accept lets a quarantined webhook act, as an event of its own.
func (in *Inbox) Accept(ctx context.Context, r *Receipt, by, reason string) error {
	note, err := noteOf[receipt](r.Work)
	if err != nil || !r.Quarantined() {
		return cmp.Or(err, errors.New("only a quarantined webhook can be accepted"))
	}
	note.Accepted = true
	if err := setNote(r.Work, note); err != nil {
		return err
	}
	return r.Queue.Accept(ctx, r.Work, by, reason)
}

// Discard gives up a webhook that is not done. It is still known if it comes again.
func (in *Inbox) Discard(ctx context.Context, r *Receipt, by, reason string) error {
	return r.Queue.Discard(ctx, r.Work, by, reason)
}

// Queues returns the queues of receipts and of deliveries, for idem's own operator tools.
func (in *Inbox) Queues() []*queue.Queue { return []*queue.Queue{in.receipts, in.deliveries} }
