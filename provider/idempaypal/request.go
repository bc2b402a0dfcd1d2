package idempaypal

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/idem/idem/provider"
)

type amount struct {
	Currency string `json:"currency_code"`
	Value    string `json:"value"`
}

func toPayPal(m provider.Money) (amount, error) {
	if m.Currency == "HUF" || m.Currency == "TWD" {
		whole, err := m.In(0)
		return amount{m.Currency, strconv.FormatInt(whole, 10)}, err
	}
	return amount{m.Currency, m.Major()}, nil
}

// money drops the sign of a reversal. It is zero for an amount that cannot be read.
func (a amount) money() provider.Money {
	money, _ := provider.ParseMajor(strings.TrimPrefix(a.Value, "-"), a.Currency)
	return money
}

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	value, err := toPayPal(op.Money)
	if err != nil {
		return provider.Request{}, err
	}
	p := &op.Payment
	switch op.Kind {
	case provider.Charge:
		body, err := orderBody(op, value)
		return provider.Request{URL: a.url + paths[anOrder], Body: body, Kind: provider.Keyed, Inert: p.Instrument == ""}, err
	case provider.Continue:
		if p.Manual {
			return a.request(anOrder, p.ProviderID, "authorize", moneyRequest{}, nil)
		}
		return a.request(anOrder, p.ProviderID, "capture", moneyRequest{}, nil)
	case provider.Capture:
		// A single capture keeps the payment's invoice ID. Several are told apart by their own.
		capture := moneyRequest{Amount: value, Final: !op.Partial}
		if p.MultipleCaptures {
			capture.Invoice = op.Reference
		}
		return a.request(anAuthorization, p.Handles[string(anAuthorization)], "capture", capture, nil)
	case provider.Refund:
		captureID := cmp.Or(op.CaptureID, p.Handles[string(aCapture)])
		return a.request(aCapture, captureID, "refund", moneyRequest{Amount: value, Invoice: op.Reference}, op.Extra)
	case provider.Cancel:
		return a.cancel(p)
	case provider.Payout:
		return a.payout(op, value)
	default:
		return provider.Request{}, op.Unsupported()
	}
}

// request returns the call that applies a verb to an object.
func (a *Adapter) request(k kind, id, verb string, own moneyRequest, options []byte) (provider.Request, error) {
	if id == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	body, err := provider.WithOptions(own, options)
	return provider.Request{URL: a.urlOf(k, id) + "/" + verb, Body: body, Kind: provider.Keyed}, err
}

func (a *Adapter) cancel(p *provider.Payment) (provider.Request, error) {
	authorizationID := p.Handles[string(anAuthorization)]
	switch {
	case authorizationID == "" && p.Handles[string(aCapture)] != "":
		return provider.Request{}, &provider.InputError{Field: "status", Reason: "is pending, and PayPal cannot stop a pending capture: refund it once it has succeeded"}
	case authorizationID == "" && p.ProviderID != "" && !p.Authorized:
		// An order is cancelled by never capturing it.
		return provider.Request{}, nil
	default:
		return a.request(anAuthorization, authorizationID, "void", moneyRequest{}, nil)
	}
}

// moneyRequest is a purchase unit, a capture or a refund.
type moneyRequest struct {
	Amount  amount            `json:"amount,omitzero"`
	Invoice string            `json:"invoice_id,omitempty"`
	Payee   map[string]string `json:"payee,omitempty"`
	Final   bool              `json:"final_capture,omitzero"`
}

type paymentSource struct {
	VaultID    string `json:"vault_id,omitempty"`
	Attributes struct {
		Customer struct {
			ID string `json:"id"`
		} `json:"customer"`
	} `json:"attributes,omitzero"`
	Stored     map[string]string `json:"stored_credential,omitempty"`
	Experience experience        `json:"experience_context,omitzero"`
}

type experience struct {
	ReturnURL  string `json:"return_url,omitempty"`
	CancelURL  string `json:"cancel_url,omitempty"`
	UserAction string `json:"user_action,omitempty"`
}

// forbidden would pay someone else or with something else, or capture without being asked.
var forbidden = []string{
	"processing_instruction", "purchase_units.payee", "payment_source.paypal.vault_id", "payment_source.paypal.billing_agreement_id",
	"payment_source.card.number", "payment_source.card.single_use_token", "payment_source.card.network_token",
}

func orderBody(op *provider.Operation, value amount) (string, error) {
	terms := &op.Payment.Terms
	unit := moneyRequest{Amount: value, Invoice: op.Reference}
	intent := "CAPTURE"
	if terms.Manual {
		intent = "AUTHORIZE"
	}
	if strings.Contains(terms.Beneficiary, "@") {
		unit.Payee = map[string]string{"email_address": terms.Beneficiary}
	} else if terms.Beneficiary != "" {
		unit.Payee = map[string]string{"merchant_id": terms.Beneficiary}
	}
	source, err := sourceOf(terms)
	if err != nil {
		return "", err
	}
	return provider.WithOptions(struct {
		Intent string                   `json:"intent"`
		Units  []moneyRequest           `json:"purchase_units"`
		Source map[string]paymentSource `json:"payment_source"`
	}{intent, []moneyRequest{unit}, source}, terms.Options, forbidden...)
}

func sourceOf(terms *provider.Terms) (map[string]paymentSource, error) {
	vaultID, card := strings.CutPrefix(terms.Instrument, "card:")
	name, source := "paypal", paymentSource{VaultID: vaultID, Experience: experience{ReturnURL: terms.ReturnURL, CancelURL: terms.ReturnURL}}
	source.Attributes.Customer.ID = terms.Customer
	if card {
		name = "card"
	}
	switch {
	case vaultID == "" && card:
		return nil, &provider.InputError{Field: "instrument", Reason: `needs a vault ID after "card:"`}
	case vaultID == "" && terms.OffSession:
		return nil, &provider.InputError{Field: "off_session", Reason: "needs an instrument"}
	case vaultID == "":
		source.Experience.UserAction = "PAY_NOW" // no review follows the approval
	case terms.OffSession:
		source.Stored = map[string]string{"payment_initiator": "MERCHANT", "usage": "SUBSEQUENT"}
		if card {
			source.Stored["payment_type"] = "UNSCHEDULED"
		}
	}

	var options struct {
		Source map[string]paymentSource `json:"payment_source"`
	}
	provider.ReadLeniently(terms.Options, &options)
	for other, chosen := range options.Source {
		if other != name {
			return nil, &provider.InputError{Field: "options.payment_source." + other, Reason: "is another way to pay than the instrument's, " + name}
		}
		if chosen.Experience.CancelURL != "" {
			source.Experience.CancelURL = ""
		}
	}
	return map[string]paymentSource{name: source}, nil
}
