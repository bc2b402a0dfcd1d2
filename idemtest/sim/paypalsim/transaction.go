package paypalsim

import (
	"cmp"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

type kind string

const (
	authorization kind = "authorization"
	capture       kind = "capture"
	refund        kind = "refund"
)

// transaction is an authorization, a capture or a refund.
type transaction struct {
	kind       kind
	id, status string
	order      *order
	// parent is a refund's capture, or a capture's authorization if it has one.
	parent *transaction
	amount int64
	// used is what was captured of an authorization, or is given back of a capture.
	used                 int64
	invoice, custom, key string
	// final marks the last capture, and reversal a refund that PayPal made.
	final, reversal bool
	// chargeback marks the reversal of a lost dispute, whose money left when the dispute opened.
	chargeback       bool
	created, updated time.Time
}

// change is a status that a transaction took.
type change struct {
	*transaction
	at time.Time
	to string
}

// invoice is an invoice ID that is taken, for one kind of transaction.
type invoice struct {
	kind kind
	id   string
}

func (s *PayPal) invoiced(k kind, id string) bool {
	return id != "" && !s.AllowDuplicateInvoices && s.invoices[invoice{k, id}]
}

// open records a new transaction. Unless declined, it takes its invoice ID for good.
func (s *PayPal) open(t *transaction, status string) {
	t.id = s.newID(strings.ToUpper(string(t.kind[:3])))
	t.created = s.Clock.Now()
	s.transactions[t.id] = t
	t.order.transactions = append(t.order.transactions, t)
	if t.kind == authorization {
		s.authorizations = append(s.authorizations, t)
	}
	if status != "DECLINED" && status != "DENIED" {
		s.invoices[invoice{t.kind, t.invoice}] = true
	}
	s.advance(t, status)
}

// mark sets a status that follows from another transaction, and has no event.
func (s *PayPal) mark(t *transaction, status string) {
	t.status = status
	t.updated = s.Clock.Now()
	s.history = append(s.history, change{t, t.updated, status})
}

// advance sets a status, moves the money that it stands for and emits its event.
func (s *PayPal) advance(t *transaction, status string) {
	was := t.status
	s.mark(t, status)
	event := "PAYMENT." + strings.ToUpper(string(t.kind)) + "." + status
	switch {
	case t.kind == authorization && status != "VOIDED":
		// Unconfirmed: a pending or denied one is announced so too.
		event = "PAYMENT.AUTHORIZATION.CREATED"
	case t.kind == capture && status == "COMPLETED":
		s.move(sim.Charge, t)
	case t.kind == capture && was == "PENDING":
		event = "PAYMENT.CAPTURE.DENIED"
	case t.chargeback:
		event = "PAYMENT.CAPTURE.REVERSED"
	case t.reversal:
		event = "PAYMENT.CAPTURE.REVERSED"
		s.move(sim.Reversal, t)
	case t.kind == refund && status == "COMPLETED":
		event = "PAYMENT.CAPTURE.REFUNDED"
		s.move(sim.Refund, t)
	case t.kind == refund && was == "COMPLETED":
		s.move(sim.RefundFailure, t)
	}
	emit(s, event, string(t.kind), t.order.subject(), t.view())
}

func (s *PayPal) move(way sim.MovementKind, t *transaction) {
	s.Move(sim.Movement{
		Kind: way, ID: t.id, Payment: t.order.id, Amount: t.amount, Currency: t.order.currency,
		Reference: cmp.Or(t.invoice, t.custom), Key: t.key,
	})
}

// giveBack opens r as a refund of a capture. Unconfirmed: where it has no invoice
// or custom ID of its own, it shows the capture's.
func (s *PayPal) giveBack(of, r *transaction) {
	r.kind = refund
	r.order = of.order
	r.parent = of
	r.invoice = cmp.Or(r.invoice, of.invoice)
	r.custom = cmp.Or(r.custom, of.custom)
	s.countRefund(of, r.amount)
	if of.order.instrument == Pending && !r.reversal {
		s.open(r, "PENDING")
	} else {
		s.open(r, "COMPLETED")
	}
}

func (s *PayPal) countRefund(of *transaction, amount int64) {
	of.used += amount
	switch of.used {
	case 0:
		s.mark(of, "COMPLETED")
	case of.amount:
		s.mark(of, "REFUNDED")
	default:
		s.mark(of, "PARTIALLY_REFUNDED")
	}
}

func (t *transaction) refundable() int64 {
	if t.kind != capture || t.status == "PENDING" || t.status == "DECLINED" || t.onHold() {
		return 0
	}
	return t.amount - t.used
}
