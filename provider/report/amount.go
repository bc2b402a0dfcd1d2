package report

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/bojanz/currency"

	"github.com/idem/idem/provider"
)

const longestAmount = 40

// Amount reads a signed amount in major units. It is zero if its cell is empty.
func (c *Cells) Amount(column, currencyColumn string) currency.Amount {
	return c.amount(column, currencyColumn, false)
}

// Hundredths reads a whole number of hundredths, as an amount in major units.
func (c *Cells) Hundredths(column, currencyColumn string) currency.Amount {
	amount, _ := c.amount(column, currencyColumn, true).Mul("0.01") // it fails only for a factor that is no number
	return amount
}

// Sum adds up those of the columns that the line has.
func (c *Cells) Sum(currencyColumn string, columns ...string) (sum currency.Amount) {
	for _, column := range columns {
		sum, _ = sum.Add(c.Amount(column, currencyColumn)) // they have one currency
	}
	return sum
}

// Negate returns an amount with the other sign.
func Negate(amount currency.Amount) currency.Amount {
	negated, _ := currency.Amount{}.Sub(amount) // the zero value goes with any currency
	return negated
}

// Money returns the size of an amount that was read from a column, which must be there and exact.
func (c *Cells) Money(column string, amount currency.Amount) provider.Money {
	money, err := provider.ParseMajor(strings.TrimPrefix(amount.Number(), "-"), amount.CurrencyCode())
	if err != nil {
		c.Wrong(column, "is too large, or has more decimals than "+amount.CurrencyCode())
	}
	return money
}

func (c *Cells) amount(column, currencyColumn string, whole bool) currency.Amount {
	text, code := c.Text(column), strings.ToUpper(c.Text(currencyColumn))
	if text == "" {
		return currency.Amount{}
	}
	decimals, known := provider.Decimals(code)
	if !known {
		c.Wrong(currencyColumn, "is not an ISO 4217 currency")
		return currency.Amount{}
	}
	sign, digits := unsigned(text, code)
	if strings.Contains(digits, "E+") {
		c.Wrong(column, "has an exponent, so a spreadsheet may have rounded it: save it as a plain number")
	}
	mark := c.decimalMark(digits)
	if mark == 0 && whole {
		mark = otherMark(digits[len(digits)-4])
	} else if mark == 0 {
		mark = c.usualMark(digits, decimals)
	}
	if mark == 0 {
		c.Wrong(column, "could have decimals or thousands, and no other amount in the file settles which: save it without thousands separators")
		return currency.Amount{}
	}

	units, fraction, _ := strings.Cut(digits, string(mark))
	if !isDigits(units) && grouped.MatchString(units) {
		units = separators.Replace(units)
	}
	number := sign + "0" + units
	if fraction != "" {
		number += "." + fraction
	}
	amount, err := currency.NewAmount(number, code)
	if err != nil || len(text) > longestAmount || !isDigits(units+fraction) {
		c.Wrong(column, "is not an amount")
		return currency.Amount{}
	}
	if whole && strings.Trim(fraction, "0") != "" {
		c.Wrong(column, "is not a whole number of hundredths")
	}
	return amount
}

var (
	// India groups by two above the thousands.
	grouped    = regexp.MustCompile(`^[1-9]\d{0,2}([., '’\x{a0}\x{202f}]\d{2,3})*[., '’\x{a0}\x{202f}]\d{3}$`)
	separators = strings.NewReplacer(".", "", ",", "", " ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// unsigned takes the sign and the currency off an amount.
func unsigned(text, code string) (sign, digits string) {
	bare := func(text string) string {
		text = strings.TrimSuffix(strings.TrimPrefix(text, code), code)
		return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) })
	}
	text = bare(text)
	for _, minus := range [...][2]string{{"-", ""}, {"−", ""}, {"(", ")"}, {"", "-"}} {
		if rest, ok := strings.CutPrefix(text, minus[0]); ok && strings.HasSuffix(rest, minus[1]) {
			return "-", bare(strings.TrimSuffix(rest, minus[1]))
		}
	}
	return "", bare(strings.TrimPrefix(text, "+"))
}

// decimalMark returns the mark that a number shows by itself, or 0 for one such as 1,234.
func (c *Cells) decimalMark(digits string) byte {
	last := strings.LastIndexAny(digits, ".,")
	if last < 0 {
		return '.'
	}
	mark := digits[last]
	if strings.IndexByte(digits, mark) < last {
		mark = otherMark(mark)
	} else if len(digits)-last == 4 && last >= 1 && last <= 3 && digits[0] != '0' && isDigits(digits[:last]) {
		return 0
	}
	if mark == '.' {
		c.seen |= decimalPoint
	} else {
		c.seen |= decimalComma
	}
	return mark
}

// usualMark returns the file's mark, or 0 if it shows none or both.
func (c *Cells) usualMark(digits string, decimals int) byte {
	switch shown := c.survey() & (decimalPoint | decimalComma); {
	case shown == decimalComma:
		return ','
	// Whatever groups thousands with points does not part cells with commas.
	case shown == decimalPoint, shown == 0 && decimals == 3 && c.file.delimiter == ',' && strings.Contains(digits, "."):
		return '.'
	default:
		return 0
	}
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}
