package idem

import (
	"context"
	"iter"
	"net/http"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

// Request is a guarded request or job, as an operator sees it.
type Request = claim.Summary

// Outcome is an operator's finding about an unknown request.
type Outcome = claim.Outcome

const (
	// Succeeded closes the request: it took effect, and never runs again.
	Succeeded = claim.AsSucceeded
	// Failed closes the request: it did not, and never runs again.
	Failed = claim.AsFailed
	// Released says that it had no effect, so a retry runs as if it were the first.
	Released = claim.AsReleased
)

// The errors of [Guard.Resolve].
var (
	ErrNotFound = claim.ErrNotFound
	ErrChanged  = claim.ErrChanged
	ErrSettled  = claim.ErrSettled
	ErrRunning  = claim.ErrRunning
)

// Resolution settles an unknown request.
type Resolution struct {
	As Outcome
	// By and Reason are required, and stay with the record.
	By, Reason string
	// Version, if set, must still be the request's.
	Version store.Version

	// Status, if set, gives retries this response with Header and Body. Otherwise
	// they get the stored response if it agrees with As, and 410 if not.
	Status int
	Header http.Header
	Body   []byte
}

// Unknown yields the requests whose outcome nobody saw, longest waiting first.
func (g *Guard) Unknown(ctx context.Context) iter.Seq2[Request, error] {
	return claim.ListUnknown(ctx, g.manager.Store)
}

// Find returns the request with this ID, or every request with this client key.
func (g *Guard) Find(ctx context.Context, idOrKey string) ([]Request, error) {
	return claim.Find(ctx, g.manager.Store, idOrKey)
}

// Resolve settles the unknown request with this ID. A holder that is still alive
// can no longer store a response.
func (g *Guard) Resolve(ctx context.Context, id string, r Resolution) (Request, error) {
	resolution := claim.Resolution{As: r.As, By: r.By, Reason: r.Reason, Version: r.Version}
	if r.Status != 0 || len(r.Header) > 0 || len(r.Body) > 0 {
		resolution.Response = &claim.Response{Status: r.Status, Header: g.appendHeader(nil, r.Header, nil), Body: r.Body}
	}
	return claim.Resolve(ctx, g.manager.Store, id, resolution)
}

// Store returns the store that the guard was given, for idem's own operator tools.
func (g *Guard) Store() store.Store { return g.manager.Store }
