package idemstripe

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

const (
	apiVersion = "2026-05-27.dahlia"
	// referenceKey is where the reference goes in an object's metadata.
	referenceKey = "idem_reference"
)

// Adapter makes payments as PaymentIntents.
type Adapter struct {
	url, account string
	api          *provider.API
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, "https://api.stripe.com"))
	if err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey)); err != nil {
		return nil, err
	}
	return &Adapter{
		url: base + "/v1", account: provider.AccountOf(base, config.Account, config.APIKey),
		api: provider.NewAPI(Profile(), config.Base, http.Header{
			"Authorization": {"Bearer " + config.APIKey}, "Stripe-Version": {apiVersion},
			"Content-Type": {"application/x-www-form-urlencoded"},
		}),
	}, nil
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: "stripe", Account: a.account, Lookups: true, DeclineKeepsOpen: true}
}

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	amount, err := toStripe(op.Money)
	if err != nil || op.Kind == provider.Continue { // Stripe goes on by itself after the buyer's step
		return provider.Request{}, err
	}
	if op.Kind != provider.Charge && op.Payment.ProviderID == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}

	path, form := "/payment_intents/"+url.PathEscape(op.Payment.ProviderID), url.Values{}
	switch op.Kind {
	case provider.Charge:
		path = "/payment_intents"
		form, err = intentForm(op, amount)
	case provider.Capture:
		path, form = path+"/capture", url.Values{"amount_to_capture": {strconv.FormatInt(amount, 10)}}
	case provider.Refund:
		path, form = "/refunds", moneyForm(op, amount)
		form.Set("payment_intent", op.Payment.ProviderID)
		err = addOptions(form, op.Extra, "charge", "currency")
	default:
		path += "/cancel"
	}
	return provider.Request{URL: a.url + path, Body: form.Encode(), Kind: provider.Keyed}, err
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	reply, err := a.api.Post(ctx, request)
	if err != nil {
		return nil, err
	}
	var body struct {
		resource
		Error struct {
			Intent resource `json:"payment_intent"`
		} `json:"error"`
	}
	if err := json.Unmarshal(reply.Body, &body, asSDKsRead); err != nil {
		return nil, err
	}
	// A decline, or a refusal for the intent's state, comes with the intent as it stands.
	if op.Kind != provider.Refund && body.Error.Intent.ID != "" && reply.Status < http.StatusInternalServerError {
		return body.Error.Intent.news(), nil
	}
	return body.news(), nil
}
