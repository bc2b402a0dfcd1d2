package idempaypal

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// Adapter makes payments as orders. A payment's ID is its order's.
type Adapter struct {
	url, account string
	api          *provider.API
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the app's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, "https://api-m.paypal.com"))
	if err = cmp.Or(err, provider.CheckSecret("client_id", config.ClientID), provider.CheckSecret("client_secret", config.ClientSecret)); err != nil {
		return nil, err
	}
	authorized := newBearer(&config, base, cmp.Or(config.Base, provider.DefaultBase))
	return &Adapter{
		url: base, account: provider.AccountOf(base, "", config.ClientID),
		api: provider.NewAPI(Profile(), authorized, http.Header{"Content-Type": {"application/json"}}),
	}, nil
}

// Describe implements [provider.Adapter]. A decline keeps nothing open, because a buyer can only
// approve an order, and that moves no money.
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: "paypal", Account: a.account, Lookups: true, RefundTurns: provider.UntilAccepted}
}

func (a *Adapter) urlOf(k kind, id string) string { return a.url + paths[k] + "/" + url.PathEscape(id) }

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	value, err := toPayPal(op.Money)
	if err != nil {
		return provider.Request{}, err
	}
	p := &op.Payment
	authorizationID, captureID := p.Handles[string(anAuthorization)], p.Handles[string(aCapture)]
	request := provider.Request{Kind: provider.Keyed, Body: "{}"}
	switch {
	case op.Kind == provider.Charge:
		request.URL, request.Inert = a.url+paths[anOrder], p.Instrument == ""
		request.Body, err = orderBody(op, value)
	case op.Kind == provider.Continue && p.ProviderID != "" && p.Manual:
		request.URL = a.urlOf(anOrder, p.ProviderID) + "/authorize"
	case op.Kind == provider.Continue && p.ProviderID != "":
		request.URL = a.urlOf(anOrder, p.ProviderID) + "/capture"
	case op.Kind == provider.Capture && authorizationID != "":
		// With no invoice ID of its own, it keeps the payment's.
		request.URL = a.urlOf(anAuthorization, authorizationID) + "/capture"
		request.Body, err = provider.WithOptions(moneyRequest{Amount: value, Final: true}, nil)
	case op.Kind == provider.Refund && captureID != "":
		request.URL = a.urlOf(aCapture, captureID) + "/refund"
		request.Body, err = provider.WithOptions(moneyRequest{Amount: value, Invoice: op.Reference}, op.Extra)
	case op.Kind == provider.Cancel && authorizationID != "":
		request.URL = a.urlOf(anAuthorization, authorizationID) + "/void"
	case op.Kind == provider.Cancel && captureID != "":
		err = &provider.InputError{Field: "status", Reason: "is pending, and PayPal cannot stop a pending capture: refund it once it has succeeded"}
	case op.Kind == provider.Cancel && p.ProviderID != "" && !p.Authorized:
		return provider.Request{}, nil
	default:
		err = provider.ErrNoProviderID
	}
	return request, err
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	reply, err := a.api.Post(ctx, request)
	if err == nil && reply.Status == http.StatusUnauthorized { // that token has been dropped
		reply, err = a.api.Post(ctx, request)
	}
	if err != nil {
		return nil, err
	}
	accepted := reply.Status/100 == 2
	// Only the order shows what was done before, such as a capture of what is now voided.
	if op.Kind == provider.Cancel && accepted || op.Kind == provider.Continue && sortReply(reply).Outcome == provider.DuplicateReference {
		return a.Lookup(ctx, op)
	}
	if !accepted {
		return nil, nil
	}
	var made object
	if err := json.Unmarshal(reply.Body, &made); err != nil {
		return nil, err
	}
	switch op.Kind {
	case provider.Capture:
		return made.captureNews(op.Payment.ProviderID), nil
	case provider.Refund:
		return made.refundNews(op.Payment.ProviderID, op.Payment.Reference), nil
	default:
		return made.orderNews(), nil
	}
}
