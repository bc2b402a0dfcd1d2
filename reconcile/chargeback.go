package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// compareOpenDispute applies a listed dispute as a lookup would. As a chargeback's row it would count
// as lost, while the merchant can still answer it.
func (p *paymentCase) compareOpenDispute(w *row, dispute provider.News) verdict {
	v := verdict{rows: []*row{w}, outcome: Matched, note: "idem has it as disputed", here: p.Money}
	if !slices.ContainsFunc(p.Disputes, func(known payment.Dispute) bool { return known.ID == dispute.ID }) {
		v.outcome, v.note = Reversed, "a dispute of "+w.Money.String()+" is open"
		v.updates = []provider.News{dispute}
		v.source = payment.FromLookup
	}
	return v
}

func (p *paymentCase) compareChargebacks() verdict {
	whole := provider.Money{Amount: cmp.Or(p.Captured, p.Amount), Currency: p.Currency}
	if !p.paid() && len(p.charges) > 0 {
		if charged, ok := net(p.charges); ok && charged.Currency == p.Currency {
			whole = charged
		}
	}
	if converted, is := unconverted(p.chargebacks, whole); is {
		converted.outcome = Reversed
		return converted
	}

	v := verdict{rows: p.chargebacks, outcome: Reversed, here: whole}
	// A row that may be a slip is not applied.
	taken, ok := net(p.chargebacks)
	if !ok || taken.Currency != whole.Currency || taken.Amount > whole.Amount {
		v.outcome, v.note = AmountDiffers, "it takes back more than was captured, or another currency, which is not applied"
		return v
	}
	// Only a reversal of all of it frees the order. A payment that has a dispute was charged back,
	// whatever the file calls that.
	if taken == whole && count(p.chargebacks, report.Reversal) == len(p.chargebacks) && len(p.Disputes) == 0 {
		v.note = "the provider undid the payment"
		v.updates = []provider.News{p.update(provider.OfPayment, provider.StateReversed, whole)}
		if p.Status == payment.Reversed {
			v.outcome, v.note, v.updates = Matched, "idem has it as reversed", nil
		}
		return v
	}

	alike := map[string]int{}
	for _, w := range p.chargebacks {
		n := p.update(provider.OfDispute, provider.StatePending, w.Money)
		if w.Type == report.ChargebackReturned {
			n.State = provider.StateFailed
		}
		// The name outlasts a spreadsheet, and is the same in every layout. Records keep it: never change it.
		name := fmt.Sprint(w.Time.Format(time.DateOnly), " ", n.State, " ", w.Money.Amount)
		alike[name]++
		n.ID = fmt.Sprint(name, " #", alike[name])
		v.updates = append(v.updates, n)
	}

	switch withheld := p.detail.DisputedAfter(v.updates); {
	case p.Status == payment.Reversed && withheld >= p.Disputed:
		v.outcome, v.note = Matched, "idem has it as reversed"
	case withheld > p.Disputed:
		v.note = "the provider withholds " + provider.Money{Amount: withheld, Currency: p.Currency}.String()
	case withheld < p.Disputed:
		v.note = "the provider returned what it had taken back"
	case withheld == 0:
		v.outcome, v.note = Matched, "it was taken back and returned"
	default:
		v.outcome, v.note = Matched, "idem has it as disputed"
	}
	return v
}
