package idemstripe

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// resource has the fields that idem reads of a PaymentIntent, a Checkout Session, a charge,
// a refund, a dispute or a transfer.
type resource struct {
	ID       string `json:"id"`
	Object   string `json:"object"`
	Status   string `json:"status"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Livemode *bool  `json:"livemode"`
	Metadata struct {
		Reference string `json:"idem_reference"`
	} `json:"metadata"`

	AmountReceived   int64        `json:"amount_received"`
	AmountRefunded   int64        `json:"amount_refunded"`
	AmountCapturable int64        `json:"amount_capturable"`
	ClientSecret     string       `json:"client_secret"`
	LatestCharge     latestCharge `json:"latest_charge"`
	LastPaymentError *apiError    `json:"last_payment_error"`
	NextAction       nextAction   `json:"next_action"`
	Created          int64        `json:"created"`

	sessionFields

	AmountReversed int64  `json:"amount_reversed"`
	Reason         string `json:"reason"`
	Evidence       struct {
		DueBy int64 `json:"due_by"`
	} `json:"evidence_details"`

	PaymentIntent      expandable `json:"payment_intent"`
	FailureReason      string     `json:"failure_reason"`
	BalanceTransaction expandable `json:"balance_transaction"`
	Movements          []struct {
		Amount int64 `json:"amount"`
	} `json:"balance_transactions"`
}

// expandable is an object's ID. Stripe sends the whole object in its place if a call asks for that.
type expandable struct {
	ID string `json:"id"`
}

func (e *expandable) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type expanded expandable
	return decodeExpandable(decoder, &e.ID, (*expanded)(e))
}

// latestCharge is an [expandable] charge.
type latestCharge struct {
	ID      string `json:"id"`
	Details struct {
		Card struct {
			Multicapture struct {
				Status string `json:"status"`
			} `json:"multicapture"`
		} `json:"card"`
	} `json:"payment_method_details"`
}

func (c *latestCharge) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type expanded latestCharge
	return decodeExpandable(decoder, &c.ID, (*expanded)(c))
}

func decodeExpandable[T any](decoder *jsontext.Decoder, id *string, object *T) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, id)
	}
	return json.UnmarshalDecode(decoder, object)
}

// states has the statuses of the objects that move money.
var states = map[string]map[string]provider.State{
	"payment_intent": {
		"requires_payment_method": provider.StateRequiresAction, "requires_confirmation": provider.StateRequiresAction,
		"requires_action": provider.StateRequiresAction, "processing": provider.StatePending,
		"requires_capture": provider.StateAuthorized, "succeeded": provider.StateSucceeded, "canceled": provider.StateCanceled,
	},
	"refund": {
		"pending": provider.StatePending, "requires_action": provider.StatePending, "succeeded": provider.StateSucceeded,
		"failed": provider.StateFailed, "canceled": provider.StateFailed,
	},
	// The warning_ statuses are left out, because an inquiry withholds no money.
	"dispute": {
		"needs_response": provider.StatePending, "under_review": provider.StatePending,
		"appeal_needs_response": provider.StatePending, "appeal_under_review": provider.StatePending,
		"won": provider.StateFailed, "lost": provider.StateSucceeded,
	},
	// A session that is complete has succeeded only once it is paid too.
	sessionObject: {"open": provider.StateRequiresAction, "complete": provider.StatePending, "expired": provider.StateCanceled},

	// The rest are made only through a Transport.
	"charge": {"pending": provider.StatePending, "succeeded": provider.StateSucceeded, "failed": provider.StateFailed},
	"payout": {
		"pending": provider.StatePending, "in_transit": provider.StatePending, "paid": provider.StateSucceeded,
		"failed": provider.StateFailed, "canceled": provider.StateCanceled,
	},
	"topup": {
		"pending": provider.StatePending, "succeeded": provider.StateSucceeded, "failed": provider.StateFailed, "canceled": provider.StateCanceled,
	},
}

func (r *resource) state() provider.State {
	switch {
	case r.declined():
		return provider.StateFailed
	case r.Object == "dispute" && r.Status == "prevented" && r.netMovement() < 0:
		// A prevented dispute was either blocked or paid out, and only the balance tells which.
		return provider.StateSucceeded
	case r.Object == "payment_intent" && r.Status == "canceled" && r.AmountReceived > 0:
		// Only the rest of its authorization was released.
		return provider.StateSucceeded
	case r.Object == "transfer", r.Object == sessionObject && r.Status == "complete" && r.PaymentStatus == "paid":
		return provider.StateSucceeded
	default:
		return states[r.Object][r.Status]
	}
}

func (r *resource) declined() bool {
	return r.Object == "payment_intent" && r.Status == "requires_payment_method" && r.LastPaymentError != nil
}

func (r *resource) netMovement() (net int64) {
	for _, m := range r.Movements {
		net += m.Amount
	}
	return net
}

// money is zero, which means "not known", if the currency cannot be read.
func (r *resource) money(amount int64) provider.Money {
	money, _ := provider.FromUnits(amount, r.Currency, decimals(strings.ToUpper(r.Currency)))
	return money
}

// modeOf reads a livemode field.
func modeOf(livemode *bool) provider.Mode {
	switch {
	case livemode == nil:
		return ""
	case *livemode:
		return provider.Live
	default:
		return provider.Test
	}
}

// about names the payment that r belongs to.
func (r *resource) about() provider.News {
	n := provider.News{Subject: provider.OfPayment, PaymentID: r.PaymentIntent.ID}
	switch r.Object {
	case "payment_intent", sessionObject:
		n.PaymentID, n.PaymentReference = r.ID, r.Metadata.Reference
	case "transfer":
		n.Subject, n.ID, n.Reference = provider.OfPayout, r.ID, r.Metadata.Reference
	case "refund":
		n.Subject, n.ID, n.Reference = provider.OfRefund, r.ID, r.Metadata.Reference
	case "dispute":
		n.Subject, n.ID = provider.OfDispute, r.ID
	default:
		// A charge has its intent's metadata.
		n.PaymentReference = r.Metadata.Reference
	}
	return n
}

// news is what an object says of its payment or payout. A charge has none, because its intent tells.
func (r *resource) news() []provider.News {
	n := r.about()
	n.State = r.state()
	n.Money = r.money(r.Amount)
	n.Mode = modeOf(r.Livemode)
	if n.State == "" || r.ID == "" {
		return nil
	}
	switch r.Object {
	case "payment_intent":
		r.describeIntent(&n)
	case sessionObject:
		return r.sessionNews(n)
	case "refund":
		if n.State == provider.StateFailed {
			n.Failure = &provider.Failure{Code: cmp.Or(r.FailureReason, r.Status)}
		}
	case "dispute":
		n.Reason = r.Reason
		n.DueBy = timeOf(r.Evidence.DueBy)
	case "transfer":
		return r.transferNews(n)
	default:
		return nil
	}
	return []provider.News{n}
}

// timeOf reads a Unix time, where zero means none.
func timeOf(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

func (r *resource) describeIntent(n *provider.News) {
	if r.LatestCharge.ID != "" {
		n.Aliases = []string{r.LatestCharge.ID}
	}
	switch n.State {
	case provider.StateFailed:
		e := r.LastPaymentError
		n.Failure = &provider.Failure{Code: cmp.Or(e.DeclineCode, e.Code, "declined"), Message: e.Message}
		if r.ClientSecret != "" {
			n.Action = r.clientAction()
		}
	case provider.StateRequiresAction:
		r.describeAction(n)
	case provider.StateAuthorized:
		n.Money = r.money(r.AmountCapturable + r.AmountReceived)
		n.Captured = r.money(r.AmountReceived).Amount
		n.MultipleCaptures = r.AmountReceived > 0 || r.LatestCharge.Details.Card.Multicapture.Status == "available"
	case provider.StateSucceeded:
		n.Money = r.money(r.AmountReceived)
	default:
		return
	}
}

func (r *resource) transferNews(made provider.News) []provider.News {
	if r.AmountReversed == 0 {
		return []provider.News{made}
	}
	reversed := made
	reversed.State = provider.StateReversed
	reversed.Money = r.money(r.AmountReversed)
	return []provider.News{made, reversed}
}
