package order

import (
	"errors"
	"slices"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Cancel releases what has not been captured of a payment.
type Cancel struct {
	// OnlyIfDeclined is for a new attempt that needs the room. It spares a buyer who has since paid.
	OnlyIfDeclined bool
}

func (in Cancel) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	status := a.status(d.now)
	switch {
	case status.FreesOrder(), a.WantsCancel(), in.OnlyIfDeclined && !a.givesWay():
		return nil
	case status == Succeeded && a.Terms.MultipleCaptures && a.Facts.CancelWanted:
		return nil
	case status == Succeeded:
		return wrongStatus(status, "only a refund gives the money back")
	case status == InProgress || status == Unknown || a.hasUnfinishedCapture() || a.captureAwaitingRepair() != nil:
		return wrongStatus(status, "a call that takes money has no outcome yet")
	case a.Facts.Canceled:
		// Only the deadline of an earlier try keeps the order held.
		return nil
	}
	if err := d.checkProviderID(); err != nil {
		return err
	}
	a.Facts.CancelWanted = true
	a.note("cancel asked for")
	return d.startCancel()
}

// WantsCancel reports whether idem is to go on trying to cancel the payment.
func (a *Attempt) WantsCancel() bool {
	return a.Facts.CancelWanted && !a.Facts.Canceled && !a.paid() && !a.Summary.Status.FreesOrder()
}

// mustReleaseRest reports whether the application's final capture has left money held, which only a
// cancel releases. A provider that takes that cancel and then refuses it had nothing left to release.
func (a *Attempt) mustReleaseRest() bool {
	if !a.Traits.CaptureKeepsRest || a.Summary.Status != Succeeded || a.Facts.Canceled || a.captureAwaitingRepair() != nil {
		return false
	}
	hasFinal := slices.ContainsFunc(a.Captures, func(c *Capture) bool { return c.ID != "" && !c.Partial && c.Outcome.movedMoney() })
	earlier := a.operation(provider.Cancel, "")
	mayTry := earlier == nil || earlier.Rejected && a.Rounds < auditRounds
	return hasFinal && mayTry && a.captured() < a.Facts.Authorized
}

// startCancel replaces any earlier cancel, which the provider has refused.
func (d *decision) startCancel() error {
	a := d.Order.Attempt
	origin := d.paymentOrigin()
	if earlier := a.operation(provider.Cancel, ""); earlier != nil {
		// Under the same key, the provider would only replay its answer.
		origin = downstream.Origin(nil, "cancel again", earlier.Origin)
		a.Operations = without(a.Operations, earlier)
	}
	started, err := d.start(&operation.Operation{Kind: provider.Cancel, Origin: origin})
	a.Facts.Uncancellable = errors.Is(err, provider.ErrCannotCancel)
	if a.Facts.Uncancellable {
		return nil
	}
	if !started && err == nil {
		a.Facts.Canceled = true
		a.note("cancelled by never continuing it")
	}
	return err
}

func (a *Attempt) applyCancelUpdate(update *provider.News) (changed bool) {
	op := a.operation(provider.Cancel, "")
	if op == nil {
		return false
	}
	before := op.Phase
	if update.State == provider.StateFailed {
		op.Phase = operation.Closed
	} else if op.Phase == operation.Open {
		op.Phase = operation.Accepted
	}
	return op.Phase != before
}
