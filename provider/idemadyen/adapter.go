package idemadyen

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// Adapter makes payments through the Checkout API.
type Adapter struct {
	url, merchant    string
	api              *provider.API
	multipleCaptures bool
	reportKey        string
	base             http.RoundTripper
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	url, err := apiURL(config.URL)
	err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey), provider.CheckSecret("merchant_account", config.MerchantAccount))
	if config.ReportAPIKey != "" {
		err = cmp.Or(err, provider.CheckSecret("report_api_key", config.ReportAPIKey))
	}
	if err != nil {
		return nil, err
	}
	header := http.Header{"X-Api-Key": {config.APIKey}, "Content-Type": {"application/json"}}
	return &Adapter{
		url: url, merchant: config.MerchantAccount, api: provider.NewAPI(Profile(), config.Base, header), multipleCaptures: config.MultipleCaptures,
		reportKey: config.ReportAPIKey, base: cmp.Or(config.Base, provider.DefaultBase),
	}, nil
}

// Describe implements [provider.Adapter]. All of a company's credentials share their keys.
func (a *Adapter) Describe() provider.Description {
	description := provider.Description{
		Kind: providerKind, Account: provider.AccountOf(a.url, a.merchant, ""), Mode: modeOfURL(a.url), AuthorizationCaptures: true, NumericTokens: true,
		CapturesHaveIDs: true,
	}
	if a.multipleCaptures {
		description.MultipleCaptures = provider.MultipleCapturesAlways
		description.CaptureKeepsRest = true
	}
	return description
}

// Lookup implements [provider.Adapter]. It finds nothing, since no call of Adyen's reads a payment.
func (*Adapter) Lookup(context.Context, *provider.Operation) ([]provider.News, error) {
	return nil, nil
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	raw, err := a.api.Do(ctx, request)
	// The pspReference of an error names no payment.
	if err != nil || raw.Status/100 != 2 {
		return nil, err
	}
	r, err := parseReply(raw)
	if err != nil {
		return nil, err
	}
	if op.Kind == provider.Charge || op.Kind == provider.Continue {
		return r.paymentNews(op)
	}
	if readModification(r) != provider.StatePending {
		return nil, nil
	}
	// A capture, a cancel and a refund each have the name of their subject.
	return []provider.News{{Subject: provider.Subject(op.Kind), State: provider.StatePending, PaymentID: op.Payment.ProviderID, ID: r.PSPReference}}, nil
}

func (r *reply) paymentNews(op *provider.Operation) ([]provider.News, error) {
	n := provider.News{Subject: provider.OfPayment, State: readPayment(r), PaymentID: r.PSPReference, PaymentReference: op.Payment.Reference}
	switch n.State {
	case "":
		return nil, nil
	case provider.StateAuthorized:
		n.Money = r.Amount.money()
	case provider.StateFailed:
		n.Failure = &provider.Failure{Code: cmp.Or(r.RefusalReasonCode, r.ResultCode), Message: r.RefusalReason}
	case provider.StateRequiresAction:
		n.Action = r.action()
		n.Expires = r.voucherExpiry()
		n.Offline = !n.Expires.IsZero()
	default: // A pending payment has no details.
	}

	// The details of a continue come from the buyer, who could bring those of any payment.
	if op.Kind == provider.Continue && !r.isOf(&op.Payment) {
		if r.MerchantReference != "" || n.Action == nil {
			return nil, provider.ErrOtherPayment
		}
		// A further step names no payment, and decides nothing.
		n.PaymentID = ""
	}
	return []provider.News{n}, nil
}

func (r *reply) isOf(p *provider.Payment) bool {
	return r.MerchantReference != "" && r.MerchantReference == p.Reference || r.PSPReference != "" && r.PSPReference == p.ProviderID
}

// action always has Adyen's own object, which its scripts take whatever the type.
func (r *reply) action() *provider.Action {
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

// voucherExpiry is zero unless the buyer is to pay a voucher. A time with no zone is read as UTC.
func (r *reply) voucherExpiry() time.Time {
	var step struct {
		Type      string `json:"type"`
		ExpiresAt string `json:"expiresAt"`
	}
	provider.ReadLeniently(r.Action, &step)
	if step.Type != "voucher" {
		return time.Time{}
	}
	return cmp.Or(webhook.ParseTime(step.ExpiresAt), webhook.ParseTime(step.ExpiresAt+"Z"))
}
