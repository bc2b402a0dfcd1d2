package order

import (
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// At some providers a link can be paid again after it has been paid, so the resolver closes it.
// That moves no money and may be repeated at will, so it is not stored as an operation.

// MustCloseLink reports whether the payment has succeeded, and its link may still take money.
func (a *Attempt) MustCloseLink() bool {
	isOpen := a.Traits.SuccessKeepsOpen && a.Facts.Exposed && !a.IsAdopted() && !a.Facts.LinkClosed
	return isOpen && a.Summary.Status == Succeeded && a.Rounds < auditRounds
}

// CloseLink returns the call that closes the payment's link. It is neither prepared nor begun.
func (a *Attempt) CloseLink() Call {
	origin := a.operation(provider.Charge, "").Origin
	return Call{Operation: &operation.Operation{Kind: provider.Close, Origin: origin}, Attempt: a}
}

// LinkClosed says that the provider has closed the payment's link, or never will.
type LinkClosed struct{}

func (LinkClosed) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	d.source = FromResolver
	a.Facts.LinkClosed = true
	return nil
}
