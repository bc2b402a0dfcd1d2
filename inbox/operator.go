package inbox

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"time"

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

// Find returns the webhooks that have this identity, such as Stripe's "evt_…", on any account.
func (in *Inbox) Find(ctx context.Context, identity string) (found []*Receipt, err error) {
	for r, err := range in.list(ctx, in.receipts, WithIdentity(identity)) {
		if err != nil {
			return nil, err
		}
		if r.Identity == identity {
			found = append(found, r)
		}
	}
	return found, nil
}

// WithIdentity returns the query for the receipts that have this identity, and perhaps a few others.
func WithIdentity(identity string) store.Query {
	return store.Query{IDPrefix: identityPrefix(identity)}
}

// List yields the webhooks that match a query, newest first. The query's Provider is an account's
// name, and its Kind is ignored. List goes on after a record that cannot be read.
func (in *Inbox) List(ctx context.Context, query store.Query) iter.Seq2[*Receipt, error] {
	query.Newest = true
	receipts := in.list(ctx, in.receipts, query)
	// Only a receipt's delivery knows whether its event is queued, dead or done.
	if query.Status == "" && query.State == "" && query.Reason == "" && !query.Attention {
		return receipts
	}
	return newestFirst(ownSteps(receipts, in.kinds.receipt), in.list(ctx, in.deliveries, query))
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

// Count counts the webhooks that match a query of their attention reasons, or of a status other
// than "done".
func (in *Inbox) Count(ctx context.Context, query store.Query) (tallies []store.Tally, err error) {
	for _, q := range in.Queues() {
		query.Kind = q.Kind()
		some, err := store.Count(ctx, in.db, query)
		if err != nil {
			return nil, err
		}
		// Get takes these, so that a tally leads to one of its webhooks.
		for i := range some {
			some[i].FirstID = store.Key{Kind: query.Kind, ID: some[i].FirstID}.String()
		}
		tallies = append(tallies, some...)
	}
	return tallies, nil
}

// Backlog is the unfinished webhooks of one Account, or the undelivered events of one Destination.
type Backlog = queue.Backlog

// Backlogs counts the work that has waited at least so long. [Inbox.Get] takes an ExampleID.
func (in *Inbox) Backlogs(ctx context.Context, age time.Duration) (backlogs []Backlog, err error) {
	for _, q := range in.Queues() {
		some, err := q.Backlogs(ctx, age)
		if err != nil {
			return nil, err
		}
		for i := range some {
			some[i].ExampleID = store.Key{Kind: q.Kind(), ID: some[i].ExampleID}.String()
		}
		backlogs = slices.Concat(backlogs, some)
	}
	return backlogs, nil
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

// Queues returns the queues of receipts and of deliveries, for idem's own operator tools.
func (in *Inbox) Queues() []*queue.Queue { return []*queue.Queue{in.receipts, in.deliveries} }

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
