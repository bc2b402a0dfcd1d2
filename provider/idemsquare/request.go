package idemsquare

import (
	"net/url"
	"slices"
	"strings"

	"github.com/idem/idem/provider"
)

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	switch op.Kind {
	case provider.Charge:
		return a.charge(op)
	case provider.Continue:
		// The buyer's steps come before the payment.
		return provider.Request{}, nil
	case provider.Capture, provider.Cancel:
		return a.transition(op)
	case provider.Refund:
		return a.refund(op)
	default:
		return provider.Request{}, op.Unsupported()
	}
}

// transition completes or cancels an authorized payment.
func (a *Adapter) transition(op *provider.Operation) (provider.Request, error) {
	switch {
	case op.Payment.ProviderID == "":
		return provider.Request{}, provider.ErrNoProviderID
	case op.Kind == provider.Capture && op.Money != op.Payment.Money:
		return refuse("amount", "must be the whole "+op.Payment.String()+": Square cannot capture in part")
	case op.Kind == provider.Cancel && !op.Payment.Authorized:
		return refuse("provider", "is Square, which can cancel only an authorized payment")
	}
	verb := "/complete"
	if op.Kind == provider.Cancel {
		verb = "/cancel"
	}
	return provider.Request{URL: a.url + "/payments/" + url.PathEscape(op.Payment.ProviderID) + verb, Body: "{}", Kind: provider.Transition}, nil
}

func refuse(field, reason string) (provider.Request, error) {
	return provider.Request{}, &provider.InputError{Field: field, Reason: reason}
}

func (a *Adapter) charge(op *provider.Operation) (provider.Request, error) {
	terms := &op.Payment.Terms
	switch {
	case terms.Instrument == "":
		return refuse("instrument", "is required: a token from Square's Web Payments SDK, or the ID of a card on file")
	case slices.Contains([]string{"CASH", "EXTERNAL"}, strings.ToUpper(terms.Instrument)):
		return refuse("instrument", "would only record a payment, and take no money")
	case strings.HasPrefix(terms.Instrument, "ccof:") && terms.Customer == "":
		return refuse("customer", "is required with a card on file")
	case terms.Beneficiary != "":
		return refuse("beneficiary", "cannot be set: Square pays the seller whose access token it is")
	}
	type customerDetails struct {
		CustomerInitiated bool `json:"customer_initiated"`
	}
	body, err := provider.WithOptions(struct {
		SourceID        string          `json:"source_id"`
		AmountMoney     provider.Money  `json:"amount_money"`
		Autocomplete    bool            `json:"autocomplete"`
		ReferenceID     string          `json:"reference_id"`
		LocationID      string          `json:"location_id,omitempty"`
		CustomerID      string          `json:"customer_id,omitempty"`
		CustomerDetails customerDetails `json:"customer_details"`
	}{terms.Instrument, op.Money, !terms.Manual, op.Reference, a.location, terms.Customer, customerDetails{!terms.OffSession}}, terms.Options,
		keyField, "location_id", "customer_id", "tip_money", "accept_partial_authorization", "delay_action",
		"cash_details", "external_details", "offline_payment_details")
	return provider.Request{URL: a.url + "/payments", Body: body, Kind: provider.Keyed}, err
}

// refund puts the reference in the reason, which is a refund's only free text.
func (a *Adapter) refund(op *provider.Operation) (provider.Request, error) {
	if op.Payment.ProviderID == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	body, err := provider.WithOptions(struct {
		PaymentID   string         `json:"payment_id"`
		AmountMoney provider.Money `json:"amount_money"`
		Reason      string         `json:"reason"`
	}{op.Payment.ProviderID, op.Money, op.Reference}, op.Extra, keyField, "unlinked", "destination_id", "cash_details", "external_details")
	return provider.Request{URL: a.url + "/refunds", Body: body, Kind: provider.Keyed}, err
}
