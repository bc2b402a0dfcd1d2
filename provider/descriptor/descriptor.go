// Package descriptor describes a kind of provider in one place: its key limits, its settings, its
// constructors and its report. The idem binary knows nothing else about a provider, and a program
// can use a descriptor in the same way to connect accounts from settings of its own.
package descriptor

import (
	"net/http"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// Provider is one kind of provider.
type Provider struct {
	// Kind is its name in settings, derived keys and event types, such as "stripe".
	Kind string
	// Limits say what it does with idempotency keys.
	Limits downstream.Limits
	// Settings are those that an account takes.
	Settings []Setting
	// NewAdapter is nil for a sender that only has webhooks. A wrong setting is a [*provider.InputError].
	NewAdapter  func(Account) (provider.Adapter, error)
	NewReceiver func(Account) (provider.Receiver, error)
	// NewProxy is nil for a sender that only has webhooks. It needs no credentials.
	NewProxy func(Account) (Proxy, error)
	// Reports are the layouts of its own settlement reports. [report.Plain] serves as well.
	Reports []report.Layout
}

// Setting is one setting of an account.
type Setting struct {
	// Name is as in the configuration file, such as "api_key".
	Name string
	Type Type
	Role Role
	// Keys are those that a [Table] may have.
	Keys []string
}

// Type is the form of a setting's value.
type Type uint8

const (
	// Text is one string.
	Text Type = iota
	// List is any number of strings.
	List
	// File is the contents of a file, which the configuration names by its path.
	File
	// Flag is "true" or "false".
	Flag
	// Number is a whole number, in decimal.
	Number
	// Table has a string for each of some keys. Its values are named like "signature.header".
	Table
)

// Role says what giving a setting asks for.
type Role uint8

const (
	// Detail asks for nothing by itself.
	Detail Role = iota
	// Credential asks for an adapter.
	Credential
	// WebhookSecret asks for a receiver.
	WebhookSecret
)

// Account is what the constructors are given.
type Account struct {
	// Values are by the names of the settings. Only a [List] has more than one.
	Values map[string][]string
	// Base sends the requests. The default is [provider.DefaultBase].
	Base http.RoundTripper
}

// Value returns a [Text], a [File] or a [Number], or "" if it is not set.
func (a Account) Value(name string) string {
	if values := a.Values[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}

// IsOn returns a [Flag], which is off unless it is set.
func (a Account) IsOn(name string) bool { return a.Value(name) == "true" }

// PublishedLimits returns the limits of one of the five providers that package downstream knows by
// itself, so that a program can derive their keys without importing an adapter.
func PublishedLimits(kind string) downstream.Limits {
	standard, _ := downstream.New(downstream.Config{}) // The zero Config is valid.
	limits, _ := standard.Limits(kind)
	return limits
}
