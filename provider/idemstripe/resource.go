package idemstripe

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// resource has the fields that idem reads of a PaymentIntent, a charge, a refund or a dispute.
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

	AmountReceived   int64      `json:"amount_received"`
	AmountRefunded   int64      `json:"amount_refunded"`
	AmountCapturable int64      `json:"amount_capturable"`
	ClientSecret     string     `json:"client_secret"`
	LatestCharge     expandable `json:"latest_charge"`
	LastPaymentError *apiError  `json:"last_payment_error"`
	NextAction       struct {
		Redirect struct {
			URL string `json:"url"`
		} `json:"redirect_to_url"`
	} `json:"next_action"`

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
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, &e.ID)
	}
	type expanded expandable
	return json.UnmarshalDecode(decoder, (*expanded)(e))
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

	// The rest are made only through a Transport.
	"charge": {"pending": provider.StatePending, "succeeded": provider.StateSucceeded, "failed": provider.StateFailed},
	"payout": {
		"pending": provider.StatePending, "in_transit": provider.StatePending, "paid": provider.StateSucceeded,
		"failed": provider.StateFailed, "canceled": provider.StateCanceled,
	},
	"topup": {
		"pending": provider.StatePending, "succeeded": provider.StateSucceeded, "failed": provider.StateFailed, "canceled": provider.StateCanceled,
	},
	// The status "complete" is left out, because the payment may still be pending.
	"checkout.session": {"open": provider.StateRequiresAction, "expired": provider.StateCanceled},
}

func (r *resource) state() provider.State {
	switch {
	case r.declined():
		return provider.StateFailed
	case r.Object == "dispute" && r.Status == "prevented" && r.netMovement() < 0:
		// A prevented dispute was either blocked or paid out, and only the balance tells which.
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
	case "payment_intent":
		n.PaymentID, n.PaymentReference = r.ID, r.Metadata.Reference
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

// news is what an intent, a refund or a dispute says of its payment. Other objects have none.
func (r *resource) news() []provider.News {
	n := r.about()
	n.State, n.Money, n.Mode = r.state(), r.money(r.Amount), modeOf(r.Livemode)
	if n.State == "" || r.ID == "" || n.Subject == provider.OfPayment && r.Object != "payment_intent" {
		return nil
	}
	if n.Subject == provider.OfPayment {
		r.describeIntent(&n)
	}
	if n.Subject == provider.OfRefund && n.State == provider.StateFailed {
		n.Failure = &provider.Failure{Code: cmp.Or(r.FailureReason, r.Status)}
	}
	return []provider.News{n}
}

func (r *resource) describeIntent(n *provider.News) {
	if r.LatestCharge.ID != "" {
		n.Aliases = []string{r.LatestCharge.ID}
	}
	switch n.State {
	case provider.StateFailed:
		e := r.LastPaymentError
		n.Failure = &provider.Failure{Code: cmp.Or(e.DeclineCode, e.Code, "declined"), Message: e.Message}
		n.Action = r.action()
	case provider.StateRequiresAction:
		n.Action = r.action()
	case provider.StateAuthorized:
		n.Money = r.money(r.AmountCapturable)
	case provider.StateSucceeded:
		n.Money = r.money(r.AmountReceived)
	default: // The other states have no details.
	}
}

func (r *resource) action() *provider.Action {
	if url := r.NextAction.Redirect.URL; url != "" {
		return &provider.Action{Type: "redirect", URL: url}
	}
	data, _ := json.Marshal(map[string]string{"client_secret": r.ClientSecret}) // A decoded string always encodes.
	return &provider.Action{Type: "client", Data: data}
}
