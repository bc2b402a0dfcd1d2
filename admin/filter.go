package admin

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// Filter selects records by Kind, Status, Reason, Attention (any reason), Merchant, Provider, Route,
// Caller, Type, Destination, Since and Until. A record must match every field that is set. In Route
// and Type, a * stands for any text.
type Filter = operator.Filter

// textFields returns a filter's fields of text, by the names that they have in a query and as flags.
func textFields(f *Filter) map[string]*string {
	return map[string]*string{
		"kind": (*string)(&f.Kind), "status": &f.Status, "reason": (*string)(&f.Reason), "merchant": &f.Merchant,
		"provider": &f.Provider, "route": &f.Route, "caller": &f.Caller, "type": &f.Type, "destination": &f.Destination,
	}
}

func timeFields(f *Filter) map[string]*time.Time {
	return map[string]*time.Time{"since": &f.Since, "until": &f.Until}
}

// ParseFilter reads a filter from a URL's query, and ignores other parameters. since and until are
// what [ParseTime] takes.
func ParseFilter(query url.Values, now time.Time) (f Filter, err error) {
	for name, field := range textFields(&f) {
		*field = query.Get(name)
	}
	for name, field := range timeFields(&f) {
		*field, err = ParseTime(query.Get(name), now)
		if err != nil {
			return Filter{}, refuse("%s %v", name, err)
		}
	}
	if text := query.Get("attention"); text != "" {
		f.Attention, err = strconv.ParseBool(text)
		if err != nil {
			return Filter{}, refuse("attention is true or false, not %q", text)
		}
	}
	return f, checkFilter(&f)
}

// FilterQuery returns the query that [ParseFilter] reads as f.
func FilterQuery(f Filter) url.Values {
	query := url.Values{}
	for name, field := range textFields(&f) {
		if *field != "" {
			query.Set(name, *field)
		}
	}
	for name, field := range timeFields(&f) {
		if !field.IsZero() {
			query.Set(name, field.UTC().Format(time.RFC3339Nano))
		}
	}
	if f.Attention {
		query.Set("attention", "true")
	}
	return query
}

// timeLayouts are tried in turn. One with no zone is read as UTC, in which idem prints every time.
var timeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly}

// ParseTime reads a time, such as "2026-05-01" or "2026-05-01T14:00:00Z", or an age such as "90m",
// "24h" or "7d". Empty text gives the zero time.
func ParseTime(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	t, ok := parseAge(text, now)
	for i := 0; !ok && i < len(timeLayouts); i++ {
		var err error
		t, err = time.Parse(timeLayouts[i], text)
		ok = err == nil
	}
	if !ok || t.Year() < 1970 || t.Year() >= 2200 {
		return time.Time{}, fmt.Errorf("must be a time from 1970 to 2199, such as 2026-05-01T14:00:00Z, or an age such as 24h or 7d, not %q", text)
	}
	return t.UTC(), nil
}

func parseAge(text string, now time.Time) (time.Time, bool) {
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		days, err := strconv.ParseUint(number, 10, 16)
		return now.Add(-time.Duration(days) * 24 * time.Hour), err == nil
	}
	age, err := time.ParseDuration(text)
	return now.Add(-age), err == nil && age >= 0
}

// checkFilter refuses a misspelt filter, whose empty list would look like good news.
func checkFilter(f *Filter) error {
	for name, field := range textFields(f) {
		if *field != "" && name != "caller" && !operator.IsIndexable(*field) {
			return refuse("%s is at most %d bytes of UTF-8 without NUL", name, store.MaxText)
		}
	}
	switch {
	case f.Kind != "" && !slices.Contains(Kinds(), f.Kind):
		return refuse("the kind is %s, not %q", oneOf(Kinds()), f.Kind)
	case f.Reason != "" && !slices.Contains(Reasons(), f.Reason):
		return refuse("the reason is %s, not %q", oneOf(Reasons()), f.Reason)
	case f.Status != "" && !slices.Contains(Statuses(f.Kind), f.Status):
		return refuse("the status is %s, not %q", oneOf(Statuses(f.Kind)), f.Status)
	case !f.Until.IsZero() && f.Until.Before(f.Since):
		return refuse("until is before since")
	case f.Reason == Delayed && f.Status != "" && f.Status != operator.StatusQueued:
		return refuse("a delayed event is queued, not %s", f.Status)
	}
	return nil
}

// Statuses lists those that a record of this kind can have, or of any kind if that is empty.
func Statuses(kind Kind) (statuses []string) {
	for _, k := range Kinds() {
		for _, status := range k.Statuses() {
			if (kind == "" || kind == k) && !slices.Contains(statuses, status) {
				statuses = append(statuses, status)
			}
		}
	}
	return statuses
}

// Labels names the fields of a filter that only some records have, and that this kind's do. An empty
// kind stands for any.
func (s *Service) Labels(kind Kind) []string {
	var labels operator.Labels
	for _, c := range s.collections {
		if kind == "" || kind == c.Kind {
			labels |= c.Labels
		}
	}
	return labels.Names()
}

// prepare checks a filter, and spells out the reason that belongs to no single record.
func prepare(f Filter) (Filter, error) {
	if err := checkFilter(&f); err != nil || f.Reason != Delayed {
		return f, err
	}
	f.Reason = ""
	f.Attention = false
	f.Status = operator.StatusQueued
	if latest := time.Now().Add(-operator.LongWait); f.Until.IsZero() || f.Until.After(latest) {
		f.Until = latest
	}
	return f, nil
}

func oneOf[T ~string](values []T) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func refuse(format string, args ...any) error { return operator.Refuse(fmt.Sprintf(format, args...)) }
