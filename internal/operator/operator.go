// Package operator has what every kind of record shares when an operator reads it or acts on it.
// Each service describes its records as a [Collection], and package admin works on those. The public
// packages give these types names of their own.
package operator

import (
	"errors"
	"net/http"

	"github.com/idem/idem/store"
)

// An error of an operator's action that is none of these is the store's or a provider's.
var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = errors.New("no such record")
	// ErrChanged means that the record is no longer at the version that the operator saw.
	ErrChanged = errors.New("the record has changed since it was shown")
	// ErrRefused means that the action is not complete, or does not fit the record.
	ErrRefused = errors.New("that cannot be done")
)

// RefusalError is an [ErrRefused] that says why.
type RefusalError struct{ Why string }

func (r *RefusalError) Error() string { return ErrRefused.Error() + ": " + r.Why }
func (r *RefusalError) Unwrap() error { return ErrRefused }

// Refuse returns a [RefusalError].
func Refuse(why string) error { return &RefusalError{why} }

// Finding is what an operator has found out about a record.
type Finding string

// The findings.
const (
	// Succeeded says that it took effect.
	Succeeded Finding = "succeeded"
	// Failed says that it had no effect, and never will.
	Failed Finding = "failed"
	// Released says that a request had no effect, so that a retry may run.
	Released Finding = "released"
	// Accepted says that a problem has been dealt with, or that a quarantined webhook is genuine.
	Accepted Finding = "accepted"
	// Discarded gives an event up.
	Discarded Finding = "discarded"
)

// A history has these words for the actions that are no finding.
const (
	Retried   = "retried"
	Forgotten = "forgotten"
)

// Resolution is an operator's finding, with who made it and why.
type Resolution struct {
	As Finding
	// By and Reason are required, and stay with the record.
	By, Reason string
	// Version, if set, must still be the record's.
	Version store.Version

	// ProviderID is for a payment or a refund that succeeded, if idem never learnt it.
	ProviderID string

	// Status, if set, gives a request's retries this response with Header and Body. Otherwise they
	// get the stored response if it agrees with As, and 410 if not.
	Status int
	Header http.Header
	Body   []byte
}

// HasResponse reports whether the resolution gives any part of a response.
func (r *Resolution) HasResponse() bool { return r.Status != 0 || len(r.Header) > 0 || len(r.Body) > 0 }
