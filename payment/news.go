package payment

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/idem/idem/provider"
)

// hear adds news to the facts, whatever brought it.
func (c *change) hear(ctx context.Context, news []provider.News) error {
	for i := range news {
		n, a := &news[i], c.attempt
		// Giving a second payment back takes nothing from the first.
		if n.Subject != provider.OfPayment && slices.Contains(a.Facts.Twins, n.PaymentID) {
			continue
		}
		if len(n.Handles) > 0 && !a.isTwin(n) {
			if a.Handles == nil {
				a.Handles = map[string]string{}
			}
			maps.Copy(a.Handles, n.Handles)
		}
		for _, id := range n.Aliases {
			c.addAlias(id)
		}
		var changed bool
		switch n.Subject {
		case provider.OfPayment:
			changed = c.hearOfPayment(n)
		case provider.OfCapture:
			changed = c.hearOfCapture(n)
		case provider.OfCancel:
			changed = a.hearOfCancel(n)
		case provider.OfDispute:
			if c.source == FromReport {
				changed = a.readOfDispute(n)
			} else {
				changed = a.hearOfDispute(n)
			}
		case provider.OfRefund:
			if err := c.hearOfRefund(ctx, n); err != nil {
				return err
			}
		}
		if changed {
			a.note(describe(n))
		}
	}
	return nil
}

func describe(n *provider.News) string {
	text := string(n.Subject) + " " + string(n.State)
	if n.Money.Amount != 0 {
		text += ", " + n.Money.String()
	}
	if n.Failure != nil {
		text += ": " + n.Failure.Code
	}
	return text
}

func failureOf(n *provider.News) *provider.Failure {
	return cmp.Or(n.Failure, &provider.Failure{Code: "failed"})
}

func (c *change) addAlias(id string) {
	if a := c.attempt; id != "" && id != a.View.ProviderID && !slices.Contains(a.Aliases, id) {
		a.Aliases, c.aliases = append(a.Aliases, id), append(c.aliases, id)
	}
}

// isTwin reports whether n is of another payment under the same reference, as a hosted
// page makes for each try, when this one has the money already.
func (a *attempt) isTwin(n *provider.News) bool {
	other := n.PaymentID != "" && a.View.ProviderID != "" && n.PaymentID != a.View.ProviderID
	return n.Subject == provider.OfPayment && other && (a.paid() || a.Facts.Authorized > 0)
}

func (c *change) hearOfPayment(n *provider.News) (changed bool) {
	a, f := c.attempt, &c.attempt.Facts
	takesMoney := n.State == provider.StateAuthorized || n.State == provider.StateSucceeded
	if a.isTwin(n) {
		if takesMoney && !slices.Contains(f.Twins, n.PaymentID) {
			f.Twins = append(f.Twins, n.PaymentID)
			a.note("paid again under the same reference, as " + n.PaymentID)
		}
		return false
	}
	if earlier := a.View.ProviderID; n.PaymentID != "" && (earlier == "" || takesMoney) {
		a.View.ProviderID = n.PaymentID
		c.addAlias(earlier)
		// Until now, news that named the payment only by this ID was taken for a stranger's.
		f.Unaudited = f.Unaudited || earlier == "" && !a.firstTry(c.now)
	}

	before := *f
	if c.source != FromOperator {
		a.overrule(n)
	}
	switch n.State {
	case provider.StateRequiresAction:
		// Only the reply to a continue can ask for another step.
		if f.Action == nil || c.source == FromReply {
			f.Action, f.Pending = cmp.Or(n.Action, f.Action), f.Pending && f.Action == nil
		}
	case provider.StateApproved:
		f.Approved = true
	case provider.StatePending:
		f.Pending = true
	case provider.StateAuthorized:
		// An automatic capture is still to be reported, so the resolver must go on looking.
		if !a.Terms.Manual && !a.Traits.AuthorizationCaptures && a.sendOf(provider.Charge, "") != nil {
			f.Pending = true
			break
		}
		f.Authorized = max(f.Authorized, cmp.Or(n.Money.Amount, a.View.Amount))
		a.compare(n.Money, true)
	case provider.StateSucceeded:
		// A report gives all that was captured, so there a part is a mismatch too. Anyone can have
		// edited it, so it never raises what may be refunded.
		if known := a.captured(); c.source == FromReport && known > 0 && cmp.Or(n.Money.Amount, known) != known {
			f.Mismatched = true
			break
		}
		f.Paid = true
		if a.compare(n.Money, !a.Terms.Manual) {
			f.Received = max(f.Received, cmp.Or(n.Money.Amount, a.expectedCapture()))
		}
	case provider.StateFailed:
		f.Failure = cmp.Or(f.Failure, failureOf(n))
	case provider.StateCanceled:
		f.Canceled = true
	case provider.StateReversed:
		f.Reversed = true
	}
	a.closeSends(n)
	return !reflect.DeepEqual(before, *f)
}

// compare notes a mismatch, and reports whether the currency is the payment's.
func (a *attempt) compare(reported provider.Money, whole bool) bool {
	if reported.Amount == 0 {
		return true
	}
	same := reported.Currency == a.View.Currency
	if !same || reported.Amount > a.View.Amount || whole && reported.Amount < a.View.Amount {
		a.Facts.Mismatched = true
	}
	return same
}

// expectedCapture stands in where a provider reports a success with no amount.
func (a *attempt) expectedCapture() int64 {
	if n := len(a.Captures); n > 0 {
		return a.Captures[n-1].Amount
	}
	return a.View.Amount
}

// closeSends ends the sends to which news of the payment is a verdict.
func (a *attempt) closeSends(n *provider.News) {
	beforeContinue := n.State == provider.StateRequiresAction || n.State == provider.StateApproved
	over := n.State == provider.StateSucceeded || n.State == provider.StateCanceled || n.State == provider.StateReversed
	for _, s := range a.Sends {
		switch {
		case s.Phase == closed:
		case s.Kind == provider.Charge, s.Kind == provider.Continue && !beforeContinue, s.Kind == provider.Cancel && over:
			s.Phase = closed
		case s.Kind == provider.Capture && over:
			s.Phase = closed
			if own := a.captureOf(s); n.State == provider.StateSucceeded && cmp.Or(n.Money.Amount, own.Amount) == own.Amount {
				own.Facts.Succeeded = true
			} else {
				own.Facts.Pending, own.Facts.Refused = false, true
				own.Facts.Failure = &provider.Failure{Code: "payment_" + string(n.State), Message: "The payment was captured or cancelled elsewhere."}
			}
		}
	}
}

func (a *attempt) captureOf(s *send) *capture {
	return a.Captures[slices.IndexFunc(a.Captures, func(c *capture) bool { return c.ID == s.Name })]
}

func (a *attempt) sendOf(kind provider.OperationKind, name string) *send {
	if i := slices.IndexFunc(a.Sends, func(s *send) bool { return s.Kind == kind && s.Name == name }); i >= 0 {
		return a.Sends[i]
	}
	return nil
}
