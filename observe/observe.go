// Package observe is the one hook through which idem reports what it does, so that its core imports
// no telemetry library.
package observe

import "context"

// Area is a kind of operation.
type Area string

// The areas. Each one's names and outcomes are few and fixed, so they can be labels.
const (
	// Request is a guarded request or a job.
	Request Area = "request"
	// Payment and Refund are calls of package payment.
	Payment Area = "payment"
	Refund  Area = "refund"
	// Webhook is a delivery to the inbox, and Event is one try of a handler.
	Webhook Area = "webhook"
	Event   Area = "event"
	// Provider and Store are calls that idem makes.
	Provider Area = "provider"
	Store    Area = "store"
)

// Observer is told of each operation. It must be quick, and safe for concurrent use.
type Observer interface {
	// Begin returns the context for the operation to run in, and a function that is called once, with
	// its outcome. Neither a name nor an outcome ever holds a client's text.
	Begin(ctx context.Context, area Area, name string) (context.Context, func(outcome string))
}
