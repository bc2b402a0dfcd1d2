package idem

import (
	"context"
	"iter"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/operator"
)

// Request is a guarded request or job, as an operator sees it.
type Request = claim.Summary

// Effect is something that a request did outside its own record. Its Kind is "key" for a derived
// key or reference, "origin" if [Origin] was called, "call" for a write through a provider.Transport,
// "order" for an order or a refund, and "job" for a [Do] that had effects.
type Effect = effect.Effect

// Outcome is an operator's finding about an unknown request.
type Outcome = operator.Finding

const (
	// Succeeded closes the request: it took effect, and never runs again.
	Succeeded = operator.Succeeded
	// Failed closes the request: it did not, and never runs again.
	Failed = operator.Failed
	// Released says that it had no effect, so a retry runs as if it were the first.
	Released = operator.Released
)

// The errors of [Guard.Resolve]. Any other error is the store's.
var (
	// ErrNotFound means that no request has the ID.
	ErrNotFound = operator.ErrNotFound
	// ErrChanged means that the request is no longer at the resolution's Version.
	ErrChanged = operator.ErrChanged
	// ErrRefused means that the resolution is not complete, or does not fit the request.
	ErrRefused = operator.ErrRefused
	// ErrSettled is the [ErrRefused] of a request whose outcome is known.
	ErrSettled = claim.ErrSettled
	// ErrRunning is the [ErrRefused] of a request whose lease still holds.
	ErrRunning = claim.ErrRunning
)

// Resolution is an operator's finding, with who made it and why. By and Reason are required. With
// Status, retries get that response, with Header and Body.
type Resolution = operator.Resolution

// Unknown yields the requests whose outcome nobody saw, longest waiting first.
func (g *Guard) Unknown(ctx context.Context) iter.Seq2[Request, error] {
	return claim.ListUnknown(ctx, g.manager.Store)
}

// Find returns the request with this ID, or every request with this client key.
func (g *Guard) Find(ctx context.Context, idOrKey string) ([]Request, error) {
	return claim.Find(ctx, g.manager.Store, idOrKey)
}

// Resolve applies a finding to the unknown request with this ID. A holder that is still alive
// can no longer store a response.
//
// After [Succeeded] or [Failed], a retry gets the resolution's response. Without one it gets the
// stored response if that agrees with the finding, or else [ErrGone]. Those two findings can be
// corrected by another call, and [Released] cannot.
func (g *Guard) Resolve(ctx context.Context, id string, r Resolution) (Request, error) {
	return claim.Resolve(ctx, g.manager.Store, id, &r, g.appendHeader(nil, r.Header, nil))
}
