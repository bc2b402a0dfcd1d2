package order

import (
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// Forget erases what a finished record holds of a person, and keeps all that the rules for money need.
type Forget struct {
	Target     Target
	By, Reason string
}

func (in Forget) apply(d *decision) error {
	call, err := d.openForOperator(in.Target, in.By, 0)
	if err != nil {
		return err
	}
	if !call.IsFinished() {
		return operator.Refuse("it is not finished")
	}
	record := call.Metadata()
	record.note(string(operator.Forgotten) + ": " + in.Reason)
	record.Forgotten = true
	if call.isOfPayment() {
		// A repeat of the request is still recognised, by its fingerprint.
		terms := &call.Attempt.Terms
		terms.Instrument = ""
		terms.Customer = ""
		terms.ReturnURL = ""
		terms.Options = nil
	}
	return nil
}

// IsFinished reports whether the record has its outcome, and waits for neither idem nor an operator.
func (c Call) IsFinished() bool {
	summary := c.Summary()
	hasOutcome := summary.Status == Succeeded || summary.Status.FreesOrder()
	return hasOutcome && c.Metadata().Due.IsZero() && len(summary.Reasons) == 0
}

// dropForgotten keeps a later reply or update from bringing back what was forgotten.
func (o *Order) dropForgotten() {
	var records []*Metadata
	if a := o.Attempt; a != nil {
		records = append(records, &a.Metadata)
		if a.Forgotten && a.Facts.Action != nil {
			// The rules ask only whether there was one.
			a.Facts.Action = &provider.Action{Type: a.Facts.Action.Type}
		}
	}
	for _, r := range o.Refunds {
		records = append(records, &r.Metadata)
	}
	if o.Payout != nil {
		records = append(records, &o.Payout.Metadata)
	}
	for _, record := range records {
		if record.Forgotten {
			record.Reply = ""
		}
	}
}
