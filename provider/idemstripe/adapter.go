package idemstripe

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

const (
	apiVersion = "2026-05-27.dahlia"
	// referenceKey is where the reference goes in an object's metadata.
	referenceKey = "idem_reference"
)

// Adapter makes payments as PaymentIntents.
type Adapter struct {
	url, account string
	mode         provider.Mode
	api          *provider.API
	intents      *scan.Scanner[string]
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, "https://api.stripe.com"))
	err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey))
	if err != nil {
		return nil, err
	}
	a := &Adapter{
		url: base + "/v1", account: provider.AccountOf(base, config.Account, config.APIKey), mode: modeOfKey(config.APIKey),
		api: provider.NewAPI(Profile(), config.Base, http.Header{
			"Authorization": {"Bearer " + config.APIKey}, "Stripe-Version": {apiVersion},
			"Content-Type": {"application/x-www-form-urlencoded"},
		}),
	}
	a.intents = &scan.Scanner[string]{Period: 10 * time.Minute, PagesPerFind: maxPages, Read: a.readIntents}
	return a, nil
}

// modeOfKey reads a secret or restricted key, such as "sk_live_…".
func modeOfKey(key string) provider.Mode {
	_, rest, _ := strings.Cut(key, "_")
	word, _, _ := strings.Cut(rest, "_")
	return map[string]provider.Mode{"live": provider.Live, "test": provider.Test}[word]
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: providerKind, Account: a.account, Mode: a.mode, Lookups: true, DeclineKeepsOpen: true}
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	raw, err := a.api.Post(ctx, request)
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
	return r.news(), nil
}
