package payment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// describe returns a payment, a refund or a payout as an operator sees it.
func (s *Service) describe(_ context.Context, stored *store.Result) (*operator.View, error) {
	detail, err := s.detailOf(&stored.Record)
	if err != nil {
		return nil, err
	}
	c := detail.Common()
	v := &operator.View{Names: detail.names()}
	v.Item = operator.Item{
		ID: c.ID, Status: string(c.Status), Money: operator.Money(c.Money), Provider: c.Provider, ProviderID: c.ProviderID,
		Merchant: c.Merchant, Order: c.Order, Since: c.CreatedAt, Version: store.Version(c.Version),
	}
	v.Reply = detail.Reply
	v.Choices = choicesFor(&detail)
	v.Retries = true
	for _, reason := range c.Reasons {
		v.AddReason(operator.Reason(reason), "")
	}
	if c.Attention == ReasonUnknown {
		v.Why = "It may have reached the provider, and no verdict has come."
	}
	if c.Attention == ReasonUnknown || c.Attention == "" && c.Status == Unknown {
		v.Advice = fmt.Sprintf("Look it up now. If it stays unknown, search the dashboard of %s for the reference %s, or for %s at about %s UTC. "+
			"Finding nothing does not prove that no money moved, since providers index late.",
			c.Provider, c.Reference, c.Money, c.CreatedAt.UTC().Format("15:04 on 2 Jan 2006,"))
	}
	for _, e := range detail.History {
		v.History = append(v.History, operator.Entry{At: e.At, Source: string(e.Source), What: e.What, Status: string(e.Status), By: e.By})
	}
	v.MadeBy = detail.call.Metadata().Request
	v.RelatedNames = []string{v.MadeBy}
	v.Mentions.Names = slices.Concat([]string{c.Reference, c.ProviderID}, detail.Aliases, detail.Duplicates)
	if !detail.Adopted {
		v.Mentions.Since = c.CreatedAt
	}

	v.AddField("attempt", c.Attempt)
	v.AddField("provider ID", c.ProviderID)
	v.AddField("reference", c.Reference)
	v.AddField("connected account", c.ConnectedAccount)
	v.AddField("open operation", string(detail.Open))
	if c.Failure != nil {
		v.AddField("failure", strings.TrimSuffix(c.Failure.Code+": "+c.Failure.Message, ": "))
	}
	switch {
	case detail.Payout != nil:
		describePayout(v, detail.Payout)
	case detail.Refund != nil:
		describeRefund(v, detail.Refund)
	default:
		describePayment(v, &detail)
		v.RelatedNames = append(v.RelatedNames, ID{Merchant: c.Merchant, Order: c.Order}.OrderID())
	}

	s.addActions(v, &detail)
	return v, nil
}

func (s *Service) addActions(v *operator.View, detail *Detail) {
	c := detail.Common()
	record, target := detail.call.Metadata(), detail.call.Summary().Target()
	apply := func(ctx context.Context, input order.Input) error {
		_, err := s.update(ctx, change{target: target, input: input})
		return asRefusal(err)
	}
	v.Resolve = func(ctx context.Context, resolution *Resolution) error {
		seen := *resolution
		seen.Version = v.Version
		_, err := s.Resolve(ctx, c.ID, seen)
		return asRefusal(err)
	}
	v.Retry = func(ctx context.Context, action operator.Action) error {
		_, err := s.Retry(ctx, c.ID, action.By, action.Reason, c.Version)
		return asRefusal(err)
	}
	if !record.Due.IsZero() {
		v.RetryLater = func(ctx context.Context, action operator.Action) error {
			return apply(ctx, order.Retry{Target: target, By: action.By, Reason: action.Reason, Later: true})
		}
	}
	if record.Forgotten {
		return
	}
	if !detail.call.IsFinished() {
		v.NoForget = "it is not finished, or needs attention"
	}
	v.Forget = func(ctx context.Context, action operator.Action) error {
		return apply(ctx, order.Forget{Target: target, By: action.By, Reason: action.Reason})
	}
}

func asRefusal(err error) error {
	if errors.Is(err, ErrWrongStatus) && !errors.Is(err, operator.ErrRefused) {
		return fmt.Errorf("%w: %w", operator.ErrRefused, err)
	}
	return err
}

func describeRefund(v *operator.View, refund *Refund) {
	v.Kind = operator.Refund
	v.What = strings.TrimSuffix("order "+refund.Order+", refund "+refund.Case, " ")
	v.RelatedNames = append(v.RelatedNames, refund.Payment)
	v.AddField("payment", refund.Payment)
	v.AddField("case", refund.Case)
}

func describePayout(v *operator.View, payout *Payout) {
	v.Kind = operator.Payout
	v.What = "payout " + payout.Case
	v.Order = ""
	v.AddField("case", payout.Case)
	v.AddField("beneficiary", payout.Beneficiary)
	if payout.Reversed > 0 {
		v.AddField("reversed", provider.Money{Amount: payout.Reversed, Currency: payout.Currency}.String())
	}
}

