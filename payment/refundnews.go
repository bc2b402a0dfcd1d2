package payment

import (
	"cmp"
	"context"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

func (c *change) hearOfRefund(ctx context.Context, n *provider.News) error {
	r, err := c.refundOf(ctx, n)
	if err != nil || r == nil {
		return err
	}
	r.View.ProviderID = cmp.Or(r.View.ProviderID, n.ID)
	if n.Money.Amount != 0 && n.Money != r.View.Money {
		r.flag(ReasonMismatched)
	}
	if r.Facts.hear(n, r.Send) {
		r.note(describe(n))
	}
	return nil
}

// refundOf returns the refund that n is about. One that was made elsewhere gets a record
// under the provider's ID, and so counts once.
func (c *change) refundOf(ctx context.Context, n *provider.News) (*refund, error) {
	matches := func(r *refund) bool {
		return n.ID != "" && r.View.ProviderID == n.ID ||
			n.Reference != "" && r.View.Reference == n.Reference && (r.View.ProviderID == "" || n.ID == "")
	}
	for _, r := range c.refunds {
		if matches(r) {
			return r, nil
		}
	}
	for _, labels := range []store.Labels{{ProviderID: n.ID}, {Reference: n.Reference}} {
		if labels == (store.Labels{}) {
			continue
		}
		if r, err := c.findRefund(ctx, labels, matches); r != nil || err != nil {
			return r, err
		}
	}
	if n.ID == "" {
		return nil, nil
	}

	// With no reference, it may be one of ours whose reply has not come.
	if n.Reference == "" {
		r, err := c.findRefund(ctx, store.Labels{}, func(r *refund) bool {
			return r.View.ProviderID == "" && r.Send != nil && r.Send.Tries > 0 && r.View.Status != Failed && r.View.Money == n.Money
		})
		if err == nil && r != nil && r.View.Status != Succeeded {
			c.leaveUnplaced(n, r)
			return nil, nil
		}
		if r != nil || err != nil {
			return r, err
		}
	}

	a := c.attempt
	money := n.Money
	if money.Amount <= 0 || money.Currency != a.View.Currency {
		money = a.View.Money // its size is not known, so none of the rest is safe to refund
	}
	return c.newRefund(a.id().foreignRefund(n.ID), money), nil
}

// leaveUnplaced keeps new refunds off the amount until it is known whether n is about r.
func (c *change) leaveUnplaced(n *provider.News, r *refund) {
	f := &c.attempt.Facts
	if c.tooEarly = true; f.Unplaced == nil {
		f.Unplaced = map[string]int64{}
	}
	if _, known := f.Unplaced[n.ID]; !known {
		r.note("the provider has a refund of this amount with no reference, " + n.ID + ", which is reserved too until it is known whose it is")
	}
	f.Unplaced[n.ID] = n.Money.Amount
}

// onlyUnplaced returns the provider's ID of the unplaced refund of this amount, if there is just one.
func (a *attempt) onlyUnplaced(amount int64) (only string) {
	for id, unplaced := range a.Facts.Unplaced {
		if unplaced == amount && only != "" {
			return ""
		} else if unplaced == amount {
			only = id
		}
	}
	return only
}

// findRefund returns the payment's first refund that has the labels and matches.
func (c *change) findRefund(ctx context.Context, labels store.Labels, matches func(*refund) bool) (*refund, error) {
	query := store.Query{Kind: c.s.kinds.refund, Labels: labels, IDPrefix: c.attempt.place}
	for stored, err := range store.All(ctx, c.s.db, query) {
		if err != nil {
			return nil, err
		}
		r := c.loaded(stored.ID)
		if r == nil {
			if r, err = decode[refund](&stored); err != nil {
				return nil, err
			}
		}
		if matches(r) {
			return c.track(r), nil
		}
	}
	return nil, nil
}
