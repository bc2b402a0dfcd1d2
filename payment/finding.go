package payment

import (
	"cmp"
	"context"

	"github.com/idem/idem/provider"
)

// operatorFailure is the code of a failure that only an operator has reported.
const operatorFailure = "operator"

// vouch records an operator's word that o succeeded, as the news that the provider would have given.
func (c *change) vouch(ctx context.Context, o outgoing, providerID string) error {
	a := c.attempt
	news := provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: providerID}
	switch {
	case o.refund != nil:
		providerID = cmp.Or(o.refund.View.ProviderID, providerID, a.onlyUnplaced(o.refund.View.Amount))
		news = provider.News{Subject: provider.OfRefund, State: news.State, ID: providerID, Reference: o.Reference}
	case o.Kind == provider.Capture:
		news = provider.News{Subject: provider.OfCapture, State: news.State, ID: providerID, Reference: o.Reference}
	case o.Kind == provider.Cancel:
		news.State, a.Facts.WrittenOff = provider.StateCanceled, !a.Facts.Canceled
	case a.Terms.Manual || a.capturesSilently():
		news.State, a.Facts.Vouched = provider.StateAuthorized, true
	default:
		a.Facts.Vouched = true
	}
	return c.hear(ctx, []provider.News{news})
}

// writeOff records an operator's word that o failed.
func (o outgoing) writeOff() {
	a, f := o.attempt, &o.attempt.Facts
	failure := &provider.Failure{Code: operatorFailure, Message: "An operator found that it failed."}
	cancelTried := f.Unwanted && (a.Rounds > 0 || a.sendOf(provider.Cancel, "") != nil)
	switch {
	case o.Kind == provider.Cancel:
		o.refuse(failure, true)
		f.Unwanted = false
	case o.Kind != provider.Charge && o.Kind != provider.Continue:
		o.refuse(failure, true)
	case f.Exposed && !f.Canceled && !cancelTried:
		o.Phase, f.Unwanted = closed, true
		a.note("the buyer may hold its link, so it is cancelled first")
	default:
		o.refuse(failure, true)
		f.WrittenOff, f.Canceled = f.WrittenOff || !f.Canceled, true
	}
}

// mayRetract reports whether nothing but an operator's word says that the payment has money.
func (a *attempt) mayRetract() bool {
	return a.Facts.Vouched && a.View.Refunded+a.Reserved == 0 && !a.capturing() && !a.View.Status.FreesOrder()
}

func (a *attempt) retract() {
	f := &a.Facts
	f.Vouched, f.Paid, f.Received, f.Authorized = false, false, 0, 0
	a.Flags = withMember(a.Flags, ReasonContradicted, false)
}

// overrule weighs the provider's news of a payment against what only an operator has said. It
// comes before the news is added to the facts.
func (a *attempt) overrule(n *provider.News) {
	f := &a.Facts
	takesMoney := n.State == provider.StateSucceeded || n.State == provider.StateAuthorized
	// What the operator already knew contradicts nothing.
	lives := n.State == provider.StateSucceeded || takesMoney && f.Authorized == 0 || n.State == provider.StatePending && !f.Pending
	dies := n.State == provider.StateFailed && f.Failure == nil || n.State == provider.StateCanceled && !f.Canceled

	if (lives || n.State == provider.StateFailed) && f.Failure != nil && f.Failure.Code == operatorFailure {
		f.Failure = nil
	}
	switch {
	case f.WrittenOff && lives:
		f.WrittenOff, f.Canceled = false, false
	case f.WrittenOff && n.State == provider.StateCanceled:
		f.WrittenOff = false
	case f.Vouched && takesMoney:
		f.Vouched = false
	case f.Vouched && dies:
		// The order stays held, as the failure may be of an earlier try.
		a.raise(ReasonContradicted)
	}
}
