package order

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// StartCapture takes all or part of an authorized payment, unless a capture has this ID already.
type StartCapture struct {
	ID string
	provider.Money
}

func (in StartCapture) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	if earlier := a.capture(in.ID); earlier != nil {
		if first := a.money(earlier.Amount); first != in.Money {
			return fmt.Errorf("%w: the first captured %s", ErrMismatch, first)
		}
		return nil
	}
	if err := cmp.Or(d.checkCapture(in.Money), d.checkSoleHolder(), d.checkProviderID()); err != nil {
		return err
	}
	a.Captures = append(a.Captures, &Capture{ID: in.ID, Amount: in.Amount})
	started, err := d.start(&operation.Operation{Kind: provider.Capture, Name: in.ID, Origin: d.origin("capture", in.ID)})
	if !started && err == nil {
		return errNothingPrepared(provider.Capture)
	}
	return err
}

func (d *decision) checkCapture(money provider.Money) error {
	a := d.Order.Attempt
	status := a.status(d.now)
	authorized := min(a.Facts.Authorized, a.Summary.Amount)
	switch {
	case money.Currency != a.Summary.Currency:
		return badInput("currency", "must be the payment's, "+a.Summary.Currency)
	case status != Authorized || a.Facts.Canceled || a.Facts.CancelWanted:
		return wrongStatus(status, "only an authorized payment that is not being cancelled can be captured")
	case a.hasLiveCapture():
		return wrongStatus(status, "another capture is under way")
	case money.Amount > authorized:
		return fmt.Errorf("%w: %s is authorized", ErrOverCap, a.money(authorized))
	}
	return nil
}

func (a *Attempt) capture(id string) *Capture {
	return find(a.Captures, func(c *Capture) bool { return c.ID == id })
}

// hasLiveCapture reports whether a capture has taken money, or may yet.
func (a *Attempt) hasLiveCapture() bool {
	return slices.ContainsFunc(a.Captures, func(c *Capture) bool { return c.Status != Failed })
}

func (a *Attempt) applyCaptureUpdate(update *provider.News) (changed bool) {
	capture := a.captureFor(update)
	capture.ProviderID = cmp.Or(capture.ProviderID, update.ID)
	a.addAlias(update.ID)
	if update.State == provider.StateSucceeded && !a.checkAmount(update.Money, false) {
		// Money was taken, but none of it in the payment's currency.
		a.Facts.Paid = true
		capture.Amount = 0
	}
	changed = capture.Outcome.apply(update, a.operation(provider.Capture, capture.ID))
	if !update.Provisional {
		return changed
	}
	// A new try under a new ID may have repaired any earlier one, which now fails with it.
	for _, earlier := range a.Captures {
		if earlier != capture && earlier.Amount == capture.Amount && earlier.Outcome.hasFailedProvisionally() {
			changed = earlier.Outcome.apply(update, nil) || changed
		}
	}
	return changed
}

// captureFor returns the capture that an update is about, and adds one if it was made elsewhere.
func (a *Attempt) captureFor(update *provider.News) *Capture {
	isNamed := func(c *Capture) bool {
		op := a.operation(provider.Capture, c.ID)
		return update.ID != "" && c.ProviderID == update.ID || op != nil && op.Reference == update.Reference
	}
	// A payment has one capture, so one of this amount is the one that idem has asked for, or the
	// provider's new try of one that had failed.
	isExpected := func(c *Capture) bool {
		unanswered := c.ProviderID == "" && !c.Outcome.Refused && !c.Outcome.Failed
		return c.Amount == update.Money.Amount && (unanswered || c.Outcome.hasFailedProvisionally())
	}
	if known := cmp.Or(find(a.Captures, isNamed), find(a.Captures, isExpected)); known != nil {
		return known
	}
	external := &Capture{Amount: cmp.Or(update.Money.Amount, a.Summary.Amount)}
	a.Captures = append(a.Captures, external)
	return external
}
