package idemadyen

import (
	"cmp"
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// Adapter makes payments through the Checkout API.
type Adapter struct {
	url, merchant string
	api           *provider.API
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	url, err := apiURL(config.URL)
	if err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey), provider.CheckSecret("merchant_account", config.MerchantAccount)); err != nil {
		return nil, err
	}
	header := http.Header{"X-Api-Key": {config.APIKey}, "Content-Type": {"application/json"}}
	return &Adapter{url: url, merchant: config.MerchantAccount, api: provider.NewAPI(Profile(), config.Base, header)}, nil
}

// Describe implements [provider.Adapter]. All of a company's credentials share their keys.
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: "adyen", Account: provider.AccountOf(a.url, a.merchant, ""), AuthorizationCaptures: true, NumericTokens: true}
}

// Lookup implements [provider.Adapter]. It finds nothing, since no call of Adyen's reads a payment.
func (*Adapter) Lookup(context.Context, *provider.Operation) ([]provider.News, error) {
	return nil, nil
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	reply, err := a.api.Post(ctx, request)
	if err != nil || reply.Status/100 != 2 { // an error's pspReference names no payment
		return nil, err
	}
	var r result
	if err := json.Unmarshal(reply.Body, &r); err != nil {
		return nil, err
	}
	if op.Kind == provider.Charge || op.Kind == provider.Continue {
		return r.paymentNews(op)
	}
	if r.Status != "received" {
		return nil, nil
	}
	// A capture, a cancel and a refund each have the name of their subject.
	return []provider.News{{Subject: provider.Subject(op.Kind), State: provider.StatePending, PaymentID: op.Payment.ProviderID, ID: r.PSPReference}}, nil
}

// result is the reply to any call.
type result struct {
	Status            string         `json:"status"`
	ResultCode        string         `json:"resultCode"`
	PSPReference      string         `json:"pspReference"`
	MerchantReference string         `json:"merchantReference"`
	Amount            amount         `json:"amount"`
	RefusalReason     string         `json:"refusalReason"`
	RefusalReasonCode string         `json:"refusalReasonCode"`
	Action            jsontext.Value `json:"action"`
}

func (r *result) paymentNews(op *provider.Operation) ([]provider.News, error) {
	n := provider.News{Subject: provider.OfPayment, PaymentID: r.PSPReference, PaymentReference: op.Payment.Reference}
	switch outcome := readPayment(success{ResultCode: r.ResultCode}); {
	case outcome == provider.Succeeded:
		n.State, n.Money = provider.StateAuthorized, r.Amount.money()
	case outcome == provider.Declined:
		n.State, n.Failure = provider.StateFailed, &provider.Failure{Code: cmp.Or(r.RefusalReasonCode, r.ResultCode), Message: r.RefusalReason}
	case outcome == provider.InProgress && r.Action.Kind() == '{':
		n.State, n.Action = provider.StateRequiresAction, r.action()
	case outcome == provider.InProgress:
		n.State = provider.StatePending
	default:
		return nil, nil
	}

	// Details come from the buyer, who could bring those of any payment.
	switch {
	case op.Kind == provider.Charge, r.MerchantReference == op.Payment.Reference && r.MerchantReference != "":
	case r.PSPReference == op.Payment.ProviderID && r.PSPReference != "":
	case r.MerchantReference == "" && n.Action != nil: // a further step names no payment, and decides nothing
		n.PaymentID = ""
	default:
		return nil, provider.ErrOtherPayment
	}
	return []provider.News{n}, nil
}

// action always has Adyen's own object, which its scripts take whatever the type.
func (r *result) action() *provider.Action {
	var step struct {
		Type   string `json:"type"`
		Method string `json:"method"`
		URL    string `json:"url"`
	}
	provider.ReadLeniently(r.Action, &step)
	if step.Type == "redirect" && step.Method != http.MethodPost && step.URL != "" {
		return &provider.Action{Type: "redirect", URL: step.URL, Data: []byte(r.Action)}
	}
	return &provider.Action{Type: "client", Data: []byte(r.Action)}
}
