package payment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/store"
)

// Get returns a payment.
func (s *Service) Get(ctx context.Context, id ID) (Payment, error) {
	if err := checkID(id); err != nil {
		return Payment{}, err
	}
	detail, err := s.detail(ctx, order.Target{ID: id})
	if err != nil {
		return Payment{}, err
	}
	return *detail.Payment, nil
}

// GetRefund returns a refund.
func (s *Service) GetRefund(ctx context.Context, id ID, refundCase string) (Refund, error) {
	if err := cmp.Or(checkID(id), checkName("case", refundCase)); err != nil {
		return Refund{}, err
	}
	detail, err := s.detail(ctx, order.Target{ID: id, Refund: id.RefundID(refundCase)})
	if err != nil {
		return Refund{}, err
	}
	return *detail.Refund, nil
}

// GetOrder returns all the attempts of an order.
func (s *Service) GetOrder(ctx context.Context, merchant, name string) (Order, error) {
	if err := cmp.Or(checkName("merchant", merchant), checkName("order", name)); err != nil {
		return Order{}, err
	}
	state, err := s.load(ctx, order.Target{ID: ID{Merchant: merchant, Order: name}})
	if err != nil {
		return Order{}, err
	}
	total := state.Record.Total
	found := Order{
		Merchant: merchant, Order: name, Open: state.Record.IsOpen(),
		Total: total.Amount, Currency: total.Currency, Remaining: max(total.Amount-state.Record.Sum().Counted, 0),
	}
	for detail, err := range s.list(ctx, store.Query{IDPrefix: state.ID.OrderStoreID()}, s.kinds.payment) {
		if err != nil {
			return Order{}, err
		}
		found.Attempts = append(found.Attempts, *detail.Payment)
	}
	if len(found.Attempts) == 0 {
		return Order{}, ErrNotFound
	}
	slices.SortFunc(found.Attempts, func(a, b Payment) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.Attempt, b.Attempt))
	})
	return found, nil
}

// All yields every payment, then every refund and then every payout. An order's attempts come together.
func (s *Service) All(ctx context.Context) iter.Seq2[Detail, error] {
	return s.list(ctx, store.Query{Limit: store.MaxPage}, s.kinds.money()...)
}

// Attention yields the records that need an operator.
func (s *Service) Attention(ctx context.Context) iter.Seq2[Detail, error] {
	return s.list(ctx, store.Query{Attention: true}, s.kinds.money()...)
}

// list goes on after a record that cannot be read.
func (s *Service) list(ctx context.Context, query store.Query, kinds ...store.Kind) iter.Seq2[Detail, error] {
	return func(yield func(Detail, error) bool) {
		for _, kind := range kinds {
			query.Kind = kind
			for stored, err := range store.All(ctx, s.db, query) {
				var detail Detail
				if err == nil {
					detail, err = s.detailOf(&stored)
				}
				if !yield(detail, err) {
					return
				}
			}
		}
	}
}

// Find returns the records that text names: by ID, order or a payout's case, reference, or an ID of
// the provider's.
func (s *Service) Find(ctx context.Context, text string) ([]Detail, error) {
	if detail, err := s.Detail(ctx, text); !errors.Is(err, ErrNotFound) {
		return []Detail{detail}, err
	}
	if label(text) == "" {
		return nil, nil
	}
	queries, err := s.paymentsNamed(ctx, text)
	if err != nil {
		return nil, err
	}
	var lists []iter.Seq2[Detail, error]
	for _, query := range queries {
		lists = append(lists, s.list(ctx, query, s.kinds.payment))
		if query.IDPrefix == "" {
			lists = append(lists, s.list(ctx, query, s.kinds.refund))
		}
	}
	for _, query := range payoutQueriesFor(text) {
		lists = append(lists, s.list(ctx, query, s.kinds.payout))
	}

	var found []Detail
	for _, list := range lists {
		for detail, err := range list {
			if err != nil {
				return nil, err
			}
			isListed := slices.ContainsFunc(found, func(d Detail) bool { return d.Common().ID == detail.Common().ID })
			if !isListed && slices.Contains(detail.names(), text) {
				found = append(found, detail)
			}
		}
	}
	return found, nil
}
