package inbox

import (
	"cmp"
	"context"
	"iter"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// list yields the webhook of each record of q that matches a query.
func (in *Inbox) list(ctx context.Context, q *queue.Queue, query store.Query) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for m, err := range q.List(ctx, query) {
			var r *Receipt
			if err == nil {
				r, err = in.view(ctx, m)
			}
			if err != nil {
				r = nil
			} else {
				r.Cursor = m.Record.Cursor()
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// ownSteps leaves out the webhooks that have moved on to a record of another kind.
func ownSteps(webhooks iter.Seq2[*Receipt, error], kind store.Kind) iter.Seq2[*Receipt, error] {
	return func(yield func(*Receipt, error) bool) {
		for r, err := range webhooks {
			if (err != nil || r.step.Record.Kind == kind) && !yield(r, err) {
				return
			}
		}
	}
}

// newestFirst merges two lists that are in that order. An error comes as soon as it is met.
func newestFirst(first, second iter.Seq2[*Receipt, error]) iter.Seq2[*Receipt, error] {
	isNewer := func(a, b *Receipt) bool {
		return cmp.Or(a.Cursor.Created.Compare(b.Cursor.Created), cmp.Compare(a.Cursor.ID, b.Cursor.ID)) > 0
	}
	return func(yield func(*Receipt, error) bool) {
		next, stop := iter.Pull2(second)
		defer stop()
		other, otherErr, more := next()
		for r, err := range first {
			for more && (otherErr != nil || err == nil && isNewer(other, r)) {
				if !yield(other, otherErr) {
					return
				}
				other, otherErr, more = next()
			}
			if !yield(r, err) {
				return
			}
		}
		for more && yield(other, otherErr) {
			other, otherErr, more = next()
		}
	}
}
