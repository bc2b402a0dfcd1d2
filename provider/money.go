package provider

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bojanz/currency"
)

// MaxAmount is the largest amount that every JSON parser reads exactly.
const MaxAmount = 1<<53 - 1

// Money is an amount in a currency's ISO 4217 minor units. No amount in idem ever
// passes through a float.
type Money struct {
	Amount int64 `json:"amount"`
	// Currency is an ISO 4217 code, in capitals.
	Currency string `json:"currency"`
}

// Decimals returns the number of a currency's decimals in ISO 4217, and whether it
// is a currency at all.
func Decimals(code string) (int, bool) {
	digits, known := currency.GetDigits(code)
	return int(digits), known && code != ""
}

// String writes m in major units, as "12.50 USD".
func (m Money) String() string { return m.Major() + " " + m.Currency }

// Major writes the amount in major units, with the currency's decimals: "12.50".
func (m Money) Major() string {
	amount, err := currency.NewAmountFromInt64(m.Amount, m.Currency)
	if err != nil {
		return strconv.FormatInt(m.Amount, 10)
	}
	return amount.Number()
}

// In returns the amount for a provider that gives the currency so many decimals,
// or an [*InputError] if those cannot express it.
func (m Money) In(decimals int) (int64, error) {
	iso, _ := Decimals(m.Currency)
	amount, err := shift(strconv.FormatInt(m.Amount, 10), decimals-iso)
	if err != nil {
		return 0, &InputError{Field: "amount", Reason: fmt.Sprintf("is %s, and this provider takes %s with %d decimals", m, m.Currency, decimals)}
	}
	return amount, nil
}

// FromUnits reads an amount from a provider that gives the currency so many decimals.
func FromUnits(amount int64, code string, decimals int) (Money, error) {
	return parse(strconv.FormatInt(amount, 10), code, decimals)
}

var decimal = regexp.MustCompile(`^(-?\d+)(?:\.(\d+))?$`)

// ParseMajor reads an amount in major units, such as "12.5". It never rounds.
func ParseMajor(text, code string) (Money, error) {
	parts := decimal.FindStringSubmatch(text)
	if parts == nil {
		return Money{}, fmt.Errorf("%q is not an amount", text)
	}
	return parse(parts[1]+parts[2], code, len(parts[2]))
}

func parse(digits, code string, decimals int) (Money, error) {
	code = strings.ToUpper(code)
	iso, known := Decimals(code)
	if !known {
		return Money{}, fmt.Errorf("%q is not an ISO 4217 currency", code)
	}
	amount, err := shift(digits, iso-decimals)
	if err != nil {
		return Money{}, fmt.Errorf("the amount %w for %s, which has %d", err, code, iso)
	}
	return Money{Amount: amount, Currency: code}, nil
}

var errInexact = errors.New("is too large, or has too many decimals")

// shift multiplies an integer by a power of ten, exactly.
func shift(digits string, power int) (int64, error) {
	if power >= 0 {
		digits += strings.Repeat("0", power)
	} else if kept, exact := strings.CutSuffix(digits, strings.Repeat("0", -power)); exact && strings.Trim(kept, "-") != "" {
		digits = kept
	} else if strings.Trim(digits, "-0") != "" {
		return 0, errInexact
	}
	amount, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || amount > MaxAmount || amount < -MaxAmount {
		return 0, errInexact
	}
	return amount, nil
}
