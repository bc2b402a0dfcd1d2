package order

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// StartCapture takes money from an authorized payment, unless a capture has this ID already.
type StartCapture struct {
	ID string
	provider.Money
	// Partial keeps the rest of the authorization for further captures. Without it, the rest is released.
	Partial bool
}

func (in StartCapture) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	if earlier := a.capture(in.ID); earlier != nil {
		if first := a.money(earlier.Amount); first != in.Money || earlier.Partial != in.Partial {
			return fmt.Errorf("%w: the first captured %s, with final %t", ErrMismatch, first, !earlier.Partial)
		}
		return nil
	}
	if err := cmp.Or(d.checkCapture(&in), d.checkRoom(), d.checkProviderID()); err != nil {
		return err
	}
	a.Captures = append(a.Captures, &Capture{ID: in.ID, Amount: in.Amount, Partial: in.Partial})
	started, err := d.start(&operation.Operation{Kind: provider.Capture, Name: in.ID, Origin: d.origin("capture", in.ID)})
	if !started && err == nil {
		return errNothingPrepared(provider.Capture)
	}
	return err
}

// checkCapture keeps a payment's captures within what was authorized.
func (d *decision) checkCapture(in *StartCapture) error {
	a := d.Order.Attempt
	status := a.status(d.now)
	switch {
	case in.Currency != a.Summary.Currency:
		return badInput("currency", "must be the payment's, "+a.Summary.Currency)
	case in.Partial && !a.Terms.MultipleCaptures:
		return badInput("final", `can be false only on a payment whose capture is "multiple"`)
	case status != Authorized || a.Facts.Canceled || a.Facts.CancelWanted:
		return wrongStatus(status, "only an authorized payment that is not being cancelled can be captured")
	case in.Partial && !a.Facts.MultipleCaptures:
		return ErrUnconfirmedCaptures
	case slices.ContainsFunc(a.Captures, func(c *Capture) bool { return c.Status != Failed && !c.Partial }):
		return wrongStatus(status, "its final capture is under way")
	case in.Amount > a.capturable():
		return fmt.Errorf("%w: %s of the authorization is left", ErrOverCap, a.money(a.capturable()))
	}
	return nil
}

// capturable is what the captures that have not failed leave of the authorization.
func (a *Attempt) capturable() int64 {
	var reserved int64
	for _, c := range a.Captures {
		if c.Status != Failed && !c.Outcome.movedMoney() {
			reserved += c.Amount
		}
	}
	return max(min(a.Facts.Authorized, a.Summary.Amount)-a.captured()-reserved, 0)
}

func (a *Attempt) capture(id string) *Capture {
	return find(a.Captures, func(c *Capture) bool { return c.ID == id })
}

// hasLiveCapture reports whether a capture has taken money, or may yet.
func (a *Attempt) hasLiveCapture() bool {
	return slices.ContainsFunc(a.Captures, func(c *Capture) bool { return c.Status != Failed })
}

// hasUnfinishedCapture reports whether a capture has no outcome yet.
func (a *Attempt) hasUnfinishedCapture() bool {
	return a.hasOperation(func(op *operation.Operation) bool { return op.Kind == provider.Capture && op.Phase != operation.Closed })
}

// mustWait reports whether an earlier capture comes before op. Captures go one at a time, so that the
// final one is last, and so that a total which the provider reports can be told apart.
func (a *Attempt) mustWait(op *operation.Operation) bool {
	for _, earlier := range a.Operations {
		if earlier == op {
			break
		}
		isTaken := earlier.Phase == operation.Closed || earlier.Phase == operation.Accepted && a.Traits.CapturesHaveIDs
		if earlier.Kind == provider.Capture && !isTaken {
			return op.Kind == provider.Capture
		}
	}
	return false
}

// isCaptureComplete reports whether a payment with several captures has had its last.
func (a *Attempt) isCaptureComplete() bool {
	hasFinal := slices.ContainsFunc(a.Captures, func(c *Capture) bool { return !c.Partial && c.Outcome.Succeeded })
	return (hasFinal || a.Facts.Canceled || a.captured() >= a.Summary.Amount) && !a.hasUnfinishedCapture()
}
