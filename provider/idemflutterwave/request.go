package idemflutterwave

import (
	"net/mail"
	"net/url"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// payload is the body of any write. Amounts are in major units.
type payload struct {
	TxRef        string         `json:"tx_ref,omitzero"`
	Amount       jsontext.Value `json:"amount,omitzero"`
	Currency     string         `json:"currency,omitzero"`
	Token        string         `json:"token,omitzero"`
	Email        string         `json:"email,omitzero"`
	Customer     buyer          `json:"customer,omitzero"`
	Country      string         `json:"country,omitzero"`
	Narration    string         `json:"narration,omitzero"`
	Preauthorize bool           `json:"preauthorize,omitzero"`
	Do3DS        *bool          `json:"do_3ds,omitzero"`
	RedirectURL  string         `json:"redirect_url,omitzero"`
	Subaccounts  []subaccount   `json:"subaccounts,omitzero"`
	Comments     string         `json:"comments,omitzero"`
	Link         string         `json:"link,omitzero"`
}

type buyer struct {
	Email string `json:"email"`
}

type subaccount struct {
	ID string `json:"id"`
}

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	p, amount := &op.Payment, jsontext.Value(op.Major())
	link, flwRef := p.Handles[linkHandle], url.PathEscape(p.Handles[flwRefHandle])
	transition := func(path string, own payload) (provider.Request, error) {
		body, err := provider.WithOptions(own, nil)
		return provider.Request{URL: a.url + path, Body: body, Kind: provider.Transition}, err
	}
	switch {
	case op.Kind == provider.Charge:
		return a.prepareCharge(op)
	case op.Kind == provider.Continue: // Flutterwave goes on by itself after the buyer's step
		return provider.Request{}, nil
	case op.Kind == provider.Cancel && link != "":
		return transition("/payments/link/disable", payload{Link: link})
	case op.Kind == provider.Cancel && flwRef != "":
		return transition("/charges/"+flwRef+"/void", payload{})
	case op.Kind == provider.Capture && flwRef != "":
		return transition("/charges/"+flwRef+"/capture", payload{Amount: amount})
	case op.Kind == provider.Refund && p.ProviderID != "":
		// A refund has no reference, so its comments carry idem's.
		body, err := provider.WithOptions(payload{Amount: amount, Comments: op.Reference}, op.Extra, "id", "flw_ref", "currency")
		return provider.Request{URL: a.url + "/transactions/" + url.PathEscape(p.ProviderID) + "/refund", Body: body}, err
	default:
		return provider.Request{}, provider.ErrNoProviderID
	}
}

func (a *Adapter) prepareCharge(op *provider.Operation) (provider.Request, error) {
	p := &op.Payment
	if err := checkTerms(&p.Terms); err != nil {
		return provider.Request{}, err
	}
	own := payload{TxRef: op.Reference, Amount: jsontext.Value(op.Major()), Currency: op.Currency, RedirectURL: p.ReturnURL}
	// A plan would go on charging the buyer, with no record.
	forbidden := []string{"preauthorize", "charge_type", "payment_plan", "token", "redirect_url"}
	if p.Beneficiary == "" {
		forbidden = append(forbidden, "subaccounts")
	} else {
		own.Subaccounts = []subaccount{{p.Beneficiary}}
	}

	request := provider.Request{URL: a.url + "/tokenized-charges"}
	if p.Instrument == "" {
		request, own.Customer = provider.Request{URL: a.url + "/payments", Inert: true}, buyer{p.Customer}
	} else {
		own.addToken(p)
	}
	var err error
	request.Body, err = provider.WithOptions(own, p.Options, forbidden...)
	return request, err
}

// addToken fills in what Flutterwave requires, unless the options have it.
func (f *payload) addToken(p *provider.Payment) {
	f.Token, f.Email, f.Preauthorize = p.Instrument, p.Customer, p.Manual
	if p.OffSession {
		f.Do3DS = new(false)
	}
	var given payload
	provider.ReadLeniently(p.Options, &given)
	if given.Country == "" {
		f.Country = "NG" // as in Flutterwave's SDK
	}
	if given.Narration == "" {
		f.Narration = "Payment"
	}
}

func checkTerms(t *provider.Terms) error {
	switch address, err := mail.ParseAddress(t.Customer); {
	case err != nil || address.Address != t.Customer:
		return &provider.InputError{Field: "customer", Reason: "must be the buyer's email address at Flutterwave"}
	case t.Instrument != "":
		return nil
	case t.Manual:
		return &provider.InputError{Field: "instrument", Reason: "is required for a manual capture: Flutterwave's hosted page cannot only authorize"}
	case t.OffSession:
		return &provider.InputError{Field: "instrument", Reason: "is required with off_session"}
	case t.ReturnURL == "":
		return &provider.InputError{Field: "return_url", Reason: "is required for Flutterwave's hosted page"}
	}
	return nil
}
