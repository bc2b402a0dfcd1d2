package ops

import (
	"context"
	"errors"
	"iter"
	"regexp"
	"strconv"
	"time"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// shelf is the records of one kind in the store.
type shelf struct {
	kind   Kind
	store  store.Store
	stored store.Kind
	// attention selects those that need an operator.
	attention store.Query
	// hidden says that its records are listed through those of another shelf.
	hidden bool
	// named returns the queries for the records that a text may name.
	named func(text string) []store.Query
	read  func(ctx context.Context, stored *store.Result) (*file, error)
}

// file is a record, and what can be done to it. Both actions fail if it has changed since it was read.
type file struct {
	Record
	// names are the texts by which Show finds it.
	names   []string
	resolve func(context.Context, *Resolution) error
	retry   func(ctx context.Context, by, reason string) error
}

var deadLetters = store.Query{Labels: store.Labels{State: queue.StateDead}}

// shelves returns them in the order of a list.
func (d *Desk) shelves() (shelves []*shelf) {
	if d.Guard != nil {
		shelves = append(shelves, &shelf{
			kind: Request, store: d.Guard.Store(), stored: claim.Kind, attention: store.Query{Overdue: true}, read: d.readRequest,
			named: func(text string) []store.Query { return []store.Query{claim.WithKey(text)} },
		})
	}
	if d.Payments != nil {
		shelves = append(shelves, d.orderShelves()...)
	}
	if d.Inbox != nil {
		shelves = append(shelves, d.inboxShelves()...)
	}
	return shelves
}

// Store returns the store of the desk's first part. It must have one.
func (d *Desk) Store() store.Store { return d.shelves()[0].store }

// orderShelves are those of payments, refunds and idem's own events.
func (d *Desk) orderShelves() []*shelf {
	payments, refunds := d.Payments.Kinds()
	events := d.Payments.Events()
	return []*shelf{
		{kind: Payment, store: events.DB(), stored: payments, attention: payment.NeedingAttention(), named: paymentsNamed, read: d.readPayment},
		{kind: Refund, store: events.DB(), stored: refunds, attention: payment.NeedingAttention(), named: paymentsNamed, read: d.readPayment},
		{kind: Event, store: events.DB(), stored: events.Kind(), attention: deadLetters, read: d.readOwnEvent},
	}
}

// open reads a record. One that cannot be read is still an item, so that it is never taken for absent.
func (s *shelf) open(ctx context.Context, stored *store.Result) (*file, error) {
	f, err := s.read(ctx, stored)
	if errors.Is(err, store.ErrUnreadable) {
		f, err = unreadable(s.kind, stored.String(), err), nil
		f.Since, f.Version = stored.Updated.UTC(), versionText(stored.Version)
	}
	return f, err
}

// scan yields the first most records that match q, or all if most is 0. It ends at the first error.
func (s *shelf) scan(ctx context.Context, q store.Query, most int) iter.Seq2[*store.Result, error] {
	q.Kind, q.Limit = s.stored, min(most, scanPage)
	return func(yield func(*store.Result, error) bool) {
		n := 0
		for record, err := range store.All(ctx, s.store, q) {
			stored := &store.Result{Record: record, Now: time.Now()}
			if q.Overdue {
				stored.Now = record.Due // the store's clock has passed it, whatever ours says
			}
			if n++; !yield(stored, err) || n == most {
				return
			}
		}
	}
}

// scanPage bounds the bodies that are in memory at once.
const scanPage = 200

// each visits what scan yields.
func (s *shelf) each(ctx context.Context, q store.Query, most int, visit func(*file)) error {
	for stored, err := range s.scan(ctx, q, most) {
		var f *file
		if err == nil {
			f, err = s.open(ctx, stored)
		}
		if err != nil {
			return err
		}
		visit(f)
	}
	return nil
}

func unreadable(kind Kind, id string, cause error) *file {
	return &file{Record: Record{Item: Item{ID: id, Kind: kind, Status: reasonUnreadable, Reason: reasonUnreadable, Why: cause.Error()}}}
}

func versionText(v store.Version) string { return strconv.FormatInt(int64(v), 10) }

// add appends a fact, unless it is empty.
func (f *file) add(name, value string) {
	if value != "" {
		f.Fields = append(f.Fields, Field{name, value})
	}
}

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// clientSecret matches what lets its holder read and confirm an intent at Stripe, in a field or a URL.
var clientSecret = regexp.MustCompile(`(\b(?:pi|seti)_\w+_secret_)\w+`)

// record is what an operator sees: no buyer's secret, and for JSON empty lists in place of null.
func (f *file) record() Record {
	const hidden = "${1}(hidden)"
	r := f.Record
	r.Reply = clientSecret.ReplaceAllString(r.Reply, hidden)
	r.Payload, r.First = clientSecret.ReplaceAll(r.Payload, []byte(hidden)), clientSecret.ReplaceAll(r.First, []byte(hidden))
	r.Fields, r.History, r.Choices = append([]Field{}, r.Fields...), append([]Entry{}, r.History...), append([]Choice{}, r.Choices...)
	return r
}
