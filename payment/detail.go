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

// Detail is a payment or a refund, with what an operator or a reconciliation needs to judge it.
type Detail struct {
	// One of these two is set.
	Payment *Payment `json:"payment,omitempty"`
	Refund  *Refund  `json:"refund,omitempty"`

	History []Entry `json:"history"`
	// Reply is the provider's last, cut to 4 KiB.
	Reply string `json:"reply,omitempty"`
	// Open names the operation that has no outcome yet, which [Service.Resolve] would decide.
	Open provider.OperationKind `json:"open,omitempty"`
	// Findings are those that [Service.Resolve] would take now.
	Findings []Finding `json:"findings,omitempty"`

	// Adopted says that a payment was made without idem.
	Adopted bool `json:"adopted,omitzero"`
	// Aliases are a payment's further IDs at the provider, such as its charge's or its capture's.
	Aliases []string `json:"aliases,omitempty"`
	// Duplicates are the provider's IDs of further charges that were made under a payment's reference.
	Duplicates []string `json:"duplicates,omitempty"`

	// call has the stored record. A refund's lacks its attempt.
	call order.Call
}

// Common returns the fields that both kinds of record have.
func (d *Detail) Common() *Common {
	if d.Refund != nil {
		return &d.Refund.Common
	}
	return &d.Payment.Common
}

// DisputedAfter returns what a payment's Disputed would be once a report had brought these updates.
func (d *Detail) DisputedAfter(updates []provider.News) int64 {
	if d.Payment == nil {
		return 0
	}
	return d.call.Attempt.DisputedAfter(updates)
}

// isNamed reports whether text is one of the names by which an operator finds the record.
func (d *Detail) isNamed(text string) bool {
	common := d.Common()
	return text == common.Order || text == common.Reference || text == common.ProviderID || slices.Contains(d.Aliases, text)
}

// Detail returns the payment or refund that has this ID.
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
	if stored.Kind == s.kinds.refund {
		refund, err := decodeRefund(stored)
		if err != nil {
			return Detail{}, err
		}
		detail = Detail{Refund: new(refundOf(refund)), call: refund.Unfinished(nil)}
	} else {
		attempt, _, err := decodeAttempt(stored)
		if err != nil {
			return Detail{}, err
		}
		detail = Detail{
			Payment: new(paymentOf(attempt)),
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
