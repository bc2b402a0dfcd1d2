package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// item is what one seller sends in one parcel. The buyer pays its deposit at once, and its balance
// when it ships. The seller then gets all but the commission.
type item struct {
	seller                       string
	deposit, balance, commission int64
}

// Every order is for one tea set, whose parts come from two sellers.
var teaSet = map[string]item{
	"teapot": {seller: "acct_potter", deposit: 1200, balance: 4800, commission: 600},
	"cups":   {seller: "acct_glazier", deposit: 800, balance: 3200, commission: 400},
}

func usd(cents int64) provider.Money { return provider.Money{Amount: cents, Currency: "USD"} }

// marketplace serves tenants. A tenant's name is both its merchant and its account in idem.
type marketplace struct {
	tenants  tenants
	payments *payment.Service
	webhooks *inbox.Inbox
	// notify stands in for a message to the tenant's staff.
	notify func(tenant, message string)
}

func newMarketplace(db store.Database, notify func(tenant, message string)) (m *marketplace, err error) {
	m = &marketplace{notify: notify}
	m.payments, err = payment.New(db, payment.Config{
		FindProvider: m.tenants.adapter,
		// Each has its own retries, so a payout that is stuck holds up no message.
		Destinations: []event.Destination{
			{Name: "sellers", Types: []string{event.PaymentCaptured}, Handler: m.paySeller},
			{Name: "staff", Types: []string{event.OrderPaid, event.PaymentDisputed, event.PayoutFailed}, Handler: m.tellStaff},
		},
	})
	if err != nil {
		return nil, err
	}
	m.webhooks, err = inbox.New(db, inbox.Config{FindAccount: m.tenants.account, Payments: m.payments})
	return m, err
}

// run does the background work until ctx ends.
func (m *marketplace) run(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { m.payments.Run(ctx) })
	work.Go(func() { m.webhooks.Run(ctx) })
	work.Wait()
}

// order is one tenant's order. It is paid in two parts, which may use different cards.
type order struct{ tenant, number string }

func (o order) part(name string) payment.ID {
	return payment.ID{Merchant: o.tenant, Order: o.number, Attempt: name}
}

// pay charges the part "deposit", or holds the part "balance" until the parcels ship.
func (m *marketplace) pay(ctx context.Context, o order, part, card string) (payment.Payment, error) {
	amounts := map[string]int64{}
	for _, it := range teaSet {
		amounts["deposit"] += it.deposit
		amounts["balance"] += it.balance
	}
	return m.payments.Pay(ctx, o.part(part), payment.Request{
		Provider:   o.tenant,
		Terms:      provider.Terms{Money: usd(amounts[part]), Instrument: card, MultipleCaptures: part == "balance"},
		OrderTotal: amounts["deposit"] + amounts["balance"],
	})
}

// ship captures a parcel's balance. The last parcel releases whatever is left.
func (m *marketplace) ship(ctx context.Context, o order, parcel string, last bool) (payment.Payment, error) {
	capture := m.payments.CapturePart
	if last {
		capture = m.payments.Capture
	}
	return capture(ctx, o.part("balance"), parcel, usd(teaSet[parcel].balance))
}

// refund gives back the balance of a parcel that came damaged, at the tenant's own cost.
func (m *marketplace) refund(ctx context.Context, o order, parcel string) (payment.Refund, error) {
	return m.payments.Refund(ctx, o.part("balance"), parcel, payment.RefundRequest{Money: usd(teaSet[parcel].balance)})
}

// paySeller may get an event twice. The payout's case names the parcel, so the seller is paid once.
func (m *marketplace) paySeller(ctx context.Context, e event.Event) error {
	paid, err := payment.DecodeEvent(e)
	if err != nil {
		return err
	}
	it, sold := teaSet[paid.Capture.ID]
	if !sold {
		return fmt.Errorf("the capture %q is of no parcel", paid.Capture.ID)
	}
	id := payment.PayoutID{Merchant: paid.Merchant, Case: paid.Order + "/" + paid.Capture.ID}
	_, err = m.payments.Payout(ctx, id, payment.PayoutRequest{
		Provider: paid.Provider, Beneficiary: it.seller, Money: usd(it.deposit + it.balance - it.commission),
	})
	return err
}

func (m *marketplace) tellStaff(_ context.Context, e event.Event) error {
	message, err := describe(e)
	if err == nil {
		m.notify(e.Account, message)
	}
	return err
}

func describe(e event.Event) (string, error) {
	switch e.Type {
	case event.OrderPaid:
		paid, err := payment.DecodeOrder(e)
		return fmt.Sprintf("order %s is paid in full", paid.Order), err
	case event.PaymentDisputed:
		disputed, err := payment.DecodeEvent(e)
		return fmt.Sprintf("the %s of order %s is disputed", disputed.Attempt, disputed.Order), err
	default:
		payout, err := payment.DecodePayout(e)
		return fmt.Sprintf("the payout for %s has failed", payout.Case), err
	}
}