func describePayment(v *operator.View, detail *Detail) {
	p := detail.Payment
	v.Kind = operator.Payment
	v.What = "order " + p.Order + ", attempt " + p.Attempt
	v.Totals = totalsOf(detail)
	v.Parts = partsOf(detail)

	money := func(amount int64) string {
		if amount == 0 {
			return ""
		}
		return provider.Money{Amount: amount, Currency: p.Currency}.String()
	}
	v.AddField("other provider IDs", strings.Join(detail.Aliases, " "))
	attempt := detail.call.Attempt
	if attempt.Terms.Hosted {
		v.AddField("checkout", "hosted by the provider")
	}
	if p.Status == RequiresAction {
		v.AddTime("the buyer has until", attempt.Expires)
	}
	v.AddField("beneficiary", attempt.Terms.Beneficiary)
	v.AddField("order total", money(p.OrderTotal))
	v.AddField("capturable", money(p.Capturable))
	v.AddField("captured", money(p.Captured))
	v.AddField("refunded", money(p.Refunded))
	v.AddField("being refunded", money(v.Totals.Refunding))
	v.AddField("disputed", money(p.Disputed))
	v.AddField("refundable", money(p.Refundable))
}

func partsOf(detail *Detail) (parts []operator.Part) {
	p := detail.Payment
	add := func(part operator.Part, amount int64) {
		part.Payment = p.ID
		part.Money = operator.Money{Amount: amount, Currency: p.Currency}
		parts = append(parts, part)
	}
	for _, id := range detail.Duplicates {
		add(operator.Part{Type: operator.FurtherCharge, Status: string(Succeeded), ProviderID: id, Note: "any refund of it shows in the history, and not in the totals"}, p.Amount)
	}
	for _, capture := range p.Captures {
		part := operator.Part{Type: "capture", Status: string(capture.Status), Name: capture.ID, ProviderID: capture.ProviderID}
		if capture.Failure != nil {
			part.Note = capture.Failure.Code
		}
		add(part, capture.Amount)
	}
	for _, dispute := range p.Disputes {
		note := dispute.Reason
		if dispute.Status == DisputeOpen && !dispute.DueBy.IsZero() {
			note = strings.TrimPrefix(note+"; evidence is due by "+dispute.DueBy.UTC().Format("2 Jan 2006, 15:04 UTC"), "; ")
		}
		add(operator.Part{Type: "dispute", Status: string(dispute.Status), ProviderID: dispute.ID, Note: note}, dispute.Amount)
	}
	return parts
}

func totalsOf(detail *Detail) *operator.Totals {
	p := detail.Payment
	// A further charge comes from the same hosted page, and so has the same amount.
	totals := &operator.Totals{
		Currency: p.Currency, Charges: len(detail.Duplicates), Charged: int64(len(detail.Duplicates)) * p.Amount,
		Refunded: p.Refunded, Refunding: detail.call.Attempt.Reserved, Disputed: p.Disputed,
	}
	if p.Status.FreesOrder() {
		return totals
	}
	if p.Captured > 0 {
		totals.Charges++
		totals.Charged += p.Captured
	}
	if p.Status != Succeeded {
		totals.Charging = max(p.Amount-p.Captured, 0)
	}
	return totals
}

func choicesFor(detail *Detail) (choices []operator.Choice) {
	succeeded, failed := effectsOfVerdicts(detail)
	effects := map[Finding]string{
		AsSucceeded: succeeded, AsFailed: failed,
		AsAccepted: "You have dealt with it. It no longer needs attention for this reason, and no money moves.",
	}
	for _, finding := range detail.Findings {
		choices = append(choices, operator.Choice{As: finding, Effect: effects[finding]})
	}
	return choices
}

func effectsOfVerdicts(detail *Detail) (succeeded, failed string) {
	status := detail.Common().Status
	switch {
	case detail.Payout != nil:
		return "The beneficiary got the money.", "No money left. Resends stop, and the beneficiary can be paid under a new case."
	case detail.Refund != nil:
		return "The money went back, and counts as refunded.", "No money went back. Resends stop, and the amount can be refunded again."
	case detail.Open == provider.Capture:
		return "The capture took the money.", "The capture took nothing. Resends stop, and its amount can be captured again."
	case detail.Open == provider.Cancel:
		return "The provider canceled the payment. The order takes a new attempt.", "The payment was not canceled, and stands as it was."
	case detail.Open == "" && (status == Succeeded || status == Authorized):
		return "It gives the payment its ID at the provider, or corrects that.", "It takes back an operator's finding of success. The order takes a new attempt."
	default:
		return "The provider took or authorized the payment. The order takes no other attempt.",
			"No money moved, and none can. Resends stop, any link that the buyer holds is canceled, and the order then takes a new attempt."
	}
}
