package idem

import (
	"errors"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/observe"
)

// observation gathers what became of a request or a job, for [Config.Observer].
type observation struct {
	// held is nil unless it ran.
	held *claim.Claim
	// passed is the outcome of a request that observe mode passed on with no claim.
	passed string
	// err is nil unless the guard had a problem, or a job an error.
	err error
	// returned is false after a panic.
	returned bool
}

func (s *observation) outcome() string {
	if s.held != nil {
		return s.held.Outcome()
	}
	if s.passed != "" {
		return s.passed
	}
	problem, isProblem := errors.AsType[*Problem](s.err)
	switch {
	case s.returned && s.err == nil:
		return observe.Replayed
	case s.returned && !isProblem:
		return observe.Refused
	case !s.returned:
		return observe.Error
	}
	switch problem.Type {
	case ErrInProgress:
		return observe.Conflict
	case ErrMismatch:
		return observe.Mismatch
	case ErrUnknown, ErrWindowPassed:
		return observe.Unknown
	case ErrOverloaded, ErrOverQuota, ErrShuttingDown:
		return observe.Shed
	default:
		if problem.Status >= 500 {
			return observe.Error
		}
		return observe.Refused
	}
}
