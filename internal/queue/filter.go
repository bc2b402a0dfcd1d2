package queue

import (
	"slices"
	"strings"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operator"
)

// optInPrefix starts the types that a destination gets only if it asks for them by name.
const optInPrefix = "attention."

// Filter says which events a destination gets. Its fields are as in [event.Destination].
type Filter struct {
	Types  []string     `json:"types,omitempty"`
	From   string       `json:"from,omitempty"`
	Format event.Format `json:"format,omitzero"`
}

// FilterOf returns a destination's filter.
func FilterOf(d *event.Destination) Filter {
	return Filter{Types: slices.Clone(d.Types), From: d.From, Format: d.Format}
}

// Audience is the formats of the destinations that may get an event.
type Audience uint8

// The audiences.
const (
	StandardOnly Audience = iota
	ProviderOnly
	AnyFormat
)

func (a Audience) includes(format event.Format) bool {
	return a == AnyFormat || (a == ProviderOnly) == (format == event.Provider)
}

// Selects reports whether a destination with this filter gets an event.
func (f Filter) Selects(e *event.Event, audience Audience) bool {
	if !audience.includes(f.Format) || f.From != "" && f.From != e.Account {
		return false
	}
	optIn := strings.HasPrefix(e.Type, optInPrefix)
	if len(f.Types) == 0 {
		return !optIn
	}
	return slices.ContainsFunc(f.Types, func(pattern string) bool {
		return (!optIn || strings.HasPrefix(pattern, optInPrefix)) && operator.Matches(pattern, e.Type)
	})
}

// canTakeOver reports whether a destination with this filter can be given any event that other selects.
func (f Filter) canTakeOver(other Filter) bool {
	return f.Format == event.Standard || other.Format == event.Provider && other.From == f.From
}
