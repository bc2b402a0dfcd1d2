package flutterwavesim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// accepted is Flutterwave's word for a refund that it has not paid out yet.
const accepted = "completed"

// leastRefunds are in minor units.
var leastRefunds = map[string]int64{"NGN": 100_00, "KES": 10_00}

type refund struct {
	id, amount       int64
	of               *transaction
	status, comments string
	// disbursement is the disburse_status in the refund's meta.
	disbursement     string
	created, updated time.Time
}

// refundView is a refund in a reply. A new one names its transaction in tx_id, and
// one that is looked up in transaction_id.
type refundView struct {
	ID             int64       `json:"id"`
	TxID           int64       `json:"tx_id,omitzero"`
	TransactionID  int64       `json:"transaction_id,omitzero"`
	FlwRef         string      `json:"flw_ref"`
	AmountRefunded json.Number `json:"amount_refunded"`
	Status         string      `json:"status"`
	Comment        *string     `json:"comment"`
	Meta           refundMeta  `json:"meta"`
	CreatedAt      string      `json:"created_at"`
}

type refundMeta struct {
	Source         string `json:"source"`
	DisburseStatus string `json:"disburse_status,omitempty"`
}

func (r *refund) meta() refundMeta { return refundMeta{"availablebalance", r.disbursement} }

// shownComments are escaped for HTML, as in Flutterwave's sample webhook.
func (r *refund) shownComments() *string {
	if r.comments == "" {
		return nil
	}
	return new(html.EscapeString(r.comments))
}

func (f *Flutterwave) viewRefund(r *refund) refundView {
	view := refundView{
		ID: r.id, TransactionID: r.of.id, FlwRef: r.of.flwRef, AmountRefunded: major(r.amount, r.of.currency),
		Status: r.status, Meta: r.meta(), CreatedAt: timestamp(r.created),
	}
	if f.EchoComments {
		view.Comment = r.shownComments()
	}
	return view
}

func (f *Flutterwave) refundTransaction(req *request, t *transaction) sim.Reply {
	return f.takeRefund(req, t, func(r *refund) sim.Reply {
		view := f.viewRefund(r)
		view.TxID = t.id
		view.TransactionID = 0
		return success("Transaction refund initiated", view)
	})
}

// refundPreauth answers with the charge, whose status says nothing of the refund.
func (f *Flutterwave) refundPreauth(req *request, t *transaction) sim.Reply {
	req.check(t.preauth, "This transaction was not preauthorized")
	return f.takeRefund(req, t, func(*refund) sim.Reply { return success("Charge refunded", t.view()) })
}

// takeRefund refunds all that remains if the request has no amount.
func (f *Flutterwave) takeRefund(req *request, t *transaction, answer func(*refund) sim.Reply) sim.Reply {
	amount := t.amount - t.refunded
	if req.body.Amount != nil {
		amount = req.amount(t.currency)
	}
	if complaint := cmp.Or(req.complaint, t.whyNoRefund(amount)); complaint != "" {
		return refuse(complaint)
	}
	r := f.accept(t, amount, req.body.Comments)
	reply := answer(r)
	if f.AutoSettle {
		f.payOut(r)
	}
	return reply
}

func (t *transaction) whyNoRefund(amount int64) string {
	switch least := leastRefunds[t.currency]; {
	case t.status != successful || t.chargedBack():
		return "This transaction cannot be refunded"
	case t.refunded == t.amount:
		return "This transaction is already fully refunded"
	case amount > t.amount-t.refunded:
		return "Amount is more than is left to refund"
	case amount < max(least, 1):
		return fmt.Sprintf("Amount should be above %s%s", t.currency, major(least, t.currency))
	}
	return ""
}

func (f *Flutterwave) accept(t *transaction, amount int64, comments string) *refund {
	r := &refund{id: f.newID(), of: t, amount: amount, comments: comments, created: f.Clock.Now()}
	t.refunded += amount
	f.refunds = append(f.refunds, r)
	f.updateRefund(r, accepted, "")
	return r
}

func (f *Flutterwave) payOut(r *refund) {
	f.moveRefund(sim.Refund, r)
	if r.of.preauth {
		f.updateRefund(r, "completed-preauth", successful)
	} else {
		f.updateRefund(r, "completed-mpgs", successful)
	}
}

// moveRefund takes the comments for a reference, since a refund has no other.
func (f *Flutterwave) moveRefund(kind sim.MovementKind, r *refund) {
	f.move(kind, r.of, r.id, r.amount, cmp.Or(r.comments, r.of.txRef))
}

func (f *Flutterwave) updateRefund(r *refund, status, disbursement string) {
	r.status = status
	r.disbursement = disbursement
	r.updated = f.Clock.Now()
	f.emitRefund(r)
}

func (f *Flutterwave) findRefund(id string) *refund {
	for _, r := range f.refunds {
		if itoa(r.id) == id {
			return r
		}
	}
	return nil
}
