package payment

import (
	"github.com/idem/idem/internal/order"
)

// These turn stored records into the public types.

func commonOf(s *order.Summary) Common {
	common := Common{
		ID: s.ID, Status: Status(s.Status), Money: s.Money, Merchant: s.Merchant, Order: s.Order, Attempt: s.Attempt,
		Provider: s.Provider, ProviderID: s.ProviderID, Reference: s.Reference, ConnectedAccount: s.ConnectedAccount,
		Version: s.Version, Failure: s.Failure,
		Attention: Reason(s.Attention), CreatedAt: s.CreatedAt, UpdatedAt: s.UpdatedAt,
	}
	for _, reason := range s.Reasons {
		common.Reasons = append(common.Reasons, Reason(reason))
	}
	return common
}

func paymentOf(a *order.Attempt) Payment {
	s := &a.Summary
	p := Payment{
		Common: commonOf(&s.Summary), OrderTotal: s.OrderTotal, Capturable: s.Capturable,
		Captured: s.Captured, Refunded: s.Refunded, Disputed: s.Disputed, Refundable: s.Refundable,
	}
	if p.Status == RequiresAction {
		p.Action = a.Facts.Action
	}
	for _, c := range a.Captures {
		p.Captures = append(p.Captures, Capture{c.ID, Status(c.Status), c.Amount, !c.Partial, c.ProviderID, c.Outcome.FailureAt(c.Status)})
	}
	for _, d := range a.Disputes() {
		p.Disputes = append(p.Disputes, Dispute{d.ID, d.Amount, DisputeStatus(d.Status), d.Reason, d.DueBy})
	}
	return p
}

func refundOf(r *order.Refund) Refund {
	return Refund{Common: commonOf(&r.Summary.Summary), Payment: r.Summary.Payment, Case: r.Summary.Case}
}

func payoutOf(p *order.Payout) Payout {
	s, common := &p.Summary, commonOf(&p.Summary.Summary)
	return Payout{
		ID: s.ID, Status: common.Status, Money: s.Money, Merchant: s.Merchant, Case: s.Case, Beneficiary: s.Beneficiary, Reversed: s.Reversed,
		Provider: s.Provider, ProviderID: s.ProviderID, Reference: s.Reference, ConnectedAccount: s.ConnectedAccount, Version: s.Version,
		Failure: s.Failure, Attention: common.Attention, Reasons: common.Reasons, CreatedAt: s.CreatedAt, UpdatedAt: s.UpdatedAt,
	}
}

func historyOf(m *order.Metadata) []Entry {
	history := make([]Entry, len(m.History))
	for i, e := range m.History {
		history[i] = Entry{At: e.At, Source: Source(e.Source), What: e.What, Status: Status(e.Status), By: e.By}
	}
	return history
}
