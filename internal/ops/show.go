package ops

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// MaxFound is the most records that [Desk.Show] returns.
const MaxFound = 200

// SearchHint says what [Desk.Show] can find, for when it has found nothing.
const SearchHint = "Give the whole of a record's ID, an order, a client's key, a reference, or the provider's ID for a payment, " +
	"a refund or an event. Letter case counts. At Stripe, a payment goes by its pi_ ID, and not by its charge's ch_ or py_."

// Get returns the record that has this ID.
func (d *Desk) Get(ctx context.Context, id string) (Record, error) {
	f, err := d.get(ctx, id)
	if err != nil {
		return Record{}, err
	}
	return f.record(), nil
}

func (d *Desk) get(ctx context.Context, id string) (*file, error) {
	key := keyOf(id)
	if d.Payments != nil {
		switch detail, err := d.Payments.Detail(ctx, id); {
		case err == nil:
			return d.paymentFile(&detail), nil
		case errors.Is(err, store.ErrUnreadable) && key.Kind == "refund":
			return unreadable(Refund, id, err), nil
		case errors.Is(err, store.ErrUnreadable):
			return unreadable(Payment, id, err), nil
		case !errors.Is(err, payment.ErrNotFound):
			return nil, err
		}
	}
	for _, s := range d.shelves() {
		if s.stored != key.Kind || key.Validate() != nil {
			continue
		}
		switch stored, err := s.store.Get(ctx, key); {
		case errors.Is(err, store.ErrUnreadable):
			return unreadable(s.kind, id, err), nil
		case err != nil:
			return nil, err
		case stored.Found():
			return s.open(ctx, &stored)
		}
	}
	return nil, fmt.Errorf("%w: %q", ErrNotFound, id)
}

// Show returns the records that text names, oldest first: by ID, order, MERCHANT/ORDER, client key,
// reference, or the provider's ID for a payment, a refund or an event.
func (d *Desk) Show(ctx context.Context, text string) ([]Record, error) {
	record, err := d.Get(ctx, text)
	if err == nil {
		return []Record{record}, nil
	} else if !errors.Is(err, ErrNotFound) {
		return nil, err
	}
	found, searchErr := d.search(ctx, text)
	switch trimmed := strings.TrimSpace(text); {
	case searchErr != nil:
		return nil, searchErr
	case len(found) > 0:
		slices.SortFunc(found, func(a, b Record) int { return oldestFirst(a.Item, b.Item) })
		return found[:min(len(found), MaxFound)], nil
	case trimmed != text: // as it was pasted
		return d.Show(ctx, trimmed)
	}
	return nil, fmt.Errorf("%w. %s", err, SearchHint)
}

func (d *Desk) search(ctx context.Context, text string) (found []Record, err error) {
	if !indexable(text) {
		return nil, nil
	}
	keep := func(f *file) {
		named := f.Reason == reasonUnreadable || slices.Contains(f.names, text)
		if named && !slices.ContainsFunc(found, func(r Record) bool { return r.ID == f.ID }) {
			found = append(found, f.record())
		}
	}
	for _, s := range d.shelves() {
		if s.named == nil {
			continue
		}
		for _, q := range s.named(text) {
			if err := s.each(ctx, q, MaxFound, keep); err != nil {
				return nil, err
			}
		}
	}
	if d.Payments == nil || slices.ContainsFunc(found, func(r Record) bool { return r.Kind == Payment || r.Kind == Refund }) {
		return found, nil
	}
	// Only the service knows a payment's further IDs at its provider, such as its capture's at PayPal.
	details, err := d.Payments.Find(ctx, text)
	if errors.Is(err, store.ErrUnreadable) {
		return append(found, unreadable(Payment, text, err).record()), nil
	}
	for _, detail := range details {
		found = append(found, d.paymentFile(&detail).record())
	}
	return found, err
}

// indexable reports whether a store could hold text as an ID or a label.
func indexable(text string) bool { return store.Key{Kind: "any", ID: text}.Validate() == nil }

// Timeline returns an order's attempts, refunds and events, and all that happened to them.
func (d *Desk) Timeline(ctx context.Context, merchant, order string) (Timeline, error) {
	absent := fmt.Errorf("%w: %q has no order %q", ErrNotFound, merchant, order)
	if d.Payments == nil {
		return Timeline{}, absent
	}
	t := Timeline{Merchant: merchant, Order: order, Open: true, Entries: []Entry{}}
	for _, s := range d.orderShelves() {
		// All of an order's records lie under the same prefix as its events.
		err := s.each(ctx, payment.EventsOf(merchant, order), 0, func(f *file) {
			t.Items = append(t.Items, f.Item)
			t.Open = t.Open && (f.Kind != Payment || payment.Status(f.Status).FreesOrder())
			for _, entry := range f.History {
				entry.ID, entry.Kind = f.ID, f.Kind
				t.Entries = append(t.Entries, entry)
			}
		})
		if err != nil {
			return Timeline{}, err
		}
	}
	if len(t.Items) == 0 {
		return Timeline{}, absent
	}
	slices.SortStableFunc(t.Items, func(a, b Item) int { return a.Since.Compare(b.Since) })
	slices.SortStableFunc(t.Entries, byTime)
	return t, nil
}

func byTime(a, b Entry) int { return a.At.Compare(b.At) }
