package payment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Detail is a payment or a refund, with what an operator needs to judge it.
type Detail struct {
	// One of these two is set.
	Payment *Payment `json:"payment,omitempty"`
	Refund  *Refund  `json:"refund,omitempty"`

	History []Entry `json:"history"`
	// Reply is the provider's last, cut to 4 KiB.
	Reply string `json:"reply,omitempty"`
	// Open names the operation that has no outcome yet, which [Service.Resolve] would settle.
	Open provider.OperationKind `json:"open,omitempty"`
	// Vouched says that only an operator's word gives the payment money, which [AsFailed] takes back.
	Vouched bool `json:"vouched,omitempty"`

	attempt *attempt
}

// Common returns the fields that both kinds of record have.
func (d *Detail) Common() *Common {
	if d.Refund != nil {
		return &d.Refund.Common
	}
	return &d.Payment.Common
}

// DetailOf reads a stored payment or refund, for idem's own operator tools.
func (s *Service) DetailOf(stored *store.Record) (Detail, error) {
	if stored.Kind == s.kinds.refund {
		r, err := decode[refund](stored)
		if err != nil {
			return Detail{}, err
		}
		return Detail{Refund: &r.View, History: r.History, Reply: r.Reply, Open: firstOpen(r.Send)}, nil
	}
	a, err := decode[attempt](stored)
	if err != nil {
		return Detail{}, err
	}
	return Detail{Payment: &a.View, History: a.History, Reply: a.Reply, Open: firstOpen(a.Sends...), Vouched: a.mayRetract(), attempt: a}, nil
}

func firstOpen(sends ...*send) provider.OperationKind {
	if i := slices.IndexFunc(sends, func(s *send) bool { return s != nil && s.Phase != closed }); i >= 0 {
		return sends[i].Kind
	}
	return ""
}

// Detail returns the payment or refund that has this ID, as its record gives it.
func (s *Service) Detail(ctx context.Context, id string) (Detail, error) {
	payment, ok := parseID(id)
	if !ok {
		return Detail{}, ErrNotFound
	}
	key := store.Key{Kind: s.kinds.payment, ID: childPlace(payment.orderPlace(), payment.Attempt)}
	if id != payment.String() {
		key = store.Key{Kind: s.kinds.refund, ID: childPlace(key.ID, id)}
	}
	stored, err := s.db.Get(ctx, key)
	if err != nil || !stored.Found() {
		return Detail{}, cmp.Or(err, ErrNotFound)
	}
	return s.DetailOf(&stored.Record)
}

// Get returns a payment.
func (s *Service) Get(ctx context.Context, id ID) (Payment, error) {
	if err := id.validate(); err != nil {
		return Payment{}, err
	}
	detail, err := s.Detail(ctx, id.String())
	if err != nil {
		return Payment{}, err
	}
	return *detail.Payment, nil
}

// GetRefund returns a refund.
func (s *Service) GetRefund(ctx context.Context, id ID, refundCase string) (Refund, error) {
	if err := cmp.Or(id.validate(), checkName("case", refundCase)); err != nil {
		return Refund{}, err
	}
	detail, err := s.Detail(ctx, id.refund(refundCase))
	if err != nil {
		return Refund{}, err
	}
	return *detail.Refund, nil
}

// GetOrder returns all the attempts of an order.
func (s *Service) GetOrder(ctx context.Context, merchant, order string) (Order, error) {
	if err := cmp.Or(checkName("merchant", merchant), checkName("order", order)); err != nil {
		return Order{}, err
	}
	found := Order{Merchant: merchant, Order: order, Open: true}
	for detail, err := range s.list(ctx, store.Query{IDPrefix: ID{Merchant: merchant, Order: order}.orderPlace()}, s.kinds.payment) {
		if err != nil {
			return Order{}, err
		}
		found.Attempts, found.Open = append(found.Attempts, *detail.Payment), found.Open && detail.Payment.Status.FreesOrder()
	}
	if len(found.Attempts) == 0 {
		return Order{}, ErrNotFound
	}
	slices.SortFunc(found.Attempts, func(a, b Payment) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.Attempt, b.Attempt))
	})
	return found, nil
}

// All yields every payment and then every refund, in no useful order.
func (s *Service) All(ctx context.Context) iter.Seq2[Detail, error] {
	return s.list(ctx, store.Query{Limit: store.MaxPage}, s.kinds.payment, s.kinds.refund)
}

// Attention yields the payments and refunds that need an operator.
func (s *Service) Attention(ctx context.Context) iter.Seq2[Detail, error] {
	return s.list(ctx, NeedingAttention(), s.kinds.payment, s.kinds.refund)
}

// Kinds returns the kinds under which the service stores payments and refunds. With the queries
// below, it lets idem's own operator tools list them a page at a time.
func (s *Service) Kinds() (payments, refunds store.Kind) { return s.kinds.payment, s.kinds.refund }

// NeedingAttention returns the query for the records that need an operator.
func NeedingAttention() store.Query { return store.Query{Labels: store.Labels{State: stateAttention}} }

// OrdersNamed returns the query for the records of every merchant's order of this name, and
// perhaps a few others.
func OrdersNamed(order string) store.Query { return store.Query{IDPrefix: orderNamePrefix(order)} }

// list goes on after a record that cannot be read.
func (s *Service) list(ctx context.Context, query store.Query, kinds ...store.Kind) iter.Seq2[Detail, error] {
	return func(yield func(Detail, error) bool) {
		for _, query.Kind = range kinds {
			for stored, err := range store.All(ctx, s.db, query) {
				var detail Detail
				if err == nil {
					detail, err = s.DetailOf(&stored)
				}
				if !yield(detail, err) {
					return
				}
			}
		}
	}
}

// Find returns the payments and refunds that text names: by ID, order, reference, or an ID of
// the provider's.
func (s *Service) Find(ctx context.Context, text string) ([]Detail, error) {
	if detail, err := s.Detail(ctx, text); !errors.Is(err, ErrNotFound) {
		return []Detail{detail}, err
	}
	if text == "" || label(text) == "" {
		return nil, nil
	}
	var found []Detail
	add := func(detail Detail) {
		if !slices.ContainsFunc(found, func(d Detail) bool { return d.Common().ID == detail.Common().ID }) {
			found = append(found, detail)
		}
	}
	byOrder := OrdersNamed(text)
	for detail, err := range s.list(ctx, byOrder, s.kinds.payment) {
		if err != nil {
			return nil, err
		}
		if detail.Payment.Order == text {
			found = append(found, detail)
		}
	}
	for _, labels := range []store.Labels{{Reference: text}, {ProviderID: text}} {
		for detail, err := range s.list(ctx, store.Query{Labels: labels}, s.kinds.payment, s.kinds.refund) {
			if err != nil {
				return nil, err
			}
			add(detail)
		}
	}
	for stored, err := range store.All(ctx, s.db, store.Query{Kind: s.kinds.alias, Labels: store.Labels{ProviderID: text}}) {
		var known *alias
		if err == nil {
			known, err = decode[alias](&stored)
		}
		if err != nil {
			return nil, err
		}
		if detail, err := s.Detail(ctx, known.Payment); err == nil {
			add(detail)
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	return found, nil
}
