package payment

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
)

const maxName = 255

// ID names one attempt to pay an order. Each part is up to 255 bytes of UTF-8.
type ID struct{ Merchant, Order, Attempt string }

// String returns "pay:MERCHANT:ORDER:ATTEMPT", escaped so that no two IDs meet.
func (id ID) String() string {
	return "pay:" + escape(id.Merchant) + ":" + escape(id.Order) + ":" + escape(id.Attempt)
}

func (id ID) refund(refundCase string) string {
	return "refund:" + id.String() + ":" + escape(refundCase)
}

// foreignRefund has one more part than any refund of ours.
func (id ID) foreignRefund(providerID string) string { return id.refund("") + ":" + escape(providerID) }

func escape(part string) string { return strings.ReplaceAll(url.PathEscape(part), ":", "%3A") }

// parseID reads the ID of a payment or a refund, and returns the payment's.
func parseID(text string) (id ID, ok bool) {
	parts := strings.Split(strings.TrimPrefix(text, "refund:"), ":")
	if len(parts) < 4 || parts[0] != "pay" {
		return id, false
	}
	var errs [3]error
	id.Merchant, errs[0] = url.PathUnescape(parts[1])
	id.Order, errs[1] = url.PathUnescape(parts[2])
	id.Attempt, errs[2] = url.PathUnescape(parts[3])
	return id, cmp.Or(errs[:]...) == nil && id.validate() == nil
}

func (id ID) validate() error {
	return cmp.Or(checkName("merchant", id.Merchant), checkName("order", id.Order), checkName("attempt", id.Attempt))
}

func checkName(field, name string) error {
	if name == "" {
		return &provider.InputError{Field: field, Reason: "is required"}
	}
	return checkText(field, name, maxName)
}

func checkText(field, text string, limit int) error {
	switch {
	case len(text) > limit:
		return &provider.InputError{Field: field, Reason: fmt.Sprintf("has %d bytes, and may have %d", len(text), limit)}
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return &provider.InputError{Field: field, Reason: "must be UTF-8, without NUL"}
	}
	return nil
}

// A record's place in the store starts with its parent's, so that a prefix lists an
// order's attempts or a payment's refunds. An order's starts with a hash of its name
// alone, by which an operator finds it.

func orderNamePrefix(order string) string {
	hash := fnv.New32a()
	hash.Write([]byte(order))
	return fmt.Sprintf("%08x", hash.Sum32())
}

func (id ID) orderPlace() string {
	return orderNamePrefix(id.Order) + downstream.Origin(nil, id.Merchant, id.Order)[:32]
}

func childPlace(parent, name string) string { return parent + downstream.Origin(nil, name)[:24] }
