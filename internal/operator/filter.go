package operator

import (
	"slices"
	"strings"
	"time"
)

// Filter selects records. A record must match every field that is set, so a field that its kind
// lacks leaves it out.
type Filter struct {
	Kind   Kind   `json:"kind,omitempty"`
	Status string `json:"status,omitempty"`
	// Reason keeps the records that need attention for this reason, and Attention those that do for any.
	Reason    Reason `json:"reason,omitempty"`
	Attention bool   `json:"attention,omitzero"`

	Merchant string `json:"merchant,omitempty"`
	// Provider is the name of an account.
	Provider string `json:"provider,omitempty"`
	// In Route and Type, a * stands for any text, and \* for a star.
	Route       string `json:"route,omitempty"`
	Caller      string `json:"caller,omitempty"`
	Type        string `json:"type,omitempty"`
	Destination string `json:"destination,omitempty"`

	// Since and Until keep the records that began at or after Since, and before Until.
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// Labels is a set of the fields of a [Filter] that only some kinds of record have.
type Labels uint8

// The labels.
const (
	ByMerchant Labels = 1 << iota
	ByProvider
	ByRoute
	ByCaller
	ByType
	ByDestination
)

// Names returns the labels in the set, as a filter's query names them.
func (set Labels) Names() (names []string) {
	for i, name := range []string{"merchant", "provider", "route", "caller", "type", "destination"} {
		if set&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// labels returns those that the filter sets.
func (f *Filter) labels() (set Labels) {
	for i, value := range []string{f.Merchant, f.Provider, f.Route, f.Caller, f.Type, f.Destination} {
		if value != "" {
			set |= 1 << i
		}
	}
	return set
}

// matches checks what a record's labels may not tell. Of a record that cannot be read, they are all
// that is known.
func (f *Filter) matches(item *Item) bool {
	if item.Reason == Unreadable {
		return true
	}
	return (f.Status == "" || f.Status == item.Status) &&
		(f.Reason == "" || slices.Contains(item.Reasons, f.Reason)) && (!f.Attention || item.Reason != "") &&
		(f.Destination == "" || f.Destination == item.Destination) &&
		parsePattern(f.Route).matches(item.Route) && parsePattern(f.Type).matches(item.Type)
}

// Matches reports whether text matches a pattern that is written like a [Filter.Type].
func Matches(pattern, text string) bool { return parsePattern(pattern).matches(text) }

// pattern is the texts that lie between its wildcards. An empty one matches everything.
type pattern []string

func parsePattern(text string) pattern {
	if text == "" {
		return nil
	}
	var parts pattern
	escaped := false
	for part := range strings.SplitSeq(text, "*") {
		if escaped {
			last := len(parts) - 1
			parts[last] = strings.TrimSuffix(parts[last], `\`) + "*" + part
		} else {
			parts = append(parts, part)
		}
		escaped = strings.HasSuffix(part, `\`)
	}
	return parts
}

// escapePattern returns the pattern that matches only text.
func escapePattern(text string) string { return strings.ReplaceAll(text, "*", `\*`) }

func (p pattern) hasWildcard() bool { return len(p) > 1 }

// literal returns the only text that matches, or "" if there are others.
func (p pattern) literal() string {
	if len(p) != 1 {
		return ""
	}
	return p[0]
}

func (p pattern) matches(text string) bool {
	if !p.hasWildcard() {
		return len(p) == 0 || p[0] == text
	}
	rest, found := strings.CutPrefix(text, p[0])
	for i := 1; found && i < len(p)-1; i++ {
		_, rest, found = strings.Cut(rest, p[i])
	}
	return found && strings.HasSuffix(rest, p[len(p)-1])
}
