// Package acme connects idem to Acme Pay, an invented provider. It is the worked example of
// docs/adapters.md, and uses only idem's public API.
package acme

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
)

// object is a payment or, if it names a payment, a refund.
type object struct {
	ID        string `json:"id,omitempty"`
	Reference string `json:"reference,omitempty"`
	Payment   string `json:"payment,omitempty"`
	Token     string `json:"token,omitempty"`
	Status    string `json:"status,omitempty"`
	Amount    int64  `json:"amount"`
	Currency  string `json:"currency"`
	// Refunds are a payment's, and only a GET shows them.
	Refunds []object `json:"refunds,omitempty"`
}

var states = map[string]provider.State{
	"open": provider.StatePending, "done": provider.StateSucceeded, "declined": provider.StateFailed, "void": provider.StateCanceled,
}

// news is empty for a status that is not in the table, so that nothing is decided on a guess.
func (o *object) news() []provider.News {
	n := provider.News{Subject: provider.OfPayment, PaymentID: o.ID, PaymentReference: o.Reference}
	if o.Payment != "" {
		n = provider.News{Subject: provider.OfRefund, PaymentID: o.Payment, ID: o.ID, Reference: o.Reference}
	}
	n.State = states[o.Status]
	n.Money = provider.Money{Amount: o.Amount, Currency: o.Currency}
	if n.State == "" {
		return nil
	}
	if n.State == provider.StateFailed {
		n.Failure = &provider.Failure{Code: o.Status}
	}
	return []provider.News{n}
}

func classifyReply(reply *provider.Reply) provider.Verdict {
	if reply.Status != http.StatusOK {
		return provider.SortByStatus(reply)
	}
	var o object
	provider.ReadLeniently(reply.Body, &o)
	outcome := states[o.Status].Outcome()
	if reply.Request.Method == http.MethodDelete && o.Status == "void" {
		outcome = provider.Succeeded
	}
	return provider.Verdict{Outcome: outcome, Conclusive: outcome == provider.InProgress, Code: o.Status}
}

// Adapter is one account at Acme Pay.
type Adapter struct {
	api          *provider.API
	url, account string
}

// New returns an account's adapter. A nil base is the default transport.
func New(apiURL, apiKey string, base http.RoundTripper) (*Adapter, error) {
	apiURL, err := provider.BaseURL(apiURL)
	if err := cmp.Or(err, provider.CheckSecret("api_key", apiKey)); err != nil {
		return nil, err
	}
	profile := provider.Profile{Name: "acme", SetKey: provider.KeyInHeader("Acme-Key"), Sort: classifyReply}
	header := http.Header{"Authorization": {"Bearer " + apiKey}, "Content-Type": {"application/json"}}
	return &Adapter{api: provider.NewAPI(profile, base, header), url: apiURL, account: provider.AccountOf(apiURL, "", apiKey)}, nil
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: "acme", Account: a.account, Lookups: true, Limits: &downstream.Limits{Window: 24 * time.Hour}}
}

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	p := &op.Payment
	body := object{Amount: op.Amount, Currency: op.Currency}
	switch {
	case op.Kind == provider.Charge && p.Manual:
		return provider.Request{}, &provider.InputError{Field: "capture", Reason: "must be automatic at Acme Pay"}
	case op.Kind == provider.Charge && p.Beneficiary != "":
		return provider.Request{}, &provider.InputError{Field: "beneficiary", Reason: "is not something that Acme Pay has"}
	case op.Kind == provider.Charge:
		body.Token = p.Instrument
		return a.create(op.Reference, body, p.Options)
	case op.Kind == provider.Refund && p.ProviderID == "":
		return provider.Request{}, provider.ErrNoProviderID
	case op.Kind == provider.Refund:
		body.Payment = p.ProviderID
		return a.create(op.Reference, body, op.Extra)
	case op.Kind == provider.Cancel:
		header := http.Header{"Acme-Reason": {"abandoned"}}
		return provider.Request{Method: http.MethodDelete, URL: a.urlOf(p.Reference), Header: header, Kind: provider.Keyed}, nil
	default:
		return provider.Request{}, op.Unsupported()
	}
}

func (a *Adapter) create(reference string, o object, options json.RawMessage) (provider.Request, error) {
	body, err := provider.WithOptions(o, options, "payment")
	return provider.Request{Method: http.MethodPut, URL: a.urlOf(reference), Body: body, Kind: provider.Keyed}, err
}

func (a *Adapter) urlOf(name string) string { return a.url + "/objects/" + url.PathEscape(name) }

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, _ *provider.Operation, request provider.Request) ([]provider.News, error) {
	reply, err := a.api.Do(ctx, request)
	if err != nil || reply.Status != http.StatusOK {
		return nil, err
	}
	var o object
	err = json.Unmarshal(reply.Body, &o)
	return o.news(), err
}

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	if op.Kind == provider.Refund {
		return a.find(ctx, cmp.Or(op.ProviderID, op.Reference))
	}
	return a.find(ctx, cmp.Or(op.Payment.ProviderID, op.Payment.Reference))
}

func (a *Adapter) find(ctx context.Context, name string) ([]provider.News, error) {
	var o object
	err := provider.Get(ctx, a.api, a.urlOf(name), &o)
	if provider.IsStatus(err, http.StatusNotFound) {
		return nil, nil
	}
	news := o.news()
	for _, refund := range o.Refunds {
		news = append(news, refund.news()...)
	}
	return news, err
}
