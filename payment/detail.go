package payment

import (
	"cmp"
	"context"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Detail is a payment, a refund or a payout, with what an operator or a reconciliation needs to judge it.
type Detail struct {
	// One of these three is set.
	Payment *Payment `json:"payment,omitempty"`
	Refund  *Refund  `json:"refund,omitempty"`
	Payout  *Payout  `json:"payout,omitempty"`

	History []Entry `json:"history"`
	// Reply is the provider's last, cut to 4 KiB.
	Reply string `json:"reply,omitempty"`
	// Open names the operation that has no outcome yet, which [Service.Resolve] would decide.
	Open provider.OperationKind `json:"open,omitempty"`
	// Findings are those that [Service.Resolve] would take now.
	Findings []Finding `json:"findings,omitempty"`

	// Adopted says that a payment was made without idem.
	Adopted bool `json:"adopted,omitzero"`
	// MultipleCaptures says that a payment can have several captures.
	MultipleCaptures bool `json:"multiple_captures,omitzero"`
	// Beneficiary is the seller who gets a payment's money, if it has one.
	Beneficiary string `json:"beneficiary,omitempty"`
	// Aliases are a payment's further IDs at the provider, such as its charge's or its capture's.
	Aliases []string `json:"aliases,omitempty"`
	// Duplicates are the provider's IDs of further charges that were made under a payment's reference.
	Duplicates []string `json:"duplicates,omitempty"`

	// call has the stored record. A refund's lacks its attempt.
	call order.Call
}

// Common returns the fields that all kinds of record have. A payout's Order and Attempt are empty.
func (d *Detail) Common() *Common {
	switch {
	case d.Payout != nil:
		return new(commonOf(d.call.Summary()))
	case d.Refund != nil:
		return &d.Refund.Common
	default:
		return &d.Payment.Common
	}
}

// DisputedAfter returns what a payment's Disputed would be once a report had brought these updates.
func (d *Detail) DisputedAfter(updates []provider.News) int64 {
	if d.Payment == nil {
		return 0
	}
	return d.call.Attempt.DisputedAfter(updates)
}

// names returns the texts by which an operator finds the record.
func (d *Detail) names() []string {
	c := d.Common()
	if d.Payout != nil {
		return []string{d.Payout.Case, c.Merchant + "/" + d.Payout.Case, c.Reference, c.ProviderID}
	}
	orderID := ID{Merchant: c.Merchant, Order: c.Order}.OrderID()
	return slices.Concat([]string{c.Order, c.Merchant + "/" + c.Order, orderID, c.Reference, c.ProviderID}, d.Aliases, d.Duplicates)
}

// Detail returns the payment, refund or payout that has this ID.
func (s *Service) Detail(ctx context.Context, id string) (Detail, error) {
	target, ok := order.ParseTarget(id)
	if !ok {
		return Detail{}, ErrNotFound
	}
	return s.detail(ctx, target)
}

func (s *Service) detail(ctx context.Context, target order.Target) (Detail, error) {
	stored, err := s.db.Get(ctx, s.keyOf(target))
	if err != nil || !stored.Found() {
		return Detail{}, cmp.Or(err, ErrNotFound)
	}
	return s.detailOf(&stored.Record)
}

func (s *Service) detailOf(stored *store.Record) (Detail, error) {
	var detail Detail
	switch stored.Kind {
	case s.kinds.payout:
		payout, err := decodePayout(stored)
		if err != nil {
			return Detail{}, err
		}
		detail = Detail{Payout: new(payoutOf(payout)), call: payout.Call()}
	case s.kinds.refund:
		refund, err := decodeRefund(stored)
		if err != nil {
			return Detail{}, err
		}
		detail = Detail{Refund: new(refundOf(refund)), call: refund.Unfinished(nil)}
	default:
		attempt, _, err := decodeAttempt(stored)
		if err != nil {
			return Detail{}, err
		}
		detail = Detail{
			Payment: new(paymentOf(attempt)), MultipleCaptures: attempt.Terms.MultipleCaptures, Beneficiary: attempt.Terms.Beneficiary,
			Adopted: attempt.IsAdopted(), Aliases: attempt.Aliases, Duplicates: attempt.Facts.Duplicates, call: attempt.Unfinished(),
		}
	}
	detail.History = historyOf(detail.call.Metadata())
	detail.Reply = detail.call.Metadata().Reply
	detail.Findings = detail.call.Findings()
	if detail.call.Phase != operation.Closed {
		detail.Open = detail.call.Kind
	}
	return detail, nil
}
