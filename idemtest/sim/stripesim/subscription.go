package stripesim

import (
	"cmp"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// The statuses of a subscription, which can also be canceled.
const (
	incomplete = "incomplete"
	active     = "active"
	pastDue    = "past_due"
)

type subscription struct {
	header
	CancelAtPeriodEnd    bool                    `json:"cancel_at_period_end"`
	Customer             string                  `json:"customer"`
	DefaultPaymentMethod *string                 `json:"default_payment_method"`
	EndedAt              *int64                  `json:"ended_at"`
	Items                page[*subscriptionItem] `json:"items"`
	LatestInvoice        string                  `json:"latest_invoice"`
	Livemode             bool                    `json:"livemode"`
	Status               string                  `json:"status"`

	site string
}

type subscriptionItem struct {
	header
	CurrentPeriodEnd   int64  `json:"current_period_end"`
	CurrentPeriodStart int64  `json:"current_period_start"`
	Price              *price `json:"price"`
	Quantity           int64  `json:"quantity"`
}

func (sub *subscription) filters() map[string]*string {
	return map[string]*string{"customer": &sub.Customer}
}

func (sub *subscription) item() *subscriptionItem { return sub.Items.Data[0] }

func (s *Stripe) createSubscription(req *request) sim.Reply {
	owner, _ := s.customers.named(req, "customer")
	item := &subscriptionItem{Quantity: req.amountOr("items[0][quantity]", "", 1)}
	item.Price, _ = s.prices.named(req, "items[0][price]")
	sub := &subscription{DefaultPaymentMethod: req.paymentMethod("default_payment_method"), Status: incomplete, site: req.site}
	metadata := req.metadata()
	if req.values.Has("items[1][price]") {
		req.refuse("", "items", "In the simulator, a subscription has one item.")
	}
	if req.refusal != nil {
		return *req.refusal
	}
	sub.Customer = owner.ID
	if s.methodOf(sub) == nil {
		return impossible(apiError{Code: "resource_missing", Message: "Neither the subscription nor its customer has a default payment method."})
	}

	sub.header = s.newHeader(req.Account, "sub", "subscription", metadata)
	item.header = s.newHeader(req.Account, "si", "subscription_item", map[string]string{})
	sub.Items = page[*subscriptionItem]{Object: "list", Data: []*subscriptionItem{item}, URL: "/v1/subscription_items?subscription=" + sub.ID}
	s.subscriptions.add(sub)
	in := s.beginPeriod(sub, sub.Created, "subscription_create")
	s.emit("customer.subscription.created", sub)
	s.issue(in)
	return req.show(sub)
}

func (s *Stripe) methodOf(sub *subscription) *string {
	return cmp.Or(sub.DefaultPaymentMethod, s.customers.byID[sub.Customer].InvoiceSettings.DefaultPaymentMethod)
}

// beginPeriod returns the period's invoice, as a draft, and plans the renewal.
func (s *Stripe) beginPeriod(sub *subscription, start int64, reason string) *invoice {
	item := sub.item()
	item.CurrentPeriodStart = start
	item.CurrentPeriodEnd = item.Price.periodEnd(start)
	s.at(time.Unix(item.CurrentPeriodEnd, 0), func() { s.renew(sub) })
	in := s.draftInvoice(sub, reason)
	sub.LatestInvoice = in.ID
	return in
}

func (s *Stripe) renew(sub *subscription) {
	if sub.Status != active && sub.Status != pastDue {
		return
	}
	if sub.CancelAtPeriodEnd {
		s.endSubscription(sub)
		return
	}
	var in *invoice
	s.changeSubscription(sub, func() { in = s.beginPeriod(sub, sub.item().CurrentPeriodEnd, "subscription_cycle") })
	s.issue(in)
}

func (s *Stripe) changeSubscription(sub *subscription, change func()) {
	s.update("customer.subscription.updated", sub, change)
}

// updateSubscription bills a new price or quantity from the next period on.
func (s *Stripe) updateSubscription(req *request, sub *subscription) sim.Reply {
	item := *sub.item()
	item.Quantity = req.amountOr("items[0][quantity]", "", item.Quantity)
	if req.values.Has("items[0][price]") {
		item.Price, _ = s.prices.named(req, "items[0][price]")
	}
	method, metadata := req.paymentMethod("default_payment_method"), req.metadataOver(sub.Metadata)
	endsWithPeriod := req.flag("cancel_at_period_end") || sub.CancelAtPeriodEnd && !req.values.Has("cancel_at_period_end")
	if req.refusal != nil {
		return *req.refusal
	}
	if sub.Status == canceled {
		return impossible(apiError{Message: "A canceled subscription cannot be changed."})
	}
	s.changeSubscription(sub, func() {
		*sub.item() = item
		sub.DefaultPaymentMethod = cmp.Or(method, sub.DefaultPaymentMethod)
		sub.CancelAtPeriodEnd = endsWithPeriod
		sub.Metadata = metadata
	})
	return req.show(sub)
}

func (s *Stripe) deleteSubscription(req *request, sub *subscription) sim.Reply {
	if sub.Status == canceled {
		return notFound("subscription", sub.ID)
	}
	s.endSubscription(sub)
	return req.show(sub)
}

func (s *Stripe) endSubscription(sub *subscription) {
	sub.Status = canceled
	sub.EndedAt = new(s.Clock.Now().Unix())
	s.emit("customer.subscription.deleted", sub)
}
