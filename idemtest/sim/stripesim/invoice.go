package stripesim

import (
	"cmp"

	"github.com/idem/idem/idemtest/sim"
)

type invoice struct {
	header
	AmountDue       int64  `json:"amount_due"`
	AmountPaid      int64  `json:"amount_paid"`
	AmountRemaining int64  `json:"amount_remaining"`
	AttemptCount    int    `json:"attempt_count"`
	BillingReason   string `json:"billing_reason"`
	Currency        string `json:"currency"`
	Customer        string `json:"customer"`
	Livemode        bool   `json:"livemode"`
	Parent          struct {
		Type    string `json:"type"`
		Details struct {
			Metadata     map[string]string `json:"metadata"`
			Subscription string            `json:"subscription"`
		} `json:"subscription_details"`
	} `json:"parent"`
	Status string `json:"status"`
	Total  int64  `json:"total"`

	subscription *subscription
}

func (in *invoice) filters() map[string]*string {
	return map[string]*string{"customer": &in.Customer, "subscription": &in.subscription.ID}
}

func (s *Stripe) draftInvoice(sub *subscription, reason string) *invoice {
	item := sub.item()
	total := item.Price.UnitAmount * item.Quantity
	in := &invoice{
		header: s.newHeader(sub.account, "in", "invoice", map[string]string{}), AmountDue: total, AmountRemaining: total, Total: total,
		BillingReason: reason, Currency: item.Price.Currency, Customer: sub.Customer, Status: "draft", subscription: sub,
	}
	in.Parent.Type = "subscription_details"
	in.Parent.Details.Metadata = sub.Metadata
	in.Parent.Details.Subscription = sub.ID
	s.invoices.add(in)
	return in
}

// issue finalizes a draft, and tries to collect it.
func (s *Stripe) issue(in *invoice) {
	s.emit("invoice.created", in)
	in.Status = open
	s.emit("invoice.finalized", in)
	in.payment = &intent{
		object:        object{header: header{account: in.account}, Currency: in.Currency, Status: requiresPaymentMethod},
		CaptureMethod: "automatic", ConfirmationMethod: "automatic", Customer: &in.Customer, site: in.subscription.site, invoice: in,
	}
	s.addIntent(in.payment, in.Total, map[string]string{})
	s.collect(in, nil)
}

func (s *Stripe) collect(in *invoice, method *string) {
	in.AttemptCount++
	s.confirm(in.payment, attempt{method: cmp.Or(method, s.methodOf(in.subscription)), offSession: true})
}

func (s *Stripe) payInvoice(req *request, in *invoice) sim.Reply {
	method := req.paymentMethod("payment_method")
	if req.refusal != nil {
		return *req.refusal
	}
	if !in.payment.payable() {
		return impossible(apiError{Message: "The invoice is paid already, or its payment is under way."})
	}
	s.collect(in, method)
	if in.payment.LastPaymentError != nil {
		return req.showAttempt(in.payment)
	}
	return req.show(in)
}

// updateInvoice follows a change to the invoice's PaymentIntent. The latest invoice decides its
// subscription's status.
func (s *Stripe) updateInvoice(in *invoice) {
	sub := in.subscription
	status := sub.Status
	if in.payment.Status == succeeded {
		in.Status = paid
		in.AmountPaid = in.Total
		in.AmountRemaining = 0
		s.emit("invoice.paid", in)
		s.emit("invoice.payment_succeeded", in)
		status = active
	} else if in.payment.LastPaymentError != nil {
		s.emit("invoice.payment_failed", in)
		if status == active {
			status = pastDue
		}
	}
	if sub.Status != canceled && sub.LatestInvoice == in.ID {
		s.changeSubscription(sub, func() { sub.Status = status })
	}
}
