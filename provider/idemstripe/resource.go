package idemstripe

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// resource has the fields that idem reads of a PaymentIntent, a charge, a refund or a dispute.
type resource struct {
	ID       string `json:"id"`
	Object   string `json:"object"`
	Status   string `json:"status"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Metadata struct {
		Reference string `json:"idem_reference"`
	} `json:"metadata"`

	AmountReceived   int64  `json:"amount_received"`
	AmountRefunded   int64  `json:"amount_refunded"`
	AmountCapturable int64  `json:"amount_capturable"`
	ClientSecret     string `json:"client_secret"`
	NextAction       struct {
		Redirect struct {
			URL string `json:"url"`
		} `json:"redirect_to_url"`
	} `json:"next_action"`
	LastPaymentError *struct {
		Code        string `json:"code"`
		DeclineCode string `json:"decline_code"`
		Message     string `json:"message"`
	} `json:"last_payment_error"`

	PaymentIntent string `json:"payment_intent"`
	FailureReason string `json:"failure_reason"`
	Movements     []struct {
		Amount int64 `json:"amount"`
	} `json:"balance_transactions"`
}

func (r *resource) money(amount int64) provider.Money {
	money, _ := provider.FromUnits(amount, r.Currency, decimals(strings.ToUpper(r.Currency))) // zero says "not known"
	return money
}

// about names the payment that r belongs to.
func (r *resource) about() provider.News {
	switch r.Object {
	case "payment_intent":
		return provider.News{Subject: provider.OfPayment, PaymentID: r.ID, PaymentReference: r.Metadata.Reference}
	case "refund":
		return provider.News{Subject: provider.OfRefund, PaymentID: r.PaymentIntent, ID: r.ID, Reference: r.Metadata.Reference}
	case "dispute":
		return provider.News{Subject: provider.OfDispute, PaymentID: r.PaymentIntent, ID: r.ID}
	default: // a charge has its intent's metadata
		return provider.News{Subject: provider.OfPayment, PaymentID: r.PaymentIntent, PaymentReference: r.Metadata.Reference}
	}
}

// states leaves out a dispute's warning_ statuses: an inquiry withholds no money.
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
	"dispute": {
		"needs_response": provider.StatePending, "under_review": provider.StatePending,
		"won": provider.StateFailed, "lost": provider.StateSucceeded,
	},
}

// state goes by the balance for a prevented dispute, which was either blocked or paid out.
func (r *resource) state() provider.State {
	var net int64
	for _, m := range r.Movements {
		net += m.Amount
	}
	if r.Object == "dispute" && r.Status == "prevented" && net < 0 {
		return provider.StateSucceeded
	}
	return states[r.Object][r.Status]
}

func (r *resource) news() []provider.News {
	n := r.about()
	n.State, n.Money = r.state(), r.money(r.Amount)
	switch {
	case n.State == "" || r.ID == "":
		return nil
	case r.Object == "refund" && n.State == provider.StateFailed:
		n.Failure = &provider.Failure{Code: cmp.Or(r.FailureReason, r.Status)}
	case r.Object != "payment_intent":
	case r.Status == "requires_payment_method" && r.LastPaymentError != nil:
		e := r.LastPaymentError
		n.State, n.Failure = provider.StateFailed, &provider.Failure{Code: cmp.Or(e.DeclineCode, e.Code, "declined"), Message: e.Message}
	case n.State == provider.StateRequiresAction:
		n.Action = r.action()
	case n.State == provider.StateAuthorized:
		n.Money = r.money(r.AmountCapturable)
	case n.State == provider.StateSucceeded:
		n.Money = r.money(r.AmountReceived)
	}
	return []provider.News{n}
}

func (r *resource) action() *provider.Action {
	if url := r.NextAction.Redirect.URL; url != "" {
		return &provider.Action{Type: "redirect", URL: url}
	}
	data, _ := json.Marshal(map[string]string{"client_secret": r.ClientSecret}) // a string that was JSON is again
	return &provider.Action{Type: "client", Data: data}
}
