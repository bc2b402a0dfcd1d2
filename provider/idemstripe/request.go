package idemstripe

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/idem/idem/provider"
)

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	amount, err := toStripe(op.Money)
	if err = cmp.Or(err, checkConnectedAccount(op.Payment.ConnectedAccount)); err != nil {
		return provider.Request{}, err
	}
	var path string
	var form url.Values
	switch op.Kind {
	case provider.Charge:
		path, form, err = chargeRequest(op, amount)
	case provider.Continue:
		// Stripe goes on by itself after the buyer's step.
		return provider.Request{}, nil
	case provider.Capture:
		path, form = captureRequest(&op.Payment, amount, !op.Partial)
	case provider.Cancel:
		path, form = cancelRequest(&op.Payment)
	case provider.Refund:
		path = "/refunds"
		form, err = refundForm(op, amount)
	case provider.Payout:
		path = "/transfers"
		form, err = transferForm(op, amount)
	default:
		return provider.Request{}, op.Unsupported()
	}
	if op.Kind != provider.Charge && op.Kind != provider.Payout && op.Payment.ProviderID == "" {
		return provider.Request{}, provider.ErrNoProviderID
	}
	return provider.Request{URL: a.url + path, Body: form.Encode(), Kind: provider.Keyed, Inert: path == sessionsPath}, err
}

func chargeRequest(op *provider.Operation, amount int64) (path string, form url.Values, err error) {
	if op.Payment.Hosted {
		form, err = sessionForm(op, amount)
		return sessionsPath, form, err
	}
	form, err = intentForm(op, amount)
	return intentsPath, form, err
}

func captureRequest(p *provider.Payment, amount int64, isFinal bool) (path string, form url.Values) {
	form = url.Values{"amount_to_capture": {strconv.FormatInt(amount, 10)}}
	// Stripe takes this field only on a payment that allows several captures.
	if !isFinal || p.Captured > 0 {
		form.Set("final_capture", strconv.FormatBool(isFinal))
	}
	return intentsPath + "/" + url.PathEscape(p.ProviderID) + "/capture", form
}

func cancelRequest(p *provider.Payment) (path string, form url.Values) {
	switch {
	case p.Captured > 0:
		// A final capture of nothing keeps the earlier ones, and releases the rest.
		return captureRequest(p, 0, true)
	case strings.HasPrefix(p.ProviderID, "cs_"):
		// A payment goes by its session's ID until money is authorized.
		return sessionsPath + "/" + url.PathEscape(p.ProviderID) + "/expire", nil
	default:
		return intentsPath + "/" + url.PathEscape(p.ProviderID) + "/cancel", nil
	}
}

func moneyForm(op *provider.Operation, amount int64) url.Values {
	return url.Values{"amount": {strconv.FormatInt(amount, 10)}, "metadata[" + referenceKey + "]": {op.Reference}}
}

func captureMethod(terms *provider.Terms) string {
	if terms.Manual {
		return "manual"
	}
	return "automatic"
}

// addSharedTerms adds the fields that an intent and a session both have.
func addSharedTerms(form url.Values, terms *provider.Terms) {
	setIfGiven(form, "customer", terms.Customer)
	if terms.MultipleCaptures {
		form.Set("payment_method_options[card][request_multicapture]", "if_available")
	}
}

func setIfGiven(form url.Values, name, value string) {
	if value != "" {
		form.Set(name, value)
	}
}

// expandLatestCharge asks for an intent's charge, which alone tells whether it allows several captures.
// It goes after whatever the options have asked for.
func expandLatestCharge(form url.Values) {
	i := 0
	for form.Has(indexed("expand", i)) {
		i++
	}
	form.Set(indexed("expand", i), "latest_charge")
}

func indexed(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// intentForm confirms at once if there is an instrument. Otherwise Stripe.js does, with the
// client secret.
func intentForm(op *provider.Operation, amount int64) (url.Values, error) {
	terms := &op.Payment.Terms
	confirm := terms.Instrument != ""
	if terms.OffSession && !confirm {
		return nil, &provider.InputError{Field: "off_session", Reason: "needs an instrument"}
	}
	form := moneyForm(op, amount)
	form.Set("currency", strings.ToLower(op.Currency))
	form.Set("capture_method", captureMethod(terms))
	setIfGiven(form, "transfer_data[destination]", terms.Beneficiary)
	addSharedTerms(form, terms)
	if confirm {
		form.Set("payment_method", terms.Instrument)
		form.Set("confirm", "true")
		setIfGiven(form, "return_url", terms.ReturnURL)
	}
	if terms.OffSession {
		form.Set("off_session", "true")
	}

	err := addOptions(form, terms.Options, "confirm", "confirmation_method", "confirmation_token", "payment_method", "payment_method_data")
	// Without a return URL, Stripe refuses to confirm on an account that offers redirects.
	methodsChosen := membersUnder(form, "payment_method_types") != nil || membersUnder(form, "automatic_payment_methods") != nil
	if confirm && terms.ReturnURL == "" && !methodsChosen {
		form.Set("automatic_payment_methods[enabled]", "true")
		form.Set("automatic_payment_methods[allow_redirects]", "never")
	}
	if confirm && terms.MultipleCaptures {
		expandLatestCharge(form)
	}
	return form, err
}

func transferForm(op *provider.Operation, amount int64) (url.Values, error) {
	form := moneyForm(op, amount)
	form.Set("currency", strings.ToLower(op.Currency))
	form.Set("destination", op.Payment.Beneficiary)
	return form, addOptions(form, op.Extra)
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
