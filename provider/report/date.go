package report

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Time reads a date, with or without a time of day. It is in zone unless it names its own.
func (c *Cells) Time(column string, zone *time.Location) time.Time {
	text := c.Text(column)
	t, err := time.ParseInLocation(time.DateTime, text, zone)
	if err != nil {
		t, err = time.Parse(time.RFC3339, text)
	}
	if err != nil {
		t = c.spelledTime(column, strings.ToUpper(text), zone)
	}
	if _, offset := t.Zone(); t.Year() < 1990 || t.Year() > 2200 || max(offset, -offset) > 14*60*60 {
		c.Wrong(column, "is not a date: write it as 2027-03-31 or 2027-03-31T14:05:00Z")
		return time.Time{}
	}
	return t
}

var (
	clock  = regexp.MustCompile(`(?:T|,?[\s\p{Zs}]+)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?[\s\p{Zs}]*([AP]M)?\s*(Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$`)
	serial = regexp.MustCompile(`^(\d{5})(?:[.,](\d+))?$`)
)

// spelledTime returns the zero time for what is no date.
func (c *Cells) spelledTime(column, text string, zone *time.Location) time.Time {
	if parts := serial.FindStringSubmatch(text); parts != nil { // a spreadsheet's count of days
		part, _ := strconv.ParseFloat("0."+parts[2], 64)
		return time.Date(1899, 12, 30+number(parts[1]), 0, 0, int(part*86400+0.5), 0, zone)
	}
	switch {
	case len(text) == 10 && isDigits(text):
		return time.Unix(int64(number(text)), 0).In(zone)
	case len(text) == 8 && isDigits(text):
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}

	var hour, minute, second int
	if parts := clock.FindStringSubmatch(text); parts != nil {
		text = strings.TrimSuffix(text, parts[0])
		hour, minute, second = number(parts[1]), number(parts[2]), number(parts[3])
		if parts[4] != "" {
			hour %= 12
		}
		if parts[4] == "PM" {
			hour += 12
		}
		if parts[5] != "" || parts[6] != "" {
			zone = time.FixedZone("", number(parts[6]+"1")*(number(parts[7])*60+number(parts[8]))*60)
		}
	}
	year, month, day := c.date(column, text)
	t := time.Date(year, time.Month(month), day, hour, minute, second, 0, zone)
	if int(t.Month()) != month || t.Day() != day || t.Minute() != minute {
		return time.Time{}
	}
	return t
}

func (c *Cells) date(column, text string) (year, month, day int) {
	var numbers []string
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("/.,-", r) }) {
		if digits := strings.TrimRight(part, "STNDRH"); isDigits(digits) && len(digits) <= 4 { // as in 1st
			numbers = append(numbers, digits)
		} else if named := monthOf(part); named > 0 && month == 0 {
			month = named
		} else if !isWeekday(part) {
			return 0, 0, 0
		}
	}
	switch {
	case month > 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		return number(numbers[0]), month, number(numbers[1])
	case month > 0 && len(numbers) == 2:
		return yearOf(numbers[1]), month, number(numbers[0])
	case month > 0 || len(numbers) != 3:
		return 0, 0, 0
	case len(numbers[0]) == 4:
		return number(numbers[0]), number(numbers[1]), number(numbers[2])
	}

	day, month = number(numbers[0]), number(numbers[1])
	order := c.order(day, month, strings.Contains(text, "."))
	if order == monthFirst {
		day, month = month, day
	} else if order != dayFirst {
		c.Wrong(column, "could have the day or the month first, and no other date in the file settles which: write dates as 2027-03-31")
	}
	return yearOf(numbers[2]), month, day
}

// order says which of a date's first two numbers is the day. It is neither if the file does not show.
func (c *Cells) order(first, second int, dotted bool) habits {
	switch {
	case first == second:
		return dayFirst
	case first > 12:
		c.seen |= dayFirst
		return dayFirst
	case second > 12:
		c.seen |= monthFirst
		return monthFirst
	case dotted: // no locale writes 03.04.2027 for March
		return cmp.Or(c.survey()&(dayFirst|monthFirst), dayFirst)
	default:
		return c.survey() & (dayFirst | monthFirst)
	}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // what is left out is zero
	return n
}

func yearOf(digits string) int {
	if len(digits) == 2 {
		return 2000 + number(digits)
	}
	return number(digits)
}

func monthOf(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

func isWeekday(word string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}
