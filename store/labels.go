package store

import (
	"fmt"
	"slices"
	"strings"
)

const reasonSeparator = ","

// Labels are the values that [Store.List] can find a record by. An empty one is
// not set.
type Labels struct {
	// Group is the part of a queue in which a record with a due time waits.
	Group string
	// State says why the record needs an operator's attention. [StateOf] makes it.
	State string
	// Reference is the name that idem gave the provider for the record.
	Reference string
	// ProviderID is the provider's own name for the record.
	ProviderID string

	// Status is how far the record's work has come.
	Status string
	// Merchant is the owner of an order.
	Merchant string
	// Provider is the name of a provider account.
	Provider string
	// Route is a request's method and its pattern or path.
	Route string
	// Caller is who sent a request.
	Caller string
	// Type is an event's type.
	Type string
}

// StateOf returns the State of a record that needs attention for these reasons. A
// reason has no comma, and an empty one does not count.
func StateOf[R ~string](reasons ...R) string {
	var names []string
	for _, reason := range reasons {
		if reason != "" {
			names = append(names, string(reason))
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), reasonSeparator)
}

// Reasons returns the reasons in the State.
func (l *Labels) Reasons() []string {
	if l.State == "" {
		return nil
	}
	return strings.Split(l.State, reasonSeparator)
}

func (l *Labels) values() [10]string {
	return [...]string{l.Group, l.State, l.Reference, l.ProviderID, l.Status, l.Merchant, l.Provider, l.Route, l.Caller, l.Type}
}

func (l *Labels) validate() error {
	for _, value := range l.values() {
		if !indexable(value) {
			return fmt.Errorf("%w: a label is at most %d bytes of UTF-8 without NUL", ErrInvalid, MaxText)
		}
	}
	return nil
}
