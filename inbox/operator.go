package inbox

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// Any other error of an operator's call is the store's.
var (
	// ErrNotFound means that there is no such webhook.
	ErrNotFound = operator.ErrNotFound
	// ErrChanged means that the webhook has changed since it was read.
	ErrChanged = operator.ErrChanged
	// ErrRefused means that the action does not fit the webhook as it is.
	ErrRefused = operator.ErrRefused
)

// Get returns the webhook that has this [Receipt.ID] or [Receipt.Key].
func (in *Inbox) Get(ctx context.Context, id string) (*Receipt, error) {
	kind, recordID, _ := strings.Cut(id, ":")
	key := store.Key{Kind: store.Kind(kind), ID: recordID}
	if key.Validate() != nil || key.Kind != in.kinds.receipt && key.Kind != in.kinds.delivery {
		return nil, ErrNotFound
	}
	m, err := in.queueOf(key.Kind).Get(ctx, key.ID)
	if m == nil && err == nil {
		m, err = in.deliveries.Find(ctx, id) // a dead letter outlives its receipt
	}
	if m == nil {
		return nil, cmp.Or(err, ErrNotFound)
	}
	return in.view(ctx, m)
}

// withIdentity returns the query for the receipts that have this identity, and perhaps a few others.
func withIdentity(identity string) store.Query {
	return store.Query{IDPrefix: identityPrefix(identity)}
}

// All yields every webhook that is kept, in no useful order.
func (in *Inbox) All(ctx context.Context) iter.Seq2[*Receipt, error] {
	return in.list(ctx, in.receipts, store.Query{})
}

// Attention yields the webhooks that are quarantined, and then those that are dead letters.
func (in *Inbox) Attention(ctx context.Context) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for _, list := range []iter.Seq2[*Receipt, error]{
			in.list(ctx, in.receipts, store.Query{Reason: AttentionQuarantined}),
			in.list(ctx, in.receipts, store.Query{Reason: AttentionDead}),
			in.list(ctx, in.deliveries, store.Query{Reason: AttentionDead}),
		} {
			for r, err := range list {
				if !yield(r, err) {
					return
				}
			}
		}
	}
}

// list yields the webhook of each record of q that matches a query. It goes on after one that cannot be read.
func (in *Inbox) list(ctx context.Context, q *queue.Queue, query store.Query) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for m, err := range q.List(ctx, query) {
			var r *Receipt
			if err == nil {
				r, err = in.view(ctx, m)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// Retry works on a webhook again now, under the same event ID. Like Accept and Discard, it returns
// [ErrChanged] if the webhook has changed since r was read, and [ErrRefused] during a try.
func (in *Inbox) Retry(ctx context.Context, r *Receipt, by, reason string) error {
	step, err := r.stepToChange()
	switch {
	case err != nil:
		return err
	case r.Quarantined():
		return operator.Refuse("a quarantined webhook is accepted or discarded, not retried")
	case len(r.Payload) == 0:
		return operator.Refuse("its payload is no longer kept")
	}
	step.Needs = ""
	return in.queueOf(step.Record.Kind).Retry(ctx, step, by, reason)
}

// Accept lets a quarantined webhook act, as an event of its own.
func (in *Inbox) Accept(ctx context.Context, r *Receipt, by, reason string) error {
	receipt, err := r.stepToChange()
	if err != nil {
		return err
	}
	if !r.Quarantined() {
		return operator.Refuse("only a quarantined webhook can be accepted")
	}
	note, err := noteOf[receiptNote](receipt)
	if err != nil {
		return err
	}
	note.Accepted = true
	if err := setNote(receipt, note); err != nil {
		return err
	}
	return in.receipts.Accept(ctx, receipt, by, reason)
}

// Discard gives up a webhook that is not done. It is still known if it comes again.
func (in *Inbox) Discard(ctx context.Context, r *Receipt, by, reason string) error {
	step, err := r.stepToChange()
	if err != nil {
		return err
	}
	return in.queueOf(step.Record.Kind).Discard(ctx, step, by, reason)
}

// stepToChange returns a copy, so that r stays as the operator saw it.
func (r *Receipt) stepToChange() (*queue.Message, error) {
	if r == nil || r.step == nil {
		return nil, operator.Refuse("the receipt was not read from an inbox")
	}
	step := *r.step
	return &step, nil
}

func (in *Inbox) queueOf(kind store.Kind) *queue.Queue {
	if kind == in.kinds.delivery {
		return in.deliveries
	}
	return in.receipts
}

func (in *Inbox) view(ctx context.Context, m *queue.Message) (*Receipt, error) {
	if m.Record.Kind == in.kinds.delivery {
		return in.viewOfDelivery(ctx, m)
	}
	return in.viewOf(ctx, m)
}
