package reconcile

import (
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// lostUpdate returns what a row that names no record says, if it has a reference that idem may derive again.
func (r *run) lostUpdate(w *row) (provider.News, bool) {
	n := provider.News{State: provider.StateSucceeded, At: w.Time}
	if !w.Converted {
		n.Money = w.Money
	}
	if w.Tentative {
		n.State = provider.StatePending
	}
	switch {
	case w.Type == report.Payment:
		n.Subject, n.PaymentID, n.PaymentReference = provider.OfPayment, r.trusted(w.PaymentID), w.PaymentReference
		if handle, capture := r.input.layout.CaptureHandle, n.PaymentID; handle != "" && capture != "" {
			n.PaymentID, n.Aliases, n.Handles = "", []string{capture}, map[string]string{handle: capture}
		}
		return n, referencePattern.MatchString(w.PaymentReference)
	case w.isRefund():
		refund := r.refundUpdate([]*row{w})
		refund.Money = n.Money
		n = refund
		n.ID = r.trusted(w.ID)
	case w.Type == report.Transfer:
		n.Subject, n.ID = provider.OfPayout, r.trusted(w.ID)
	case w.Type == report.TransferReturned && !w.Tentative && !w.Converted:
		n.Subject, n.State = provider.OfPayout, provider.StateReversed
	default:
		return n, false
	}
	n.Reference = w.Reference
	return n, referencePattern.MatchString(w.Reference)
}
