package order

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"net/url"
	"strings"

	"github.com/idem/idem/downstream"
)

// ID names one attempt to pay an order.
type ID struct{ Merchant, Order, Attempt string }

// String returns "pay:MERCHANT:ORDER:ATTEMPT", escaped so that no two IDs give the same text.
func (id ID) String() string {
	return "pay:" + escape(id.Merchant) + ":" + escape(id.Order) + ":" + escape(id.Attempt)
}

// OrderID returns the name of the attempt's order, which all its attempts share.
func (id ID) OrderID() string { return "order:" + escape(id.Merchant) + ":" + escape(id.Order) }

// ParseOrderID reads what [ID.OrderID] returned.
func ParseOrderID(text string) (ID, bool) {
	names, isOrder := strings.CutPrefix(text, "order:")
	target, ok := ParseTarget("pay:" + names + ":")
	return target.ID, isOrder && ok
}

// RefundID returns the ID of the payment's refund that has this case.
func (id ID) RefundID(refundCase string) string {
	return "refund:" + id.String() + ":" + escape(refundCase)
}

// CaptureID names one of the payment's captures.
func (id ID) CaptureID(name string) string { return "capture:" + id.String() + ":" + escape(name) }

// externalRefundID has one more part than the ID of any refund that idem makes.
func (id ID) externalRefundID(providerID string) string {
	return id.RefundID("") + ":" + escape(providerID)
}

func escape(part string) string { return strings.ReplaceAll(url.PathEscape(part), ":", "%3A") }

// Target is a payment, one of its refunds, or a payout.
type Target struct {
	ID
	// Refund is the refund's ID, or empty for the payment itself.
	Refund string
	// Payout says that the target is the merchant's payout whose case stands in Order.
	Payout bool
}

const payoutPrefix = "payout:"

// IsPayment reports whether the target is neither a refund nor a payout.
func (t Target) IsPayment() bool { return t.Refund == "" && !t.Payout }

// ParseTarget reads the ID of a payment, a refund or a payout.
func ParseTarget(text string) (Target, bool) {
	if names, isPayout := strings.CutPrefix(text, payoutPrefix); isPayout {
		merchant, payoutCase, _ := strings.Cut(names, ":")
		merchant, merchantErr := url.PathUnescape(merchant)
		payoutCase, caseErr := url.PathUnescape(payoutCase)
		target := Target{ID: ID{Merchant: merchant, Order: payoutCase}, Payout: true}
		return target, cmp.Or(merchantErr, caseErr) == nil && target.String() == text
	}
	paymentID, isRefund := strings.CutPrefix(text, "refund:")
	parts := strings.Split(paymentID, ":")
	if len(parts) < 4 || parts[0] != "pay" {
		return Target{}, false
	}
	merchant, merchantErr := url.PathUnescape(parts[1])
	order, orderErr := url.PathUnescape(parts[2])
	attempt, attemptErr := url.PathUnescape(parts[3])
	target := Target{ID: ID{merchant, order, attempt}}
	if isRefund {
		target.Refund = text
	}
	return target, cmp.Or(merchantErr, orderErr, attemptErr) == nil && target.String() == text
}

// String returns the ID of the payment, the refund or the payout.
func (t Target) String() string {
	if t.Payout {
		return payoutPrefix + escape(t.Merchant) + ":" + escape(t.Order)
	}
	return cmp.Or(t.Refund, t.ID.String())
}

// A record's store ID starts with its parent's, so that a prefix lists an order's attempts or a
// payment's refunds.

// NamePrefix starts the store ID of every merchant's order that has this name, and perhaps a few
// others. An operator finds an order by it.
func NamePrefix(order string) string {
	hash := fnv.New32a()
	hash.Write([]byte(order))
	return fmt.Sprintf("%08x", hash.Sum32())
}

// OrderStoreID returns the store ID of the order's own record.
func (id ID) OrderStoreID() string {
	return NamePrefix(id.Order) + downstream.Origin(nil, id.Merchant, id.Order)[:32]
}

// StoreID returns the store ID of the attempt's record.
func (id ID) StoreID() string { return childStoreID(id.OrderStoreID(), id.Attempt) }

// OrderStoreID returns the store ID of the [Record] that guards the target. A payout has its own.
func (t Target) OrderStoreID() string {
	if t.Payout {
		return NamePrefix(t.Order) + downstream.Origin(nil, "payout", t.Merchant, t.Order)[:32]
	}
	return t.ID.OrderStoreID()
}

// StoreID returns the store ID of the payment's, the refund's or the payout's record.
func (t Target) StoreID() string {
	switch {
	case t.Payout:
		return t.OrderStoreID()
	case t.Refund != "":
		return childStoreID(t.ID.StoreID(), t.Refund)
	default:
		return t.ID.StoreID()
	}
}

func childStoreID(parent, name string) string { return parent + downstream.Origin(nil, name)[:24] }
