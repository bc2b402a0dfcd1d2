// Package observe is the one hook through which idem reports what it does, so that its core imports
// no telemetry library. Packages idemprom and idemotel turn it into metrics and traces.
package observe

import (
	"context"
	"slices"
)

// Area is a kind of operation.
type Area string

// The areas. Each one's names and outcomes are few and fixed, so they can be labels.
const (
	// Request is a guarded request or a job, named "http" or "job".
	Request Area = "request"
	// Payment is a call of package payment, named "pay", "continue", "capture" or "cancel".
	Payment Area = "payment"
	// Refund is its call named "refund".
	Refund Area = "refund"
	// Payout is its call named "payout".
	Payout Area = "payout"
	// Webhook is a delivery to the inbox, under its account's name.
	Webhook Area = "webhook"
	// Event is one try at an event: "route" decides what a webhook does, "inbox" is the inbox's
	// handler, and "payment" is package payment's.
	Event Area = "event"
	// Provider is a write to a provider with its retries, and Lookup a question, under its name.
	Provider Area = "provider"
	Lookup   Area = "lookup"
	// Store is a call to the store, named "get", "put", "list", "commit", "schedule" or "lease".
	Store Area = "store"
)

// Observer is told of each operation. It must be quick, and safe for concurrent use.
type Observer interface {
	// Begin returns the context for the operation to run in, and a function that is called once, with
	// its outcome. Neither a name nor an outcome ever holds a client's text.
	Begin(ctx context.Context, area Area, name string) (context.Context, func(outcome string))
}

// Begin is [Observer.Begin] for an observer that may be nil.
func Begin(ctx context.Context, o Observer, area Area, name string) (context.Context, func(outcome string)) {
	if o == nil {
		return ctx, func(string) {}
	}
	return o.Begin(ctx, area, name)
}

// Join returns an observer that tells each of these in turn. It skips nil, and returns nil if
// none is left.
func Join(observers ...Observer) (all Observer) {
	for _, o := range slices.Backward(observers) {
		if all == nil {
			all = o
		} else if o != nil {
			all = pair{o, all}
		}
	}
	return all
}

type pair struct{ outer, inner Observer }

func (p pair) Begin(ctx context.Context, area Area, name string) (context.Context, func(string)) {
	ctx, endOuter := p.outer.Begin(ctx, area, name)
	ctx, endInner := p.inner.Begin(ctx, area, name)
	return ctx, func(outcome string) {
		endInner(outcome)
		endOuter(outcome)
	}
}
