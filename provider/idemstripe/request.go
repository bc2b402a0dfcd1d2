package idemstripe

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/provider"
)

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	amount, err := toStripe(op.Money)
	if err != nil {
		return provider.Request{}, err
	}
	var path string
	var form url.Values
	intentPath := "/payment_intents/" + url.PathEscape(op.Payment.ProviderID)
	switch op.Kind {
	case provider.Charge:
		path = "/payment_intents"
		form, err = intentForm(op, amount)
	case provider.Continue:
		// Stripe goes on by itself after the buyer's step.
		return provider.Request{}, nil
	case provider.Capture:
		path = intentPath + "/capture"
		form = url.Values{"amount_to_capture": {strconv.FormatInt(amount, 10)}}
	case provider.Cancel:
		path = intentPath + "/cancel"
	case provider.Refund:
		path = "/refunds"
		form, err = refundForm(op, amount)
	default:
		return provider.Request{}, op.Unsupported()
	}
	if op.Kind != provider.Charge && op.Payment.ProviderID == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	return provider.Request{URL: a.url + path, Body: form.Encode(), Kind: provider.Keyed}, err
}

func moneyForm(op *provider.Operation, amount int64) url.Values {
	return url.Values{"amount": {strconv.FormatInt(amount, 10)}, "metadata[" + referenceKey + "]": {op.Reference}}
}

// intentForm confirms at once if there is an instrument. Otherwise Stripe.js does, with the
// client secret.
func intentForm(op *provider.Operation, amount int64) (url.Values, error) {
	terms := &op.Payment.Terms
	form := moneyForm(op, amount)
	set := func(name, value string, wanted bool) {
		if wanted && value != "" {
			form.Set(name, value)
		}
	}
	confirm := terms.Instrument != ""
	if terms.OffSession && !confirm {
		return nil, &provider.InputError{Field: "off_session", Reason: "needs an instrument"}
	}
	set("currency", strings.ToLower(op.Currency), true)
	set("capture_method", "automatic", !terms.Manual)
	set("capture_method", "manual", terms.Manual)
	set("customer", terms.Customer, true)
	set("transfer_data[destination]", terms.Beneficiary, true)
	set("payment_method", terms.Instrument, confirm)
	set("confirm", "true", confirm)
	set("off_session", "true", terms.OffSession)
	set("return_url", terms.ReturnURL, confirm)

	err := addOptions(form, terms.Options, "confirm", "confirmation_method", "confirmation_token", "payment_method", "payment_method_data")
	// Without a return URL, Stripe refuses to confirm on an account that offers redirects.
	chosen := slices.ContainsFunc(slices.Collect(maps.Keys(form)), func(name string) bool {
		return strings.HasPrefix(name, "payment_method_types[") || strings.HasPrefix(name, "automatic_payment_methods[")
	})
	set("automatic_payment_methods[enabled]", "true", confirm && terms.ReturnURL == "" && !chosen)
	set("automatic_payment_methods[allow_redirects]", "never", confirm && terms.ReturnURL == "" && !chosen)
	return form, err
}

// refundForm takes a beneficiary's refund back from that seller, unless the options say otherwise.
// Stripe's own default would leave the seller the money, and take it from the platform.
func refundForm(op *provider.Operation, amount int64) (url.Values, error) {
	form := moneyForm(op, amount)
	form.Set("payment_intent", op.Payment.ProviderID)
	err := addOptions(form, op.Extra, "charge", "currency")
	if op.Payment.Beneficiary != "" && form.Get("reverse_transfer") == "" {
		form.Set("reverse_transfer", "true")
	}
	return form, err
}
