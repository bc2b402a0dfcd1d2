package idemsquare

import (
	"cmp"
	"slices"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// methodDetails are those of the card or the bank account.
type methodDetails struct {
	Errors []apiError `json:"errors"`
}

// resource has the fields that idem reads of a payment, a refund or a dispute. Square's amounts
// are in ISO 4217's minor units, and have the shape of a [provider.Money].
type resource struct {
	ID        string         `json:"id"`
	Status    string         `json:"status"`
	Amount    provider.Money `json:"amount_money"`
	CreatedAt string         `json:"created_at"`
	UpdatedAt string         `json:"updated_at"`

	ReferenceID string         `json:"reference_id"`
	Total       provider.Money `json:"total_money"`
	Refunded    provider.Money `json:"refunded_money"`
	RefundIDs   []string       `json:"refund_ids"`
	Card        methodDetails  `json:"card_details"`
	Bank        methodDetails  `json:"bank_account_details"`

	PaymentID string `json:"payment_id"`
	// Reason is a refund's or a dispute's.
	Reason string `json:"reason"`

	DisputeID string `json:"dispute_id"`
	State     string `json:"state"`
	DueAt     string `json:"due_at"`
	Version   int64  `json:"version"`
	Disputed  struct {
		PaymentID string `json:"payment_id"`
	} `json:"disputed_payment"`
}

func (r *resource) id() string     { return cmp.Or(r.ID, r.DisputeID) }
func (r *resource) status() string { return cmp.Or(r.Status, r.State) }

// money includes a tip, which is charged and can be refunded like the rest. Zero says "not known".
func (r *resource) money() provider.Money {
	if money := cmp.Or(r.Total, r.Amount); money.Amount > 0 && money.Amount <= provider.MaxAmount && money.Currency != "" {
		return money
	}
	return provider.Money{}
}

// about names the payment that r belongs to.
func (r *resource) about(subject provider.Subject) provider.News {
	switch subject {
	case provider.OfPayment:
		return provider.News{Subject: subject, PaymentID: r.ID, PaymentReference: provider.AsReference(r.ReferenceID)}
	case provider.OfRefund:
		return provider.News{Subject: subject, PaymentID: r.PaymentID, ID: r.ID, Reference: provider.AsReference(r.Reason)}
	default:
		return provider.News{Subject: subject, PaymentID: r.Disputed.PaymentID, ID: r.id()}
	}
}

// states leaves out a dispute's INQUIRY_ states: an inquiry withholds no money.
var states = map[provider.Subject]map[string]provider.State{
	provider.OfPayment: {
		"PENDING": provider.StatePending, "APPROVED": provider.StateAuthorized, "COMPLETED": provider.StateSucceeded,
		"CANCELED": provider.StateCanceled, "FAILED": provider.StateFailed,
	},
	provider.OfRefund: {
		"PENDING": provider.StatePending, "COMPLETED": provider.StateSucceeded, "REJECTED": provider.StateFailed, "FAILED": provider.StateFailed,
	},
	provider.OfDispute: {
		"EVIDENCE_REQUIRED": provider.StatePending, "PROCESSING": provider.StatePending,
		"WON": provider.StateFailed, "LOST": provider.StateSucceeded, "ACCEPTED": provider.StateSucceeded,
	},
}

// news takes the errors of the reply that r came in, if there were any.
func (r *resource) news(subject provider.Subject, errs ...apiError) []provider.News {
	n := r.about(subject)
	n.State, n.Money = states[subject][r.status()], r.money()
	if n.State == "" || n.PaymentID == "" || r.id() == "" {
		return nil
	}
	if subject == provider.OfDispute {
		// A dispute can come back to a state, but its version only grows.
		n.Stage = int(r.Version)
		n.At = webhook.ParseTime(r.UpdatedAt)
		n.Reason = r.Reason
		n.DueBy = webhook.ParseTime(r.DueAt)
		return []provider.News{n}
	}
	if n.State != provider.StateFailed {
		return []provider.News{n}
	}

	cause := slices.Concat(errs, r.Card.Errors, r.Bank.Errors, []apiError{{}})[0]
	n.Failure = &provider.Failure{Code: cmp.Or(cause.Code, r.Status), Message: cause.Detail}
	// After a temporary error, the same key may still pay.
	if subject == provider.OfRefund || cause.Code == codeTemporary {
		return []provider.News{n}
	}
	// FAILED also ends an authorization, which a failure alone does not say.
	over := r.about(subject)
	over.State = provider.StateCanceled
	return []provider.News{n, over}
}
