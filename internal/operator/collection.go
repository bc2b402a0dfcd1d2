package operator

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/store"
)

// Source is a service that has records for an operator.
type Source interface {
	// Collections returns none for a nil service.
	Collections() []*Collection
}

// Collection is the records of one stored kind. Its owner sets the fields down to Describe, and any
// others that apply. Only Describe reads a record's body.
type Collection struct {
	Kind   Kind
	Store  store.Store
	Stored store.Kind
	// Labels are those that its records have, besides a status and reasons.
	Labels Labels
	// Describe returns a [store.ErrUnreadable] for a record that it cannot read.
	Describe func(context.Context, *store.Result) (*View, error)

	// OverdueIsUnknown says that a record is unknown, and needs attention, exactly when it is
	// overdue. That finds the records of a process that died before it could label them.
	OverdueIsUnknown bool
	// HasFormat1 says that an earlier release stored this kind, and that its owner runs a backfill for it.
	HasFormat1 bool
	// Plan adapts a query to how the records are labelled.
	Plan func(*store.Query) Match
	// Locate returns the store ID of the record that has this ID. By default an ID is the store's key.
	Locate func(id string) (storeID string, ok bool)
	// Named returns queries for the records that may have text among their Names.
	Named func(ctx context.Context, text string) ([]store.Query, error)
	// OfOrder returns the query for an order's records, and OfPayout that for a payout's.
	OfOrder  func(merchant, order string) store.Query
	OfPayout func(merchant, payoutCase string) store.Query
	// DescribeOrder is given an order that has records.
	DescribeOrder func(ctx context.Context, merchant, order string) (Order, error)
	// Backlogs returns an incident for each line of work that has waited too long.
	Backlogs func(context.Context) ([]Incident, error)
}

// Match says how the records that a query lists relate to those that a filter asks for.
type Match uint8

// The matches.
const (
	// Exact says that they are the same.
	Exact Match = iota
	// Superset says that each record must be read to tell.
	Superset
	// None says that the collection has none of them.
	None
)

// scanPage bounds the bodies that are in memory at once.
const scanPage = 200

// plan turns a filter into a query.
func (c *Collection) plan(f *Filter) (store.Query, Match) {
	route, eventType := parsePattern(f.Route), parsePattern(f.Type)
	q := store.Query{
		Since: f.Since, Until: f.Until, Attention: f.Attention, Reason: f.Reason.label(),
		Labels: store.Labels{
			Status: f.Status, Merchant: f.Merchant, Provider: f.Provider, Caller: f.Caller,
			Route: route.literal(), Type: eventType.literal(),
		},
	}
	match := Exact
	if f.Kind != "" && f.Kind != c.Kind || f.labels()&^c.Labels != 0 {
		return q, None
	}
	if f.Status != "" && !slices.Contains(statuses[c.Kind], f.Status) {
		return q, None
	}
	if route.hasWildcard() || eventType.hasWildcard() || f.Destination != "" {
		match = Superset
	}
	if f.Reason == Unreadable {
		q.Reason = ""
		q.Attention = true
		match = Superset
	}
	if c.OverdueIsUnknown {
		match = max(match, planOverdue(&q))
	}
	if c.Plan != nil {
		match = max(match, c.Plan(&q))
	}
	return q, match
}

func planOverdue(q *store.Query) Match {
	const unknown = string(Unknown)
	if !q.Attention && q.Reason == "" && q.Status != unknown {
		return Exact
	}
	if q.Reason != "" && q.Reason != unknown || q.Status != "" && q.Status != unknown {
		return None
	}
	q.Overdue = true
	q.Attention = false
	q.Reason = ""
	q.Status = ""
	return Exact
}

// scan yields the stored records that match q. It ends at the first error.
func (c *Collection) scan(ctx context.Context, q store.Query) iter.Seq2[*store.Result, error] {
	q.Kind = c.Stored
	if q.Limit == 0 || q.Limit > scanPage {
		q.Limit = scanPage
	}
	return func(yield func(*store.Result, error) bool) {
		for record, err := range store.All(ctx, c.Store, q) {
			stored := &store.Result{Record: record, Now: time.Now()}
			if q.Overdue && stored.Now.Before(record.Due) {
				stored.Now = record.Due // The store's clock has passed it, whatever ours says.
			}
			if !yield(stored, err) {
				return
			}
		}
	}
}

func (c *Collection) describe(ctx context.Context, stored *store.Result) (*View, error) {
	view, err := c.Describe(ctx, stored)
	if errors.Is(err, store.ErrUnreadable) {
		view = unreadableView(c.Kind, stored.String(), err)
		view.Since = stored.Updated.UTC()
		view.Version = stored.Version
	} else if err != nil {
		return nil, err
	}
	view.Cursor = stored.Cursor()
	return view, nil
}

// Query yields the records that match q, in its order. It ends at the first error.
func (c *Collection) Query(ctx context.Context, q store.Query) iter.Seq2[*View, error] {
	return func(yield func(*View, error) bool) {
		for stored, err := range c.scan(ctx, q) {
			var view *View
			if err == nil {
				view, err = c.describe(ctx, stored)
			}
			if !yield(view, err) || err != nil {
				return
			}
		}
	}
}

// Unordered yields the records that match a filter in the store's own order. Unlike [List], it has
// the records of an earlier release that are not in the lists by time yet.
func (c *Collection) Unordered(ctx context.Context, f Filter) iter.Seq2[*View, error] {
	return func(yield func(*View, error) bool) {
		q, match := c.plan(&f)
		if match == None {
			return
		}
		for view, err := range c.Query(ctx, q) {
			if (err != nil || f.matches(&view.Item)) && !yield(view, err) {
				return
			}
		}
	}
}

// Get returns the record that has this ID, or nil.
func (c *Collection) Get(ctx context.Context, id string) (*View, error) {
	storeID, ok := strings.CutPrefix(id, string(c.Stored)+":")
	if c.Locate != nil {
		if located, isOwn := c.Locate(id); isOwn {
			storeID, ok = located, true
		}
	}
	if !ok || !IsIndexable(storeID) {
		return nil, nil
	}
	stored, err := c.Store.Get(ctx, store.Key{Kind: c.Stored, ID: storeID})
	if errors.Is(err, store.ErrUnreadable) {
		return unreadableView(c.Kind, id, err), nil
	}
	if err != nil || !stored.Found() {
		return nil, err
	}
	return c.describe(ctx, &stored)
}

// Find returns up to most of the records that text names.
func (c *Collection) Find(ctx context.Context, text string, most int) (found []*View, err error) {
	if c.Named == nil || !IsIndexable(text) {
		return nil, nil
	}
	queries, err := c.Named(ctx, text)
	if errors.Is(err, store.ErrUnreadable) {
		found = append(found, unreadableView(c.Kind, text, err))
	} else if err != nil {
		return nil, err
	}
	for _, q := range queries {
		for view, err := range c.Query(ctx, q) {
			if err != nil || len(found) >= most {
				return found, err
			}
			if view.Reason == Unreadable || slices.Contains(view.Names, text) {
				found = append(found, view)
			}
		}
	}
	return found, nil
}

// IsIndexable reports whether a store could hold text as an ID or a label.
func IsIndexable(text string) bool { return store.Key{Kind: "any", ID: text}.Validate() == nil }
