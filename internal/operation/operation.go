// Package operation is one durable write to a provider: a charge, a continue, a capture, a cancel,
// a refund or a payout. It is stored before it is sent, so that any instance can send it again, look it
// up, or take an operator's verdict on it.
//
// An [Operation] is plain data, and its methods do no I/O. An [Account] makes the calls.
package operation

import (
	"encoding/json"
	"time"

	"github.com/idem/idem/provider"
)

// Phase is how far an operation has come.
type Phase string

// The phases.
const (
	// Queued means that no try has run at the provider.
	Queued Phase = "queued"
	// Open means that a try may have run, and that there is no verdict.
	Open Phase = "open"
	// Accepted means that the provider has it, and will tell the outcome later.
	Accepted Phase = "accepted"
	// Closed means that it will not be sent again.
	Closed Phase = "closed"
)

// Operation is a write to a provider, as it is stored.
type Operation struct {
	Kind provider.OperationKind `json:"kind"`
	// Name is a capture's ID, or a continue's number.
	Name  string `json:"name,omitempty"`
	Phase Phase  `json:"phase"`

	// Origin is what its key and its Reference derive from.
	Origin    string `json:"origin"`
	Reference string `json:"reference"`
	// Request is sent again only to the Account that it was prepared for.
	Account string           `json:"account,omitempty"`
	Request provider.Request `json:"request,omitzero"`
	// Extra is a refund's options or a continue's details, and Digest is a hash of those details.
	Extra  json.RawMessage `json:"extra,omitempty"`
	Digest string          `json:"digest,omitempty"`
	// Rejected says that it was closed without an effect.
	Rejected bool `json:"rejected,omitzero"`

	// Tries counts every try, and NotRun those that certainly did not run.
	Tries  int `json:"tries,omitzero"`
	NotRun int `json:"not_run,omitzero"`
	// First is when the first try that may have run began.
	First time.Time `json:"first,omitzero"`
	// Deadline is when the last try can no longer reach the provider. A verdict on that try clears it.
	Deadline time.Time `json:"deadline,omitzero"`
	// Busy says that an instance is waiting for the reply, unless the deadline has passed.
	Busy bool `json:"busy,omitzero"`
	// Sender is a random number by which that instance recognises its own try.
	Sender int64 `json:"sender,omitzero"`

	// TurnedAway is when the provider first turned it away, and NotBefore is when to try again.
	TurnedAway time.Time `json:"turned_away,omitzero"`
	NotBefore  time.Time `json:"not_before,omitzero"`
}

// KeyName returns the operation's name in its derived key.
func (o *Operation) KeyName() string {
	if o.Kind == provider.Continue {
		return "continue-" + o.Name
	}
	return string(o.Kind)
}

// Begin starts a try. Whoever commits that change must then send it.
func (o *Operation) Begin(now time.Time, timeout time.Duration) {
	// A key's window opens with the first try that may have reached the provider.
	if o.First.IsZero() || o.NotRun > 0 && o.NotRun == o.Tries {
		o.First = now
	}
	o.Phase = Open
	o.Tries++
	o.Busy = true
	o.Deadline = now.Add(timeout)
}

// InFlight reports whether an instance is still waiting for a reply.
func (o *Operation) InFlight(now time.Time) bool { return o.Busy && o.MayLand(now) }

// MayLand reports whether the last try can still reach the provider.
func (o *Operation) MayLand(now time.Time) bool { return o.Deadline.After(now) }

// MayHaveRun reports whether any try so far may have run at the provider.
func (o *Operation) MayHaveRun() bool { return o.Tries > o.NotRun }

// IsResend reports whether a try before the last one may have run.
func (o *Operation) IsResend() bool { return o.Tries-o.NotRun > 1 }

// AwaitsFirstReply reports whether the only try that may have run is still in flight.
func (o *Operation) AwaitsFirstReply(now time.Time) bool { return !o.IsResend() && o.InFlight(now) }

// Reject closes an operation that had no effect, on the provider's word or an operator's. A try in
// flight keeps its deadline.
func (o *Operation) Reject() {
	o.Phase = Closed
	o.Rejected = true
}

// Compact drops a request that will not be sent again.
func (o *Operation) Compact() {
	if o.Phase == Closed || o.Phase == Accepted {
		o.Request = provider.Request{}
		o.Account = ""
		o.Extra = nil
	}
}
