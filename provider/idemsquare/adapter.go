package idemsquare

import (
	"cmp"
	"context"
	"net/http"

	"github.com/idem/idem/provider"
)

const (
	apiVersion = "2026-09-16"
	liveURL    = "https://connect.squareup.com"
)

var modes = map[string]provider.Mode{liveURL: provider.Live, "https://connect.squareupsandbox.com": provider.Test}

// Adapter makes payments with Square's Payments API.
type Adapter struct {
	url, account, location string
	mode                   provider.Mode
	api                    *provider.API
	payments, refunds      *collection
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, liveURL))
	err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey))
	if config.LocationID != "" {
		err = cmp.Or(err, provider.CheckSecret("location_id", config.LocationID))
	}
	if err != nil {
		return nil, err
	}
	api := provider.NewAPI(Profile(), config.Base, http.Header{
		"Authorization": {"Bearer " + config.APIKey}, "Square-Version": {apiVersion}, "Content-Type": {"application/json"},
	})
	return &Adapter{
		url: base + "/v2", account: provider.AccountOf(base, config.Account, config.APIKey), location: config.LocationID, mode: modes[base], api: api,
		// By default, Square lists the payments of the main location, and the refunds of all.
		payments: newCollection(api, base+"/v2/payments", config.LocationID),
		refunds:  newCollection(api, base+"/v2/refunds", ""),
	}, nil
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: providerKind, Account: a.account, Mode: a.mode, Lookups: true, RefundTurns: provider.UntilSettled}
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, _ *provider.Operation, request provider.Request) ([]provider.News, error) {
	raw, err := a.api.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	r, err := parseReply(raw)
	if err != nil {
		return nil, err
	}
	// An object that comes with any error but a decline may not be Square's last word.
	if v := r.verdict(raw); raw.Status != http.StatusOK && v.Outcome != provider.Declined || v.Retry {
		return nil, nil
	}
	return r.news(), nil
}
