// Package event is what idem tells an application: a change to one of its own
// payments or refunds, or a provider's webhook.
package event

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// Event is one change. Its JSON is the body of a delivery over HTTP.
type Event struct {
	// ID is the same on every try. Over HTTP it is the webhook-id header.
	ID string `json:"-"`
	// Type is idem's own, such as "payment.succeeded", or a provider's after its kind,
	// such as "stripe.payment_intent.succeeded".
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// Account is the name that you gave the provider's account.
	Account string `json:"account"`
	// State is that of the event's resource as of this delivery, if it has one.
	State string `json:"state"`
	// Stale says that, as of this delivery, the resource has left the state that the event reports.
	Stale bool `json:"stale"`
	// Data is idem's record, or the provider's whole event, byte for byte.
	Data json.RawMessage `json:"data"`
	// Webhook is set only for a [Destination] whose format is [Provider].
	Webhook *Webhook `json:"-"`
}

// A Handler acts on an event. After an error or a panic it is called again, with
// pauses that grow over three days, and then the event waits for an operator.
//
// Its context gives downstream keys of the event's own and, on PostgreSQL, a
// transaction that commits with the event's completion. The events of one resource
// come in turn. A try has five minutes, and must repeat the provider calls and payments
// of earlier tries with the same parameters.
type Handler func(ctx context.Context, e Event) error

// ErrUnavailable is for a [Handler] to wrap. It says that no other event would fare better
// now, as when its receiver is down. If that goes on, deliveries slow down, and a few
// events are tried every 30 seconds. When one succeeds, all that failed are due at once.
var ErrUnavailable = errors.New("the receiver is unavailable")
