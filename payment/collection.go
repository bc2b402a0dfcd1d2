package payment

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// Collections makes the service an admin.Source.
func (s *Service) Collections() []*operator.Collection {
	if s == nil {
		return nil
	}
	payments := s.collection(operator.Payment, s.kinds.payment)
	payments.Named = s.paymentsNamed
	payments.DescribeOrder = s.describeOrder
	payouts := s.collection(operator.Payout, s.kinds.payout)
	payouts.HasFormat1 = false
	payouts.OfOrder = nil
	payouts.OfPayout = ofPayout
	payouts.Named = func(_ context.Context, text string) ([]store.Query, error) { return payoutQueriesFor(text), nil }
	events := s.events.Collection(s.describeEvent)
	events.Labels |= operator.ByMerchant
	events.OfOrder = ofOrder
	events.OfPayout = ofPayout
	return []*operator.Collection{payments, s.collection(operator.Refund, s.kinds.refund), payouts, events}
}

func (s *Service) collection(kind operator.Kind, stored store.Kind) *operator.Collection {
	return &operator.Collection{
		Kind: kind, Store: s.db, Stored: stored, Labels: operator.ByMerchant | operator.ByProvider, Describe: s.describe,
		HasFormat1: true, OfOrder: ofOrder,
		Locate: func(id string) (string, bool) {
			target, ok := order.ParseTarget(id)
			return target.StoreID(), ok && s.keyOf(target).Kind == stored
		},
		Named: func(_ context.Context, text string) ([]store.Query, error) { return queriesFor(text), nil },
	}
}

// ofOrder lists an order's attempts, refunds or events, whose store IDs all start with the order's.
func ofOrder(merchant, name string) store.Query {
	return store.Query{IDPrefix: ID{Merchant: merchant, Order: name}.OrderStoreID()}
}

// ofPayout lists a payout or its events.
func ofPayout(merchant, payoutCase string) store.Query {
	return store.Query{IDPrefix: order.Target{ID: ID{Merchant: merchant, Order: payoutCase}, Payout: true}.StoreID()}
}

// maxSlashes bounds the ways in which a text is read as MERCHANT/ORDER.
const maxSlashes = 12

// queriesFor returns the queries for the records that text may name by order, reference or label.
func queriesFor(text string) []store.Query {
	if id, ok := order.ParseOrderID(text); ok {
		return []store.Query{ofOrder(id.Merchant, id.Order)}
	}
	queries := []store.Query{{IDPrefix: order.NamePrefix(text)}, {Labels: store.Labels{Reference: text}}, {Labels: store.Labels{ProviderID: text}}}
	// Either name may have slashes of its own.
	parts := strings.SplitN(text, "/", maxSlashes)
	for i := 1; i < len(parts); i++ {
		queries = append(queries, ofOrder(strings.Join(parts[:i], "/"), strings.Join(parts[i:], "/")))
	}
	return queries
}

// payoutQueriesFor adds the payouts that text may name as MERCHANT/CASE.
func payoutQueriesFor(text string) []store.Query {
	_, payoutCase, _ := strings.Cut(text, "/")
	return append(queriesFor(text), store.Query{IDPrefix: order.NamePrefix(payoutCase)})
}

// paymentsNamed adds the payments that have claimed text as an ID at their provider.
func (s *Service) paymentsNamed(ctx context.Context, text string) ([]store.Query, error) {
	queries := queriesFor(text)
	for stored, err := range store.All(ctx, s.db, store.Query{Kind: s.kinds.claim, IDPrefix: claimPrefix(text)}) {
		if err != nil {
			return nil, err
		}
		holder, held, err := holderOf(&stored)
		if err != nil {
			return queries, err
		}
		if held {
			queries = append(queries, store.Query{IDPrefix: holder.StoreID()})
		}
	}
	return queries, nil
}

func (s *Service) describeOrder(ctx context.Context, merchant, name string) (operator.Order, error) {
	found, err := s.GetOrder(ctx, merchant, name)
	if errors.Is(err, store.ErrUnreadable) {
		return operator.Order{}, nil
	}
	if err != nil {
		return operator.Order{}, err
	}
	refused, err := s.refusedAttempts(ctx, merchant, name)
	return operator.Order{Open: found.Open, Total: operator.Money{Amount: found.Total, Currency: found.Currency}, Refused: refused}, err
}

func (s *Service) describeEvent(_ context.Context, m *queue.Message) (*operator.View, error) {
	v := s.events.View(m)
	if m.Event.Type == event.AttentionOpened {
		return v, nil
	}
	about, err := subjectOf(m)
	if err != nil {
		return nil, fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, m.Record.Key)
	}
	v.Money = operator.Money(about.Money)
	v.Merchant = about.Merchant
	if !about.Target().Payout {
		v.Order = about.Order
	}
	v.RelatedNames = []string{about.ID}
	v.AddField("about", about.ID)
	if !m.IsForgotten() {
		v.Forget = func(ctx context.Context, action operator.Action) error {
			// The summary has only IDs, amounts and statuses.
			kept, err := json.Marshal(about, queue.Lenient)
			if err != nil {
				return err
			}
			return s.events.Forget(ctx, m, kept, action.By, action.Reason)
		}
	}
	return v, nil
}
