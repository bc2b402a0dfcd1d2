package payment

import (
	"cmp"
	"slices"

	"github.com/idem/idem/provider"
)

func (c *change) hearOfCapture(n *provider.News) (changed bool) {
	a := c.attempt
	i := slices.IndexFunc(a.Captures, func(known *capture) bool {
		s := a.sendOf(provider.Capture, known.ID)
		return n.ID != "" && known.ProviderID == n.ID || s != nil && s.Reference == n.Reference
	})
	// A payment has one capture, so one of this amount is the one that idem has asked for.
	if i < 0 {
		i = slices.IndexFunc(a.Captures, func(known *capture) bool {
			return known.ProviderID == "" && !known.Facts.Refused && !known.Facts.Failed && known.Amount == n.Money.Amount
		})
	}
	if i < 0 {
		i, a.Captures = len(a.Captures), append(a.Captures, &capture{Amount: cmp.Or(n.Money.Amount, a.View.Amount)})
	}
	known := a.Captures[i]
	known.ProviderID = cmp.Or(known.ProviderID, n.ID)
	c.addAlias(n.ID)
	if n.State == provider.StateSucceeded && !a.compare(n.Money, false) {
		a.Facts.Paid, known.Amount = true, 0
	}
	return known.Facts.hear(n, a.sendOf(provider.Capture, known.ID))
}

// hear adds news to the verdicts on a refund or a capture, whose send is s if it has one.
func (v *verdicts) hear(n *provider.News, s *send) (changed bool) {
	before := *v
	switch n.State {
	case provider.StatePending:
		v.Pending = true
	case provider.StateSucceeded:
		v.Succeeded = true
	case provider.StateFailed:
		v.Failed, v.Failure = true, cmp.Or(v.Failure, failureOf(n))
	case provider.StateReversed:
		v.Reversed, v.Failure = true, cmp.Or(v.Failure, failureOf(n))
	default:
	}
	if s != nil && (v.Succeeded || v.Failed || v.Reversed) {
		s.Phase = closed
	} else if s != nil && v.Pending && s.Phase == open {
		s.Phase = accepted
	}
	return before != *v
}

func (a *attempt) hearOfCancel(n *provider.News) (changed bool) {
	s := a.sendOf(provider.Cancel, "")
	switch {
	case s == nil || s.Phase == closed:
		return false
	case n.State == provider.StateFailed:
		s.Phase = closed
	case s.Phase == open:
		s.Phase = accepted
	default:
		return false
	}
	return true
}

func (a *attempt) hearOfDispute(n *provider.News) (changed bool) {
	before, known := a.Facts.Disputes[n.ID]
	after := dispute{
		Amount: max(before.Amount, a.disputeAmount(n)),
		Won:    before.Won || n.State == provider.StateFailed, Lost: before.Lost || n.State == provider.StateSucceeded,
	}
	if a.Facts.Disputes == nil {
		a.Facts.Disputes = map[string]dispute{}
	}
	a.Facts.Disputes[n.ID] = after
	return !known || before != after
}

// disputeAmount takes a dispute in another currency, or with no amount, to be for all of the payment.
func (a *attempt) disputeAmount(n *provider.News) int64 {
	if n.Money.Amount > 0 && n.Money.Currency == a.View.Currency {
		return n.Money.Amount
	}
	return a.View.Amount
}
