package payment

import (
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// DetailOf reads a stored payment or refund, for idem's own operator tools.
func (s *Service) DetailOf(stored *store.Record) (Detail, error) { return s.detailOf(stored) }

// Kinds returns the kinds under which the service stores payments and refunds.
func (s *Service) Kinds() (payments, refunds store.Kind) { return s.kinds.payment, s.kinds.refund }

// Kinds lists the kinds of record that a service with this prefix stores.
func Kinds(prefix string) []store.Kind {
	k := kindsFor(prefix)
	return append([]store.Kind{k.order, k.payment, k.refund, k.claim, k.event}, queue.Kinds(prefix)...)
}

// NeedingAttention returns the query for the records that need an operator.
func NeedingAttention() store.Query { return store.Query{Attention: true} }

// OrdersNamed returns the query for the records of every merchant's order of this name, and
// perhaps a few others.
func OrdersNamed(name string) store.Query { return store.Query{IDPrefix: order.NamePrefix(name)} }

// Events returns the queue of outgoing events, for idem's own operator tools.
func (s *Service) Events() *queue.Queue { return s.events }

// EventsOf returns the query of [Service.Events] that lists one order's.
func EventsOf(merchant, name string) store.Query {
	return store.Query{IDPrefix: ID{Merchant: merchant, Order: name}.OrderStoreID()}
}
