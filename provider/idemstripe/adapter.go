package idemstripe

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
)

const (
	apiVersion = "2026-05-27.dahlia"
	// referenceKey is where the reference goes in an object's metadata.
	referenceKey = "idem_reference"
)

// Adapter makes payments as PaymentIntents or Checkout Sessions, and payouts as transfers.
type Adapter struct {
	url, account string
	mode         provider.Mode
	api          *provider.API
	listings     listings
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, liveURL))
	err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey))
	if err != nil {
		return nil, err
	}
	return &Adapter{
		url: base + "/v1", account: provider.AccountOf(base, config.Account, config.APIKey), mode: modeOfKey(config.APIKey),
		api: provider.NewAPI(Profile(), config.Base, http.Header{
			"Authorization": {"Bearer " + config.APIKey}, "Stripe-Version": {apiVersion},
			"Content-Type": {"application/x-www-form-urlencoded"},
		}),
	}, nil
}

// modeOfKey reads a secret or restricted key, such as "sk_live_…".
func modeOfKey(key string) provider.Mode {
	_, rest, _ := strings.Cut(key, "_")
	word, _, _ := strings.Cut(rest, "_")
	return map[string]provider.Mode{"live": provider.Live, "test": provider.Test}[word]
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{
		Kind: providerKind, Account: a.account, Mode: a.mode, Lookups: true, DeclineKeepsOpen: true,
		MultipleCaptures: provider.MultipleCapturesIfConfirmed, LongestCheckout: 24 * time.Hour, ConnectedAccounts: true, Payouts: true,
	}
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	c := a.clientFor(op.Payment.ConnectedAccount)
	raw, err := c.api.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	r, err := parseReply(raw)
	if err != nil {
		return nil, err
	}
	if intent := r.Error.Intent; intent != nil && op.Kind != provider.Refund && raw.Status < http.StatusInternalServerError {
		return intent.news(), nil
	}
	if run, _ := downstream.FromContext(ctx); run != nil && run.Repeat && r.isUnexplainedFailure() {
		return c.confirmFailure(ctx, op, &r.Error)
	}
	return r.news(), nil
}

// confirmFailure weighs a 402 that says too little, once a resend has got it. Had an earlier try worked,
// Stripe would have replayed that. So the operation has failed, unless a lookup shows otherwise.
func (c client) confirmFailure(ctx context.Context, op *provider.Operation, cause *apiError) ([]provider.News, error) {
	found, err := c.lookUp(ctx, op)
	if err != nil {
		return nil, err
	}
	failure := provider.News{State: provider.StateFailed, Failure: &provider.Failure{Code: cause.name(), Message: cause.Message}}
	hadNoEffect := len(found) == 0
	switch op.Kind {
	case provider.Refund:
		failure.Subject = provider.OfRefund
	case provider.Payout:
		failure.Subject = provider.OfPayout
	case provider.Cancel:
		failure.Subject = provider.OfCancel
		hadNoEffect = len(found) > 0 && found[0].State != provider.StateCanceled
	case provider.Capture:
		failure.Subject = provider.OfCapture
		hadNoEffect = len(found) > 0 && found[0].State == provider.StateAuthorized && found[0].Captured == op.Payment.Captured
	default:
		failure.Subject = provider.OfPayment
	}
	if hadNoEffect {
		found = append(found, failure)
	}
	return found, nil
}
