package idemflutterwave

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

// The names of a payment's handles.
const (
	flwRefHandle    = "flw_ref"
	challengeHandle = "challenge"
	linkHandle      = "link"
	// disabledHandle is set once Flutterwave has said that the link takes no new try.
	disabledHandle = "disabled"
)

// longestCheckout is the longest session that Flutterwave gives a buyer on its page.
const longestCheckout = 24 * time.Hour

// Adapter charges a saved card's token or, with no instrument, makes a hosted link.
type Adapter struct {
	api          *provider.API
	url, account string
	mode         provider.Mode
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, liveURL))
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(base, "/v3") {
		return nil, &provider.InputError{Field: "url", Reason: "must end in /v3"}
	}
	if err := provider.CheckSecret("api_key", config.APIKey); err != nil {
		return nil, err
	}
	header := http.Header{"Authorization": {"Bearer " + config.APIKey}, "Content-Type": {"application/json"}}
	return &Adapter{
		api: provider.NewAPI(Profile(), config.Base, header), url: base,
		account: provider.AccountOf(base, config.Account, config.APIKey), mode: modeOfKey(config.APIKey),
	}, nil
}

// modes is by how a secret key starts.
var modes = map[string]provider.Mode{"FLWSECK": provider.Live, "FLWSECK_TEST": provider.Test}

func modeOfKey(key string) provider.Mode {
	kind, _, _ := strings.Cut(key, "-")
	return modes[kind]
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{
		Kind: providerKind, Account: a.account, Mode: a.mode,
		Lookups: true, DeclineKeepsOpen: true, SuccessKeepsOpen: true, RefundTurns: provider.UntilAccepted,
		LongestCheckout: longestCheckout,
	}
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	raw, err := a.api.Do(ctx, request)
	if err != nil || op.Kind == provider.Close {
		return nil, err
	}
	r := parseReply(raw)
	o := &r.Data.object
	called := endpointOf(raw.Request)
	outcome := r.verdict(raw).Outcome
	switch {
	case called == disableLink && outcome == provider.Succeeded:
		return a.afterDisabling(ctx, &op.Payment)
	case called == createLink && outcome == provider.InProgress:
		return []provider.News{redirect(&op.Payment, linkHandle, o.Link)}, nil
	case called == createLink, called == disableLink, outcome == provider.Rejected:
		return nil, nil
	case called == refund && raw.Status == http.StatusBadRequest && strings.Contains(strings.ToLower(r.Message), "fully refunded"):
		// Package payment sends a refund only once, so other refunds have taken the amount.
		failure := &provider.Failure{Code: "fully_refunded", Message: "The payment has been refunded in full already."}
		return []provider.News{{Subject: provider.OfRefund, State: provider.StateFailed, Reference: op.Reference, Failure: failure}}, nil
	case raw.Status == http.StatusBadRequest:
		return a.afterUnclearRefusal(ctx, op)
	case raw.Status/100 != 2, o.ID == "", called == capture && outcome == provider.Declined:
		return nil, nil
	case called == refund:
		return o.refundNews(op.Payment.ProviderID, op.Currency)
	case called == capture && outcome == provider.InProgress:
		return []provider.News{{Subject: provider.OfCapture, State: provider.StatePending, PaymentID: op.Payment.ProviderID, Money: op.Money}}, nil
	default:
		// Flutterwave's samples have the challenge in either place.
		return o.soleTryNews(&op.Payment, cmp.Or(r.Meta.Authorization.Redirect, o.Meta.Authorization.Redirect))
	}
}

// afterDisabling looks for the tries that began before the link was disabled. If that fails, or
// one is pending, a later lookup ends the cancel.
func (a *Adapter) afterDisabling(ctx context.Context, p *provider.Payment) ([]provider.News, error) {
	disabled := provider.News{Subject: provider.OfCancel, State: provider.StatePending, Handles: map[string]string{disabledHandle: "true"}}
	news, err := a.lookUpLink(ctx, p, true)
	return append([]provider.News{disabled}, news...), err
}

// afterUnclearRefusal asks how things stand, since a 400 may follow a charge that ran, or mean that
// an earlier call has done the work.
func (a *Adapter) afterUnclearRefusal(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	news, err := a.Lookup(ctx, op)
	if op.Kind == provider.Cancel && len(news) > 0 {
		// It comes last, and so counts only if the payment is still open.
		news = append(news, provider.News{Subject: provider.OfCancel, State: provider.StateFailed, PaymentID: op.Payment.ProviderID})
	}
	return news, err
}

// redirect asks for the buyer, and keeps the URL under a handle, since no lookup shows it.
func redirect(p *provider.Payment, handle, url string) provider.News {
	return provider.News{
		Subject: provider.OfPayment, State: provider.StateRequiresAction, PaymentReference: p.Reference,
		Action: &provider.Action{Type: "redirect", URL: url}, Handles: map[string]string{handle: url},
	}
}
