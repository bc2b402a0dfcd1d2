package ops

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

var paymentWhy = map[payment.Reason]string{
	payment.ReasonUnknown:      "It may have reached the provider, and no verdict has come.",
	payment.ReasonStuck:        "It has been pending for a week, or the provider will not cancel it.",
	payment.ReasonDuplicate:    "The order was paid twice.",
	payment.ReasonMismatched:   "The provider reports another amount or currency.",
	payment.ReasonContradicted: "The provider's news goes against an earlier verdict.",
	payment.ReasonNotSent:      "The provider has turned it away for an hour, and it has not run.",
	payment.ReasonLateFailure:  "It failed after it had counted, and the provider may still repair it.",
	payment.ReasonIDConflict:   "Another payment has the same ID at the provider.",
	payment.ReasonRolledBack:   "The request that made it rolled its transaction back, so the application may lack its rows.",
}

func paymentsNamed(text string) []store.Query {
	queries := []store.Query{payment.OrdersNamed(text), {Labels: store.Labels{Reference: text}}, {Labels: store.Labels{ProviderID: text}}}
	// Either name may have slashes of its own.
	for i := range len(text) {
		if merchant, order := text[:i], text[i:]; strings.HasPrefix(order, "/") && len(queries) < 16 {
			queries = append(queries, payment.EventsOf(merchant, order[1:]))
		}
	}
	return queries
}

func (d *Desk) readPayment(_ context.Context, stored *store.Result) (*file, error) {
	detail, err := d.Payments.DetailOf(&stored.Record)
	if err != nil {
		return nil, err
	}
	return d.paymentFile(&detail), nil
}

func (d *Desk) paymentFile(detail *payment.Detail) *file {
	c := detail.Common()
	f := &file{names: []string{c.Order, c.Merchant + "/" + c.Order, c.Reference, c.ProviderID}}
	f.Item = Item{
		ID: c.ID, Kind: Payment, Status: string(c.Status), Reason: string(c.Attention), Why: paymentWhy[c.Attention],
		What: "order " + c.Order + ", attempt " + c.Attempt, Money: Money(c.Money),
		Provider: c.Provider, Merchant: c.Merchant, Order: c.Order, Since: c.CreatedAt, Version: strconv.Itoa(c.Version),
	}
	f.Reply, f.Choices, f.Retries = detail.Reply, paymentChoices(detail), true

	f.add("attempt", c.Attempt)
	f.add("provider ID", c.ProviderID)
	f.add("reference", c.Reference)
	f.add("open operation", string(detail.Open))
	if c.Failure != nil {
		f.add("failure", strings.TrimSuffix(c.Failure.Code+": "+c.Failure.Message, ": "))
	}
	if refund := detail.Refund; refund != nil {
		f.Kind, f.What = Refund, strings.TrimSuffix("order "+c.Order+", refund "+refund.Case, " ")
		f.add("payment", refund.Payment)
		f.add("case", refund.Case)
	} else {
		f.addSums(detail.Payment)
	}
	for _, e := range detail.History {
		f.History = append(f.History, Entry{At: e.At, Source: string(e.Source), What: e.What, Status: string(e.Status), By: e.By})
	}

	f.resolve = func(ctx context.Context, r *Resolution) error {
		_, err := d.Payments.Resolve(ctx, c.ID, payment.Resolution{As: payment.Finding(r.As), By: r.By, Reason: r.Reason, Version: store.Version(c.Version), ProviderID: r.ProviderID})
		return err
	}
	f.retry = func(ctx context.Context, by, reason string) error {
		_, err := d.Payments.Retry(ctx, c.ID, by, reason, c.Version)
		return err
	}
	return f
}

func (f *file) addSums(p *payment.Payment) {
	money := func(amount int64) string {
		if amount == 0 {
			return ""
		}
		return Money{amount, p.Currency}.String()
	}
	for _, capture := range p.Captures {
		f.add(strings.TrimSpace("capture "+capture.ID), strings.TrimSpace(fmt.Sprintf("%s %s %s", money(capture.Amount), capture.Status, capture.ProviderID)))
	}
	f.add("captured", money(p.Captured))
	f.add("refunded", money(p.Refunded))
	f.add("disputed", money(p.Disputed))
	f.add("refundable", money(p.Refundable))
}

func paymentChoices(detail *payment.Detail) (choices []Choice) {
	c := detail.Common()
	succeeded, failed := "The provider took or authorized the payment. The order takes no other attempt.", "No money moved, and none can. Resends stop, any link that the buyer holds is canceled, and the order then takes a new attempt."
	switch {
	case detail.Refund != nil:
		succeeded, failed = "The money went back, and counts as refunded.", "No money went back. Resends stop, and the amount can be refunded again."
	case detail.Open == provider.Capture:
		succeeded, failed = "The capture took the money.", "The capture took nothing. Resends stop, and its amount can be captured again."
	case detail.Open == provider.Cancel:
		succeeded, failed = "The provider canceled the payment. The order takes a new attempt.", "The payment was not canceled, and stands as it was."
	case detail.Open == "" && (c.Status == payment.Succeeded || c.Status == payment.Authorized):
		succeeded, failed = "It gives the payment its ID at the provider, or corrects that.", "It takes back an operator's finding of success. The order takes a new attempt."
	}
	effects := map[payment.Finding]string{
		payment.AsSucceeded: succeeded, payment.AsFailed: failed,
		payment.AsAccepted: "You have dealt with it. It no longer needs attention for this reason, and no money moves.",
	}
	for _, finding := range detail.Findings {
		choices = append(choices, Choice{string(finding), effects[finding]})
	}
	return choices
}
