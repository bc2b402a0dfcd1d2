package paypalsim

import (
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	buyerFavour  = "RESOLVED_BUYER_FAVOUR"
	sellerFavour = "RESOLVED_SELLER_FAVOUR"

	responsePeriod = 10 * day
)

// The event codes of a dispute's rows in the settlement report.
const (
	codeHold               = "T1110"
	codeHoldRelease        = "T1111"
	codeChargeback         = "T1201"
	codeChargebackReversal = "T1202"
)

type dispute struct {
	id      string
	capture *transaction
	amount  int64
	// outcome is empty while the dispute is open.
	outcome          string
	created, updated time.Time
	entries          []disputeEntry
}

// disputeEntry is a change to the balance that a dispute made. A debit is negative.
type disputeEntry struct {
	id, code string
	credit   int64
	at       time.Time
}

var _ sim.Disputer = (*PayPal)(nil)

// OpenDispute disputes what is left of a payment's first capture that has any, and holds that money.
func (s *PayPal) OpenDispute(payment string) error {
	return s.eachCapture(payment, func(t *transaction) bool {
		if t.order.dispute != nil || t.refundable() == 0 {
			return false
		}
		d := &dispute{id: "PP-D-" + s.newID("DSP"), capture: t, amount: t.refundable(), created: s.Clock.Now()}
		t.order.dispute = d
		s.disputes = append(s.disputes, d)
		s.moveDisputed(sim.Reversal, d)
		s.addEntry(d, s.newID("HLD"), codeHold, -d.amount)
		s.emitDispute("CREATED", d)
		return true
	})
}

// LoseDispute implements [sim.Disputer]. The hold gives way to a chargeback, which shows among
// the order's refunds and comes with PAYMENT.CAPTURE.REVERSED.
func (s *PayPal) LoseDispute(payment string) error {
	return s.eachCapture(payment, func(t *transaction) bool {
		if !t.onHold() {
			return false
		}
		d := t.order.dispute
		d.outcome = buyerFavour
		s.emitDispute("RESOLVED", d)
		chargeback := &transaction{amount: d.amount, reversal: true, chargeback: true}
		s.giveBack(t, chargeback)
		s.addEntry(d, s.newID("HLD"), codeHoldRelease, d.amount)
		s.addEntry(d, chargeback.id, codeChargeback, -d.amount)
		return true
	})
}

// WinDispute implements [sim.Disputer]. A lost dispute is won on appeal, and resolved a second
// time. Unconfirmed: its chargeback then stays among the order's refunds.
func (s *PayPal) WinDispute(payment string) error {
	return s.eachCapture(payment, func(t *transaction) bool {
		d := t.order.dispute
		if d == nil || d.capture != t || d.outcome == sellerFavour {
			return false
		}
		if d.outcome == buyerFavour {
			s.countRefund(t, -d.amount)
			s.addEntry(d, s.newID("CBR"), codeChargebackReversal, d.amount)
		} else {
			s.addEntry(d, s.newID("HLD"), codeHoldRelease, d.amount)
		}
		d.outcome = sellerFavour
		s.moveDisputed(sim.ReversalReturn, d)
		s.emitDispute("RESOLVED", d)
		return true
	})
}

// onHold reports whether a capture has an open dispute.
func (t *transaction) onHold() bool {
	d := t.order.dispute
	return d != nil && d.capture == t && d.outcome == ""
}

func (s *PayPal) addEntry(d *dispute, id, code string, credit int64) {
	d.entries = append(d.entries, disputeEntry{id, code, credit, s.Clock.Now()})
}

func (s *PayPal) moveDisputed(kind sim.MovementKind, d *dispute) {
	s.move(kind, &transaction{id: d.id, order: d.capture.order, amount: d.amount, invoice: d.capture.invoice, custom: d.capture.custom})
}

func (s *PayPal) emitDispute(verb string, d *dispute) {
	d.updated = s.Clock.Now()
	emit(s, "CUSTOMER.DISPUTE."+verb, "dispute", d.capture.order.subject(), d.view())
}

// disputeSummary is a dispute in a list, which shows no outcome.
type disputeSummary struct {
	ID      string `json:"dispute_id"`
	Created string `json:"create_time"`
	Updated string `json:"update_time"`
	Reason  string `json:"reason"`
	Status  string `json:"status"`
	Amount  money  `json:"dispute_amount"`
	Stage   string `json:"dispute_life_cycle_stage"`
	DueBy   string `json:"seller_response_due_date,omitempty"`
}

type disputeView struct {
	disputeSummary
	Transactions []disputedTransaction `json:"disputed_transactions"`
	Outcome      disputeOutcome        `json:"dispute_outcome,omitzero"`
}

type disputedTransaction struct {
	Capture string `json:"seller_transaction_id"`
	Invoice string `json:"invoice_number,omitempty"`
	Gross   money  `json:"gross_amount"`
}

type disputeOutcome struct {
	Code string `json:"outcome_code"`
}

func (d *dispute) view() disputeView {
	currency := d.capture.order.currency
	summary := disputeSummary{
		ID: d.id, Created: stamp(d.created), Updated: stamp(d.updated), Reason: "UNAUTHORISED", Status: "RESOLVED",
		Amount: newMoney(d.amount, currency), Stage: "CHARGEBACK",
	}
	if d.outcome == "" {
		summary.Status = "WAITING_FOR_SELLER_RESPONSE"
		summary.DueBy = stamp(d.created.Add(responsePeriod))
	}
	return disputeView{
		disputeSummary: summary, Outcome: disputeOutcome{d.outcome},
		Transactions: []disputedTransaction{{d.capture.id, d.capture.invoice, newMoney(d.capture.amount, currency)}},
	}
}

func (s *PayPal) readDispute(req *request) sim.Reply {
	for _, d := range s.disputes {
		if d.id == req.id {
			return sim.JSON(http.StatusOK, d.view())
		}
	}
	return notFound()
}

// listDisputes has one page, and one filter: disputed_transaction_id.
func (s *PayPal) listDisputes(req *request) sim.Reply {
	items := []disputeSummary{}
	wanted := req.query.Get("disputed_transaction_id")
	for _, d := range s.disputes {
		if wanted == "" || wanted == d.capture.id {
			items = append(items, d.view().disputeSummary)
		}
	}
	return sim.JSON(http.StatusOK, map[string][]disputeSummary{"items": items})
}
