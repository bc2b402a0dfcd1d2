package idempaypal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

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
)

var paths = map[kind]string{
	anOrder: "/v2/checkout/orders", anAuthorization: "/v2/payments/authorizations", aCapture: "/v2/payments/captures",
	aRefund: "/v2/payments/refunds", aDispute: "/v1/customer/disputes",
}

// object has the fields that idem reads of any kind.
type object struct {
	ID      string `json:"id"`
	Status  string `json:"status"`
	Details struct {
		Reason string `json:"reason"`
	} `json:"status_details"`
	Amount  amount `json:"amount"`
	Invoice string `json:"invoice_id"`
	Custom  string `json:"custom_id"`
	Updated string `json:"update_time"`
	Links   []struct {
		Href string `json:"href"`
		Rel  string `json:"rel"`
	} `json:"links"`
	Supplement struct {
		Related struct {
			Order string `json:"order_id"`
		} `json:"related_ids"`
	} `json:"supplementary_data"`

	Units []struct {
		Amount   amount `json:"amount"`
		Invoice  string `json:"invoice_id"`
		Payments struct {
			Authorizations []object `json:"authorizations"`
			Captures       []object `json:"captures"`
			Refunds        []object `json:"refunds"`
		} `json:"payments"`
	} `json:"purchase_units"`

	DisputeID     string `json:"dispute_id"`
	DisputeAmount amount `json:"dispute_amount"`
	Outcome       struct {
		Code string `json:"outcome_code"`
	} `json:"dispute_outcome"`
	Disputed []struct {
		Capture string `json:"seller_transaction_id"`
	} `json:"disputed_transactions"`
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

// states are those of captures and refunds.
var states = map[string]provider.State{
	"PENDING": provider.StatePending, "COMPLETED": provider.StateSucceeded,
	"PARTIALLY_REFUNDED": provider.StateSucceeded, "REFUNDED": provider.StateSucceeded,
	"DECLINED": provider.StateFailed, "FAILED": provider.StateFailed, "CANCELLED": provider.StateFailed,
}

func (o *object) failure() *provider.Failure {
	return &provider.Failure{Code: cmp.Or(o.Details.Reason, o.Status)}
}

// movement is the news of a capture or a refund.
func (o *object) movement(subject provider.Subject, payment string) []provider.News {
	n := provider.News{Subject: subject, State: states[o.Status], PaymentID: payment, ID: o.ID, Money: o.Amount.money()}
	switch {
	case n.State == "" || n.ID == "":
		return nil
	case n.State == provider.StateFailed:
		n.Failure = o.failure()
	}
	return []provider.News{n}
}

func (o *object) captureNews(payment string) []provider.News {
	news := o.movement(provider.OfCapture, payment)
	if len(news) > 0 && news[0].State != provider.StateFailed {
		news[0].Handles = map[string]string{string(aCapture): o.ID}
	}
	return news
}

// refundNews takes no reference from a refund that only shows its capture's invoice ID.
func (o *object) refundNews(payment, inherited string) []provider.News {
	news := o.movement(provider.OfRefund, payment)
	if len(news) > 0 && o.Invoice != inherited {
		news[0].Reference = o.Invoice
	}
	return news
}

// disputeNews frees the money only on an outcome that is known to leave the buyer unpaid.
func (o *object) disputeNews(payment string) provider.News {
	n := provider.News{Subject: provider.OfDispute, State: provider.StatePending, PaymentID: payment, ID: o.DisputeID, Money: o.DisputeAmount.money()}
	if o.Status == "RESOLVED" {
		switch o.Outcome.Code {
		case "RESOLVED_SELLER_FAVOUR", "CANCELED_BY_BUYER", "DENIED", "NONE":
			n.State = provider.StateFailed
		case "RESOLVED_BUYER_FAVOUR", "RESOLVED_WITH_PAYOUT", "ACCEPTED":
			n.State = provider.StateSucceeded
		}
	}
	return n
}

// orderNews leaves out refunds, among which a reversal looks like any other. An order of
// several purchase units is several payments, so it has no news.
func (o *object) orderNews() []provider.News {
	if o.ID == "" || len(o.Units) > 1 {
		return nil
	}
	n := provider.News{Subject: provider.OfPayment, PaymentID: o.ID}
	if len(o.Units) == 1 {
		unit := &o.Units[0]
		n.PaymentReference, n.Money = unit.Invoice, unit.Amount.money()
		if paid := &unit.Payments; len(paid.Authorizations)+len(paid.Captures) > 0 {
			return paymentNews(n, paid.Authorizations, paid.Captures)
		}
	}
	switch o.Status {
	case "CREATED", "SAVED", "PAYER_ACTION_REQUIRED":
		n.State, n.Action = provider.StateRequiresAction, o.action()
		return []provider.News{n}
	case "APPROVED":
		// Only a payment that has waited for its buyer is continued, and this may be the first news.
		waited := n
		waited.State, waited.Action, n.State = provider.StateRequiresAction, o.action(), provider.StateApproved
		return []provider.News{waited, n}
	case "VOIDED":
		n.State = provider.StateCanceled
		return []provider.News{n}
	default:
		return nil
	}
}

func (o *object) action() *provider.Action {
	for _, link := range o.Links {
		if link.Rel == "payer-action" || link.Rel == "approve" {
			return &provider.Action{Type: "redirect", URL: link.Href}
		}
	}
	data, _ := json.Marshal(map[string]string{"order_id": o.ID}) // a string that was JSON is again
	return &provider.Action{Type: "client", Data: data}
}

// paymentNews completes n from an order's transactions. It is bad news only if all of them are.
func paymentNews(n provider.News, authorizations, captures []object) (news []provider.News) {
	n.Handles = map[string]string{}
	var taken provider.Money
	var held, last *object
	var paid, pending, unclear, voided bool
	for i := range authorizations {
		switch last = &authorizations[i]; last.Status {
		case "CREATED", "PARTIALLY_CAPTURED", "CAPTURED":
			held, n.Handles[string(anAuthorization)] = last, last.ID
		case "PENDING":
			pending, n.Handles[string(anAuthorization)] = true, last.ID
		case "VOIDED", "EXPIRED":
			voided = true
		default:
			unclear = unclear || last.Status != "DENIED"
		}
		n.Aliases = append(n.Aliases, last.ID)
	}
	for i := range captures {
		switch last = &captures[i]; states[last.Status] {
		case provider.StateSucceeded:
			money := last.Amount.money()
			paid, n.Handles[string(aCapture)] = true, last.ID
			taken = provider.Money{Amount: taken.Amount + money.Amount, Currency: money.Currency}
		case provider.StatePending:
			pending, n.Handles[string(aCapture)] = true, cmp.Or(n.Handles[string(aCapture)], last.ID)
		default:
			unclear = unclear || states[last.Status] == ""
		}
		if n.Aliases = append(n.Aliases, last.ID); len(authorizations) > 0 {
			news = append(news, last.captureNews(n.PaymentID)...)
		}
	}

	switch {
	case paid && (held == nil || held.Status == "CAPTURED"):
		n.State, n.Money = provider.StateSucceeded, taken
	case held != nil:
		n.State, n.Money = provider.StateAuthorized, held.Amount.money()
	case pending:
		n.State = provider.StatePending
	case unclear:
		return nil
	case voided:
		n.State = provider.StateCanceled
	default:
		n.State, n.Failure = provider.StateFailed, last.failure()
	}
	// The payment's news comes last, to close what its captures' has not.
	news = append(news, n)
	for i := range news {
		news[i].PaymentReference = n.PaymentReference
	}
	return news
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
