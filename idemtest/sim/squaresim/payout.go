package squaresim

import (
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const payoutPeriod = 24 * time.Hour

type payout struct {
	object
	Status      string `json:"status"`
	Type        string `json:"type"`
	AmountMoney money  `json:"amount_money"`

	entries []payoutEntry
}

func (p payout) state() string { return p.Status }

type payoutEntry struct {
	ID          string     `json:"id"`
	PayoutID    string     `json:"payout_id"`
	EffectiveAt string     `json:"effective_at"`
	Type        string     `json:"type"`
	Gross       money      `json:"gross_amount_money"`
	Fee         money      `json:"fee_amount_money"`
	Net         money      `json:"net_amount_money"`
	Charge      paymentRef `json:"type_charge_details,omitzero"`
	Refund      paymentRef `json:"type_refund_details,omitzero"`
	Dispute     disputeRef `json:"type_dispute_details,omitzero"`
	Adjustment  paymentRef `json:"type_other_adjustment_details,omitzero"`
}

type disputeRef struct {
	PaymentID string `json:"payment_id"`
	DisputeID string `json:"dispute_id"`
}

// payouts reads the ledger as one payout for each location, currency and UTC day
// that has ended.
func (s *Square) payouts(now time.Time) *table[payout] {
	payouts := &table[payout]{name: "payout", defaultLocation: MainLocation}
	for _, m := range s.Ledger.Movements() {
		paid := m.Time.UTC().Truncate(payoutPeriod).Add(payoutPeriod)
		if paid.After(now) {
			break
		}
		location := s.payments.byID[m.Payment].now.LocationID
		id := "po_" + paid.Format("20060102") + "_" + location + "_" + m.Currency
		p := payouts.byID[id]
		if p == nil {
			p = payouts.add(payout{object: newObject(id, location, paid), Status: "PAID", Type: "BATCH"})
		}
		entry := newEntry(m)
		entry.ID = id + "_" + strconv.Itoa(len(p.now.entries)+1)
		entry.PayoutID = id
		p.now.entries = append(p.now.entries, entry)
		p.now.AmountMoney = money{p.now.AmountMoney.Amount + entry.Net.Amount, m.Currency}
		p.versions[0] = p.now
	}
	return payouts
}

func newEntry(m sim.Movement) payoutEntry {
	e := payoutEntry{EffectiveAt: timestamp(m.Time.UTC())}
	gross, kept := m.Credit(), int64(0)
	switch m.Kind {
	case sim.Charge:
		e.Type = "CHARGE"
		e.Charge = paymentRef{PaymentID: m.Payment}
		kept = fee(m.Amount)
	case sim.Refund:
		e.Type = "REFUND"
		e.Refund = paymentRef{m.Payment, m.ID}
	case sim.Reversal, sim.ReversalReturn:
		e.Type = "DISPUTE"
		e.Dispute = disputeRef{m.Payment, m.ID}
	default:
		// Unconfirmed: the entry of a failed refund does not say which refund came back.
		e.Type = "OTHER_ADJUSTMENT"
		e.Adjustment = paymentRef{PaymentID: m.Payment}
	}
	e.Gross = money{gross, m.Currency}
	e.Fee = money{kept, m.Currency}
	e.Net = money{gross - kept, m.Currency}
	return e
}

func (s *Square) listPayouts(req *request) sim.Reply { return s.payouts(req.now).list(req) }

func (s *Square) readPayout(req *request) sim.Reply { return s.payouts(req.now).read(req) }

func (s *Square) listPayoutEntries(req *request) sim.Reply {
	p := s.payouts(req.now).byID[req.id]
	if p == nil {
		return notFound("payout " + req.id)
	}
	return page(req, "payout_entries", len(p.now.entries), func(i int) (payoutEntry, bool) { return p.now.entries[i], true })
}
