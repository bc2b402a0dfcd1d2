package idempaypal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idem/idem/provider"
)

// kind is a kind of object. Those of an authorization and a capture also name their handles.
type kind string

const (
	anOrder         kind = "order"
	anAuthorization kind = "authorization"
	aCapture        kind = "capture"
	aRefund         kind = "refund"
	aDispute        kind = "dispute"
	// aVoid is an authorization in the reply to a call that voids it.
	aVoid kind = "void"
)

var paths = map[kind]string{
	anOrder: "/v2/checkout/orders", anAuthorization: "/v2/payments/authorizations", aCapture: "/v2/payments/captures",
	aRefund: "/v2/payments/refunds", aDispute: "/v1/customer/disputes",
}

// states leaves out an order's COMPLETED, which says nothing of whether its payment worked.
var states = map[kind]map[string]provider.State{
	anOrder: {
		"CREATED": provider.StateRequiresAction, "SAVED": provider.StateRequiresAction, "PAYER_ACTION_REQUIRED": provider.StateRequiresAction,
		"APPROVED": provider.StateApproved, "VOIDED": provider.StateCanceled,
	},
	anAuthorization: {
		"CREATED": provider.StateAuthorized, "PARTIALLY_CAPTURED": provider.StateAuthorized, "CAPTURED": provider.StateAuthorized,
		"PENDING": provider.StatePending, "DENIED": provider.StateFailed, "VOIDED": provider.StateCanceled, "EXPIRED": provider.StateCanceled,
	},
	aCapture: {
		"COMPLETED": provider.StateSucceeded, "PARTIALLY_REFUNDED": provider.StateSucceeded, "REFUNDED": provider.StateSucceeded,
		"PENDING": provider.StatePending, "DECLINED": provider.StateFailed, "FAILED": provider.StateFailed,
	},
	aRefund: {
		"COMPLETED": provider.StateSucceeded, "PENDING": provider.StatePending, "FAILED": provider.StateFailed, "CANCELLED": provider.StateFailed,
	},
}

// object has the fields that idem reads of any kind.
type object struct {
	ID      string `json:"id"`
	Status  string `json:"status"`
	Details struct {
		Reason string `json:"reason"`
	} `json:"status_details"`
	Amount     amount `json:"amount"`
	Invoice    string `json:"invoice_id"`
	Custom     string `json:"custom_id"`
	Created    string `json:"create_time"`
	Updated    string `json:"update_time"`
	Links      []link `json:"links"`
	Supplement struct {
		Related struct {
			Order string `json:"order_id"`
		} `json:"related_ids"`
	} `json:"supplementary_data"`

	Units  []unit     `json:"purchase_units"`
	Source paidSource `json:"payment_source"`

	disputeFields
}

type link struct {
	Href string `json:"href"`
	Rel  string `json:"rel"`
}

// unit is one of an order's purchase units.
type unit struct {
	Amount   amount `json:"amount"`
	Invoice  string `json:"invoice_id"`
	Payments struct {
		Authorizations []object `json:"authorizations"`
		Captures       []object `json:"captures"`
		Refunds        []object `json:"refunds"`
	} `json:"payments"`
}

// firstTransactions returns what paying the order made: authorizations, or else captures.
func (u *unit) firstTransactions() (kind, []object) {
	if len(u.Payments.Authorizations) > 0 {
		return anAuthorization, u.Payments.Authorizations
	}
	return aCapture, u.Payments.Captures
}

// parent returns the ID of the object of kind k that o belongs to, if o names one.
func (o *object) parent(k kind) string {
	switch {
	case k == anOrder && o.Supplement.Related.Order != "":
		return o.Supplement.Related.Order
	case k == aCapture && len(o.Disputed) > 0:
		return o.Disputed[0].Capture
	}
	for _, link := range o.Links {
		if _, id, ok := strings.Cut(link.Href, paths[k]+"/"); ok && link.Rel == "up" {
			return id
		}
	}
	return ""
}

// narrow returns an order as the payment that has this capture or authorization. An order of
// several purchase units is several payments, and each goes by the ID of its first transaction.
func (o *object) narrow(transactionID string) *object {
	if len(o.Units) <= 1 {
		return o
	}
	isIt := func(t object) bool { return t.ID == transactionID }
	for i := range o.Units {
		u := &o.Units[i]
		if slices.ContainsFunc(u.Payments.Authorizations, isIt) || slices.ContainsFunc(u.Payments.Captures, isIt) {
			_, first := u.firstTransactions()
			return &object{ID: first[0].ID, Status: o.Status, Units: []unit{*u}}
		}
	}
	return o
}

// update puts a fresher view of one of its transactions in an order.
func (o *object) update(k kind, fresh *object) {
	if len(o.Units) != 1 {
		return
	}
	list := &o.Units[0].Payments.Captures
	if k == anAuthorization {
		list = &o.Units[0].Payments.Authorizations
	}
	if i := slices.IndexFunc(*list, func(t object) bool { return t.ID == fresh.ID }); i >= 0 {
		(*list)[i] = *fresh
	} else {
		*list = append(*list, *fresh)
	}
}

// refunds returns the refunds and reversals of an order that is one payment.
func (o *object) refunds() []object {
	if len(o.Units) != 1 {
		return nil
	}
	return o.Units[0].Payments.Refunds
}

// isReversal reports whether a refund is money that PayPal took back by itself.
func (o *object) isReversal() bool { return strings.HasPrefix(o.Amount.Value, "-") }

func (o *object) failure() *provider.Failure {
	return &provider.Failure{Code: cmp.Or(o.Details.Reason, o.Status)}
}

// movement is the news of a capture or a refund, whose kinds have the names of their subjects.
func (o *object) movement(k kind, payment string) []provider.News {
	n := provider.News{Subject: provider.Subject(k), State: states[k][o.Status], PaymentID: payment, ID: o.ID, Money: o.Amount.money()}
	if n.State == "" || n.ID == "" {
		return nil
	}
	if n.State == provider.StateFailed {
		n.Failure = o.failure()
	}
	return []provider.News{n}
}

func (o *object) captureNews(payment string) []provider.News {
	news := o.movement(aCapture, payment)
	if len(news) == 0 {
		return nil
	}
	news[0].Reference = o.Invoice
	if news[0].State != provider.StateFailed {
		news[0].Handles = map[string]string{string(aCapture): o.ID}
	}
	return news
}

// refundNews takes no reference from a refund that only shows its capture's invoice ID.
func (o *object) refundNews(payment, inherited string) []provider.News {
	news := o.movement(aRefund, payment)
	if len(news) == 0 {
		return nil
	}
	news[0].CaptureID = o.parent(aCapture)
	if o.Invoice != inherited {
		news[0].Reference = o.Invoice
	}
	return news
}
