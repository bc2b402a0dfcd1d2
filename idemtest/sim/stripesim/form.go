package stripesim

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/currency"

	"github.com/idem/idem/idemtest/sim"
)

const (
	maxAmount        = 99_999_999
	maxMetadata      = 50
	maxMetadataKey   = 40
	maxMetadataValue = 500
)

// form reads parameters and keeps the first complaint, so that one look at
// refusal is enough.
type form struct {
	values  url.Values
	refusal *sim.Reply
}

func (f *form) refuse(code, param, message string) {
	if f.refusal == nil {
		f.refusal = new(invalid(http.StatusBadRequest, code, param, message))
	}
}

func (f *form) optional(name string) *string {
	if value := f.values.Get(name); value != "" {
		return &value
	}
	return nil
}

func (f *form) required(name string) string {
	value := f.values.Get(name)
	if value == "" {
		f.refuse("parameter_missing", name, "Missing required param: "+name+".")
	}
	return value
}

// oneOf returns "" if the parameter is absent.
func (f *form) oneOf(name string, allowed ...string) string {
	value := strings.ToLower(f.values.Get(name))
	if value != "" && !slices.Contains(allowed, value) {
		f.refuse("", name, name+" must be one of "+strings.Join(allowed, ", ")+".")
	}
	return value
}

func (f *form) flag(name string) bool { return f.oneOf(name, "true", "false") == "true" }

// integer returns fallback if the parameter is absent.
func (f *form) integer(name string, fallback int64) int64 {
	if !f.values.Has(name) {
		return fallback
	}
	n, err := strconv.ParseInt(f.values.Get(name), 10, 64)
	if err != nil {
		f.refuse("parameter_invalid_integer", name, name+" must be a whole number.")
	}
	return n
}

// amountOr returns all if the parameter is absent.
func (f *form) amountOr(name, currency string, all int64) int64 {
	if !f.values.Has(name) {
		return all
	}
	return f.amount(name, currency)
}

func (f *form) amount(name, currency string) int64 {
	amount, err := strconv.ParseInt(f.required(name), 10, 64)
	_, step := units(currency)
	switch {
	case err != nil || amount < 1:
		f.refuse("parameter_invalid_integer", name, name+" must be a positive whole number of minor units.")
	case amount > maxAmount:
		f.refuse("amount_too_large", name, fmt.Sprintf("%s must be at most %d.", name, maxAmount))
	case amount%step != 0:
		f.refuse("", name, fmt.Sprintf("In %s, %s must be a multiple of %d.", currency, name, step))
	}
	return amount
}

// units returns how many decimals Stripe reads in a currency's amounts, and what
// they must be a multiple of. Its docs give UGX both ways; this is the stricter.
func units(currency string) (decimals int, step int64) {
	decimals = sim.Decimals(currency)
	currency = strings.ToLower(currency)
	switch {
	case currency == "mga":
		return 0, 1
	case currency == "isk", currency == "ugx":
		return 2, 100
	case decimals == 3:
		return 3, 10
	default:
		return decimals, 1
	}
}

func (f *form) address(name string) *url.URL {
	if f.optional(name) == nil {
		return nil
	}
	address, err := url.Parse(f.values.Get(name))
	if err != nil || !address.IsAbs() {
		f.refuse("url_invalid", name, name+" must be an absolute URL.")
	}
	return address
}

func (f *form) currency(name string) string {
	code := strings.ToLower(f.required(name))
	if _, err := currency.ParseISO(code); err != nil {
		f.refuse("", name, "Invalid currency: "+code+".")
	}
	return code
}

func (f *form) paymentMethod(name string) *string {
	id := f.optional(name)
	if id == nil {
		return nil
	}
	if _, known := cards[*id]; !known {
		f.refuse("resource_missing", name, "No such PaymentMethod: '"+*id+"'. Use a test one, such as pm_card_visa.")
	}
	return id
}

// list returns a list of strings, which may be written with or without indexes.
func (f *form) list(name string) []string {
	items := slices.Clone(f.values[name+"[]"])
	for i := 0; f.values.Has(indexed(name, i)); i++ {
		items = append(items, f.values.Get(indexed(name, i)))
	}
	return items
}

func indexed(name string, i int) string { return fmt.Sprintf("%s[%d]", name, i) }

// account returns the connected account that a parameter names, or nil.
func (f *form) account(name string) *string {
	if f.values.Get(name) == MissingAccount {
		f.refuse("resource_missing", name, "No such destination: '"+MissingAccount+"'")
	}
	return f.optional(name)
}

func (f *form) metadata() map[string]string { return f.metadataIn("metadata") }

func (f *form) metadataIn(field string) map[string]string {
	metadata := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f.values)) {
		key, isMetadata := strings.CutPrefix(name, field+"[")
		value := f.values.Get(name)
		if !isMetadata || value == "" {
			continue
		}
		key = strings.TrimSuffix(key, "]")
		metadata[key] = value
		if len(metadata) > maxMetadata || utf8.RuneCountInString(key) > maxMetadataKey || utf8.RuneCountInString(value) > maxMetadataValue {
			f.refuse("", name, fmt.Sprintf("Metadata holds at most %d keys of %d characters, with values of %d.", maxMetadata, maxMetadataKey, maxMetadataValue))
		}
	}
	return metadata
}
