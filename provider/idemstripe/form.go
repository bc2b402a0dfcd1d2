package idemstripe

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

func moneyForm(op *provider.Operation, amount int64) url.Values {
	return url.Values{"amount": {strconv.FormatInt(amount, 10)}, "metadata[" + referenceKey + "]": {op.Reference}}
}

// intentForm confirms at once if there is an instrument. Otherwise Stripe.js does, with the
// client secret.
func intentForm(op *provider.Operation, amount int64) (url.Values, error) {
	terms, form := &op.Payment.Terms, moneyForm(op, amount)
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

// addOptions adds a JSON object to a form, in Stripe's brackets.
func addOptions(form url.Values, options []byte, forbidden ...string) error {
	if len(options) == 0 {
		return nil
	}
	own := slices.AppendSeq(forbidden, maps.Keys(form))
	var add func(name string, value jsontext.Value) error
	add = func(name string, value jsontext.Value) (err error) {
		if slices.Contains(own, name) || value.Kind() != '{' && slices.ContainsFunc(own, func(o string) bool { return strings.HasPrefix(o, name+"[") }) {
			return &provider.InputError{Field: "options." + name, Reason: "is idem's to set"}
		}
		inner, text := map[string]jsontext.Value{}, string(value)
		switch value.Kind() {
		case '{':
			err = json.Unmarshal(value, &inner)
		case '[':
			var items []jsontext.Value
			err = json.Unmarshal(value, &items)
			for i, item := range items {
				inner[strconv.Itoa(i)] = item
			}
		case '"', 'n':
			err = json.Unmarshal(value, &text)
			fallthrough
		default:
			form.Set(name, text)
		}
		for _, key := range slices.Sorted(maps.Keys(inner)) {
			switch {
			case err != nil:
			case key == "" || strings.ContainsAny(key, "[]"):
				err = &provider.InputError{Field: "options", Reason: fmt.Sprintf("has the name %q: nest objects instead of using brackets", key)}
			case name == "":
				err = add(key, inner[key])
			default:
				err = add(name+"["+key+"]", inner[key])
			}
		}
		return err
	}
	return add("", options)
}

// decimals is how many Stripe gives a currency.
func decimals(currency string) int {
	switch currency {
	case "MGA":
		return 0
	case "ISK":
		return 2
	}
	iso, _ := provider.Decimals(currency)
	return iso
}

func toStripe(m provider.Money) (int64, error) {
	if m.Currency == "UGX" {
		return 0, &provider.InputError{Field: "currency", Reason: "UGX is refused, because Stripe's docs disagree on its decimals"}
	}
	if decimals(m.Currency) == 3 && m.Amount%10 != 0 {
		return 0, &provider.InputError{Field: "amount", Reason: "must end in 0, in a currency with three decimals"}
	}
	return m.In(decimals(m.Currency))
}
