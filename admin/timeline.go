package admin

import (
	"context"
	"fmt"
	"slices"
)

// Timeline is an order's whole story.
type Timeline struct {
	Merchant string `json:"merchant"`
	Order    string `json:"order"`
	// Open says that a new attempt may start.
	Open bool `json:"open"`
	// Total is zero for an order that takes only one successful attempt.
	Total Money `json:"total,omitzero"`
	// Totals has one entry for each currency of its attempts.
	Totals []Totals `json:"totals"`
	// Items are its attempts, refunds and events, and Entries their histories, oldest first.
	Items   []Item  `json:"items"`
	Entries []Entry `json:"entries"`
	// Parts are its attempts' captures, disputes and further charges.
	Parts []Part `json:"parts,omitempty"`
	// Refused are the first attempts that idem refused. None of them reached a provider.
	Refused []RefusedAttempt `json:"refused,omitempty"`
}

// Timeline returns an order's attempts, refunds and events, and all that happened to them.
func (s *Service) Timeline(ctx context.Context, merchant, order string) (Timeline, error) {
	t := Timeline{Merchant: merchant, Order: order, Totals: []Totals{}, Entries: []Entry{}}
	for _, c := range s.collections {
		if c.OfOrder == nil {
			continue
		}
		for view, err := range c.Query(ctx, c.OfOrder(merchant, order)) {
			if err != nil {
				return Timeline{}, err
			}
			t.add(&view.Record)
		}
		if c.DescribeOrder == nil || len(t.Items) == 0 {
			continue
		}
		described, err := c.DescribeOrder(ctx, merchant, order)
		if err != nil {
			return Timeline{}, err
		}
		t.Open = described.Open
		t.Total = described.Total
		t.Refused = described.Refused
	}
	if len(t.Items) == 0 {
		return Timeline{}, fmt.Errorf("%w: %q has no order %q", ErrNotFound, merchant, order)
	}
	slices.SortStableFunc(t.Items, func(a, b Item) int { return a.Since.Compare(b.Since) })
	slices.SortStableFunc(t.Entries, func(a, b Entry) int { return a.At.Compare(b.At) })
	return t, nil
}

func (t *Timeline) add(record *Record) {
	t.Items = append(t.Items, record.Item)
	t.Parts = append(t.Parts, record.Parts...)
	for _, entry := range record.History {
		entry.ID = record.ID
		entry.Kind = record.Kind
		t.Entries = append(t.Entries, entry)
	}
	more := record.Totals
	if more == nil {
		return
	}
	i := slices.IndexFunc(t.Totals, func(sum Totals) bool { return sum.Currency == more.Currency })
	if i < 0 {
		t.Totals = append(t.Totals, *more)
		return
	}
	sum := &t.Totals[i]
	sum.Charges += more.Charges
	sum.Charged += more.Charged
	sum.Charging += more.Charging
	sum.Refunded += more.Refunded
	sum.Refunding += more.Refunding
	sum.Disputed += more.Disputed
}
