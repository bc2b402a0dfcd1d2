package event

import "net/http"

// DefaultDestination is the name of the destination that a Config's Handler is.
const DefaultDestination = "default"

// Destination is one receiver of events. Each has its own order, retries and dead letters, so a slow
// one holds up no other. The store remembers it, and its events wait for an instance that has it.
//
// An event has the same ID at every destination, but each handler derives downstream keys of its own.
// If instances give one name different filters, the last to start or to set its destinations wins.
type Destination struct {
	// Name has up to 64 letters, digits, _, - and dots, and starts with none of the last two.
	Name string
	// Was, if set, is its former name. It takes over that destination's events.
	Was string
	// Types are the types of event that it gets, in which a * stands for any text. The default is all
	// but [AttentionOpened], which only a pattern that starts with "attention." selects.
	Types []string
	// From, if set, is the one account whose events it gets.
	From   string
	Format Format
	// Handler gets the events. [Deliver] and [Forward] return handlers that send them over HTTP.
	Handler Handler
}

// Format says in what form a destination takes events.
type Format uint8

const (
	// Standard is for idem's own events, and for the webhooks that are not about idem's payments.
	Standard Format = iota
	// Provider is for all the webhooks of the account From, each with its [Event.Webhook], and for none
	// of idem's own events.
	Provider
)

// String returns the format's name in the configuration file.
func (f Format) String() string {
	if f == Provider {
		return "provider"
	}
	return "standard"
}

// Webhook is a request as a provider sends it, with a signature that is valid now.
type Webhook struct {
	Header http.Header
	Body   []byte
}
