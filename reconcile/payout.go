package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

func (r *run) comparePayout(_ context.Context, detail *payment.Detail) (verdicts []verdict, _ error) {
	payout := detail.Payout
	rows, err := r.rowsOf(names{payout.Reference, []string{payout.ProviderID}}, func(w *row) (id, reference string) {
		if !w.isTransfer() {
			return "", ""
		}
		return w.ID, w.Reference
	})
	if err != nil {
		return nil, err
	}
	returns := slices.DeleteFunc(slices.Clone(rows), func(w *row) bool { return w.Type == report.Transfer })
	transfers := slices.DeleteFunc(rows, func(w *row) bool { return w.Type != report.Transfer })
	for i, w := range transfers {
		if w.Tentative {
			verdicts = append(verdicts, compareTentativeTransfer(payout, w, i > 0, len(returns) > 0))
		} else {
			verdicts = append(verdicts, r.compareTransfer(payout, cmp.Or(payout.ProviderID, transfers[0].ID), w))
		}
	}
	if len(returns) > 0 {
		verdicts = append(verdicts, compareReturns(payout, returns))
	}
	return verdicts, nil
}

// compareTransfer takes ownID for the payout's ID at the provider.
func (r *run) compareTransfer(payout *payment.Payout, ownID string, w *row) verdict {
	v := verdict{rows: []*row{w}, outcome: Matched, here: payout.Money}
	update := provider.News{Subject: provider.OfPayout, State: provider.StateSucceeded, Money: w.Money, Reference: payout.Reference}
	update.ID = cmp.Or(payout.ProviderID, r.trusted(w.ID))
	switch {
	case !r.isOwn([]string{ownID}, w.ID):
		v.outcome, v.note = DuplicateCharge, "a further payout under the same reference"
		update.ID = r.trusted(w.ID)
	case w.Money != payout.Money:
		v.outcome, v.note = AmountDiffers, "the provider paid out "+w.Money.String()
	case payout.Status != payment.Succeeded && payout.Status != payment.Reversed:
		v.outcome, v.note = MissingHere, "the provider paid it out"
	default:
		return v
	}
	v.updates = []provider.News{update}
	return v
}

// compareTentativeTransfer applies nothing. The row shows that the money left, and not that the beneficiary has it.
func compareTentativeTransfer(payout *payment.Payout, w *row, isFurther, cameBack bool) verdict {
	v := verdict{rows: []*row{w}, outcome: Matched, here: payout.Money}
	switch {
	case isFurther:
		v.outcome, v.note = DuplicateCharge, "a further payout under the same reference"
	case w.Money != payout.Money:
		v.outcome, v.note = AmountDiffers, "the provider paid out "+w.Money.String()
	case payout.Status == payment.Pending:
		v.note = "the money has left, and the beneficiary may not have it yet"
	case payout.Status == payment.Failed && !cameBack:
		v.outcome, v.note = MissingHere, "the money left, and this file does not show that it came back"
	case payout.Status == payment.Unknown, payout.Status == payment.InProgress:
		v.outcome, v.note = MissingHere, "the money left, which is not applied: look the payout up"
	}
	return v
}

// compareReturns takes the file's returns as the least that has come back, since others may be in other files.
func compareReturns(payout *payment.Payout, returns []*row) verdict {
	v := verdict{rows: returns, outcome: Matched, here: provider.Money{Amount: payout.Reversed, Currency: payout.Currency}}
	sum, ok := net(returns)
	switch {
	case !ok || sum.Currency != payout.Currency || sum.Amount > payout.Amount:
		v.outcome, v.note = AmountDiffers, "what came back does not fit the payout"
	case returns[0].Tentative && !slices.Contains([]payment.Status{payment.Succeeded, payment.Reversed, payment.Failed}, payout.Status):
		// A payout that nobody claimed has failed, and one that was paid back is reversed. The row does not say which.
		v.outcome, v.note = Reversed, "the money came back, which is not applied: look the payout up"
	case sum.Amount > payout.Reversed && payout.Status != payment.Failed:
		v.outcome, v.note = Reversed, "the provider took back "+sum.String()
		v.updates = []provider.News{{Subject: provider.OfPayout, State: provider.StateReversed, Money: sum, ID: payout.ProviderID, Reference: payout.Reference}}
	}
	return v
}
