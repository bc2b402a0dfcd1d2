package idemsquare

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

const apiVersion = "2026-09-16"

// Adapter makes payments with Square's Payments API.
type Adapter struct {
	url, account, location string
	api                    *provider.API
}

var _ provider.Adapter = (*Adapter)(nil)

// New returns the account's adapter. A wrong setting is a [*provider.InputError].
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, "https://connect.squareup.com"))
	if err = cmp.Or(err, provider.CheckSecret("api_key", config.APIKey)); err == nil && config.LocationID != "" {
		err = provider.CheckSecret("location_id", config.LocationID)
	}
	if err != nil {
		return nil, err
	}
	return &Adapter{
		url: base + "/v2", account: provider.AccountOf(base, config.Account, config.APIKey), location: config.LocationID,
		api: provider.NewAPI(Profile(), config.Base, http.Header{
			"Authorization": {"Bearer " + config.APIKey}, "Square-Version": {apiVersion}, "Content-Type": {"application/json"},
		}),
	}, nil
}

// Describe implements [provider.Adapter].
func (a *Adapter) Describe() provider.Description {
	return provider.Description{Kind: "square", Account: a.account, Lookups: true, RefundTurns: provider.UntilSettled}
}

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	transition := func(verb string) (provider.Request, error) {
		return provider.Request{URL: a.url + "/payments/" + url.PathEscape(op.Payment.ProviderID) + verb, Body: "{}", Kind: provider.Transition}, nil
	}
	switch {
	case op.Kind == provider.Charge:
		return a.charge(op)
	case op.Kind == provider.Continue: // the buyer's steps come before the payment
		return provider.Request{}, nil
	case op.Payment.ProviderID == "":
		return provider.Request{}, provider.ErrNoProviderID
	case op.Kind == provider.Refund:
		return a.refund(op)
	case op.Kind == provider.Capture && op.Money != op.Payment.Money:
		return refuse("amount", "must be the whole "+op.Payment.String()+": Square cannot capture in part")
	case op.Kind == provider.Capture:
		return transition("/complete")
	case !op.Payment.Authorized:
		return refuse("provider", "is Square, which can cancel only an authorized payment")
	default:
		return transition("/cancel")
	}
}

func refuse(field, reason string) (provider.Request, error) {
	return provider.Request{}, &provider.InputError{Field: field, Reason: reason}
}

func (a *Adapter) charge(op *provider.Operation) (provider.Request, error) {
	terms := &op.Payment.Terms
	switch {
	case terms.Instrument == "":
		return refuse("instrument", "is required: a token from Square's Web Payments SDK, or the ID of a card on file")
	case slices.Contains([]string{"CASH", "EXTERNAL"}, strings.ToUpper(terms.Instrument)):
		return refuse("instrument", "would only record a payment, and take no money")
	case strings.HasPrefix(terms.Instrument, "ccof:") && terms.Customer == "":
		return refuse("customer", "is required with a card on file")
	case terms.Beneficiary != "":
		return refuse("beneficiary", "cannot be set: Square pays the seller whose access token it is")
	}
	type customerDetails struct {
		CustomerInitiated bool `json:"customer_initiated"`
	}
	body, err := provider.WithOptions(struct {
		SourceID        string          `json:"source_id"`
		AmountMoney     provider.Money  `json:"amount_money"`
		Autocomplete    bool            `json:"autocomplete"`
		ReferenceID     string          `json:"reference_id"`
		LocationID      string          `json:"location_id,omitempty"`
		CustomerID      string          `json:"customer_id,omitempty"`
		CustomerDetails customerDetails `json:"customer_details"`
	}{terms.Instrument, op.Money, !terms.Manual, op.Reference, a.location, terms.Customer, customerDetails{!terms.OffSession}}, terms.Options,
		keyField, "location_id", "customer_id", "tip_money", "accept_partial_authorization", "delay_action",
		"cash_details", "external_details", "offline_payment_details")
	return provider.Request{URL: a.url + "/payments", Body: body, Kind: provider.Keyed}, err
}

// refund puts the reference in the reason, which is a refund's only free text.
func (a *Adapter) refund(op *provider.Operation) (provider.Request, error) {
	body, err := provider.WithOptions(struct {
		PaymentID   string         `json:"payment_id"`
		AmountMoney provider.Money `json:"amount_money"`
		Reason      string         `json:"reason"`
	}{op.Payment.ProviderID, op.Money, op.Reference}, op.Extra, keyField, "unlinked", "destination_id", "cash_details", "external_details")
	return provider.Request{URL: a.url + "/refunds", Body: body, Kind: provider.Keyed}, err
}

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, _ *provider.Operation, request provider.Request) ([]provider.News, error) {
	reply, err := a.api.Post(ctx, request)
	if err != nil {
		return nil, err
	}
	// An object that comes with any error but a decline may not be Square's last word.
	if verdict := sort(reply); reply.Status != http.StatusOK && verdict.Outcome != provider.Declined || verdict.Retry {
		return nil, nil
	}
	var body envelope
	if err := json.Unmarshal(reply.Body, &body); err != nil {
		return nil, err
	}
	return body.news(), nil
}
