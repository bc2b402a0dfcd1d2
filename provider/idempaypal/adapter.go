package idempaypal

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

const liveURL = "https://api-m.paypal.com"

var modes = map[string]provider.Mode{
	liveURL: provider.Live, "https://api.paypal.com": provider.Live,
	"https://api-m.sandbox.paypal.com": provider.Test, "https://api.sandbox.paypal.com": provider.Test,
}

// Adapter makes payments as orders. A payment's ID is its order's, and a payout's is its batch's.
type Adapter struct {
	url, account, clientID string
	api                    *provider.API
	transactions           *scan.Scanner[transaction]
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the app's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, liveURL))
	err = cmp.Or(err, provider.CheckSecret("client_id", config.ClientID), provider.CheckSecret("client_secret", config.ClientSecret))
	if err != nil {
		return nil, err
	}
	authorized := newBearer(&config, base, cmp.Or(config.Base, provider.DefaultBase))
	a := &Adapter{
		url: base, account: provider.AccountOf(base, "", config.ClientID), clientID: config.ClientID,
		api: provider.NewAPI(adapterProfile(), authorized, http.Header{"Content-Type": {"application/json"}}),
	}
	a.transactions = &scan.Scanner[transaction]{Period: time.Hour, Read: a.readTransactions}
	return a, nil
}

// Describe implements [provider.Adapter]. Every PayPal account can capture an authorization in
// parts, up to a number of captures that PayPal sets.
func (a *Adapter) Describe() provider.Description {
	return provider.Description{
		Kind: providerKind, Account: a.account, Mode: modes[a.url], Lookups: true, RefundTurns: provider.UntilAccepted,
		MultipleCaptures: provider.MultipleCapturesAlways, CapturesHaveIDs: true, RefundsByCapture: true,
		LongestCheckout: orderLife, DeclineKeepsOpen: true, BuyerOnlyApproves: true, Payouts: true,
	}
}

func (a *Adapter) urlOf(k kind, id string) string { return a.url + paths[k] + "/" + url.PathEscape(id) }
