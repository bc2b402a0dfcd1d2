package paypalsim

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem/idemtest/sim"
)

const (
	maxDigits    = 12
	maxReference = 127
)

var (
	currencies  = strings.Fields("AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS JPY MXN MYR NOK NZD PHP PLN SEK SGD THB TWD USD")
	valueSyntax = regexp.MustCompile(`^-?([0-9]+|[0-9]*\.[0-9]+)$`)
)

type money struct {
	Currency string `json:"currency_code"`
	Value    string `json:"value"`
}

func decimals(currency string) int {
	if currency == "HUF" || currency == "JPY" || currency == "TWD" {
		return 0
	}
	return 2
}

func newMoney(amount int64, currency string) money {
	return money{currency, sim.Major(amount, decimals(currency))}
}

// terms are what a purchase unit, a capture and a refund all ask for.
type terms struct {
	Amount  *money `json:"amount"`
	Invoice string `json:"invoice_id"`
	Custom  string `json:"custom_id"`
	// Payee is a seller, in whose own account the payment is booked.
	Payee map[string]string `json:"payee"`
}

// check returns the amount in minor units, which is 0 if none is given, or a refusal.
func (t terms) check() (int64, *sim.Reply) {
	switch {
	case utf8.RuneCountInString(t.Invoice) > maxReference:
		return 0, new(invalid("INVALID_STRING_LENGTH", "invoice_id"))
	case utf8.RuneCountInString(t.Custom) > maxReference:
		return 0, new(invalid("INVALID_STRING_LENGTH", "custom_id"))
	case t.Amount == nil:
		return 0, nil
	case !valueSyntax.MatchString(t.Amount.Value):
		return 0, new(invalid("INVALID_PARAMETER_SYNTAX", "amount/value"))
	}
	whole, fraction, _ := strings.Cut(t.Amount.Value, ".")
	places := decimals(t.Amount.Currency)
	amount, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", max(places-len(fraction), 0)), 10, 64)
	var issue string
	switch {
	case !slices.Contains(currencies, t.Amount.Currency):
		issue = "INVALID_CURRENCY_CODE"
	case places == 0 && fraction != "":
		issue = "DECIMALS_NOT_SUPPORTED"
	case len(fraction) > places:
		issue = "DECIMAL_PRECISION"
	case err != nil || len(whole) > maxDigits:
		issue = "MAX_VALUE_EXCEEDED"
	case amount <= 0:
		issue = "CANNOT_BE_ZERO_OR_NEGATIVE"
	default:
		return amount, nil
	}
	return 0, new(refuse(http.StatusUnprocessableEntity, issue, "amount"))
}

// fee is what the simulator keeps of a capture: three percent.
func fee(amount int64) int64 { return amount * 3 / 100 }
