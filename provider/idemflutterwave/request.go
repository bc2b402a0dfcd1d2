package idemflutterwave

import (
	"cmp"
	"net/mail"
	"net/url"

	"github.com/go-json-experiment/json"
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
	p := &op.Payment
	link := p.Handles[linkHandle]
	switch op.Kind {
	case provider.Charge:
		return a.prepareCharge(op)
	case provider.Continue:
		// Flutterwave goes on by itself after the buyer's step.
		return provider.Request{}, nil
	case provider.Capture:
		return a.changeCharge(p, "capture", payload{Amount: jsontext.Value(op.Major())})
	case provider.Cancel:
		return a.prepareCancel(p)
	case provider.Close:
		if link == "" || p.Handles[disabledHandle] != "" {
			return provider.Request{}, nil
		}
		return a.disableLink(link)
	case provider.Refund:
		return a.prepareRefund(op)
	default:
		return provider.Request{}, op.Unsupported()
	}
}

// prepareCancel tries to void any preauthorized charge, because a hold may show as just "pending".
func (a *Adapter) prepareCancel(p *provider.Payment) (provider.Request, error) {
	switch link := p.Handles[linkHandle]; {
	case link != "":
		return a.disableLink(link)
	case p.Manual:
		return a.changeCharge(p, "void", payload{})
	default:
		return provider.Request{}, provider.ErrCannotCancel
	}
}

func (a *Adapter) disableLink(link string) (provider.Request, error) {
	return a.transition("/payments/link/disable", payload{Link: link})
}

func (a *Adapter) changeCharge(p *provider.Payment, verb string, own payload) (provider.Request, error) {
	flwRef := p.Handles[flwRefHandle]
	if flwRef == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	return a.transition("/charges/"+url.PathEscape(flwRef)+"/"+verb, own)
}

func (a *Adapter) transition(path string, own payload) (provider.Request, error) {
	body, err := provider.WithOptions(own, nil)
	return provider.Request{URL: a.url + path, Body: body, Kind: provider.Transition}, err
}

// platformPays is an option of idem's own, which is not sent.
const platformPays = "platform_pays"

// prepareRefund puts idem's reference in the comments, because a refund has no other place for it.
func (a *Adapter) prepareRefund(op *provider.Operation) (provider.Request, error) {
	if op.Payment.ProviderID == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	var options map[string]jsontext.Value
	provider.ReadLeniently(op.Extra, &options)
	// Flutterwave has no way to debit a subaccount, and the platform must not pay without knowing it.
	if op.Payment.Beneficiary != "" && string(options[platformPays]) != "true" {
		return provider.Request{}, &provider.InputError{
			Field:  "options." + platformPays,
			Reason: "must be true to refund a payment that has a beneficiary: Flutterwave takes the refund from your own balance, and cannot take it from the subaccount",
		}
	}
	extra := op.Extra
	if options[platformPays] != nil {
		delete(options, platformPays)
		extra, _ = json.Marshal(options) // What was decoded encodes.
	}
	body, err := provider.WithOptions(payload{Amount: jsontext.Value(op.Major()), Comments: op.Reference}, extra, "id", "flw_ref", "currency")
	return provider.Request{URL: a.url + "/transactions/" + url.PathEscape(op.Payment.ProviderID) + "/refund", Body: body}, err
}

func (a *Adapter) prepareCharge(op *provider.Operation) (provider.Request, error) {
	p := &op.Payment
	if err := checkTerms(p); err != nil {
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
		request = provider.Request{URL: a.url + "/payments", Inert: true}
		own.Customer = buyer{p.Customer}
	} else {
		own.addToken(p)
	}
	var err error
	request.Body, err = provider.WithOptions(own, p.Options, forbidden...)
	return request, err
}

// countries has the currencies that Flutterwave charges in their own countries. It charges any
// other, such as USD, through Nigeria.
var countries = map[string]string{
	"EGP": "EG", "GHS": "GH", "KES": "KE", "MWK": "MW", "RWF": "RW", "TZS": "TZ", "UGX": "UG", "ZAR": "ZA", "ZMW": "ZM",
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
		f.Country = cmp.Or(countries[f.Currency], "NG")
	}
	if given.Narration == "" {
		f.Narration = "Payment"
	}
}

func checkTerms(t *provider.Payment) error {
	address, err := mail.ParseAddress(t.Customer)
	switch {
	case err != nil || address.Address != t.Customer:
		return &provider.InputError{Field: "customer", Reason: "must be the buyer's email address at Flutterwave"}
	case t.Instrument != "" && t.RetryOnDecline:
		return &provider.InputError{Field: "retry_on_decline", Reason: "cannot be true with an instrument: at Flutterwave, a saved card's decline is final"}
	case t.Instrument == "" && t.Manual:
		return &provider.InputError{Field: "instrument", Reason: "is required for a manual capture: Flutterwave's hosted page cannot only authorize"}
	case t.Instrument == "" && t.OffSession:
		return &provider.InputError{Field: "instrument", Reason: "is required with off_session"}
	case t.ReturnURL == "":
		return &provider.InputError{Field: "return_url", Reason: "is required, as Flutterwave takes no payment without one"}
	}
	return nil
}
