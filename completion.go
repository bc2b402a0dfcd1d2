package idem

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/idem/idem/internal/claim"
)

// refusals are given before a request has any effect.
var refusals = []int{
	http.StatusUnauthorized, http.StatusForbidden, http.StatusRequestTimeout,
	http.StatusTooEarly, http.StatusTooManyRequests,
}

// answer is what a handler said, as far as it decides what is stored.
type answer struct {
	status int
	// release and keep are "Idem-Release: true" and "Idem-Release: false".
	release, keep bool
	// derived says that the handler got a downstream key.
	derived bool
}

// completion decides what becomes of a request whose handler answered.
func (r *route) completion(a answer) claim.Completion {
	refused := a.status >= 400 && (slices.Contains(refusals, a.status) || slices.Contains(r.ReleaseOn, a.status))
	switch {
	// The guard cannot see whether an upstream derived a key, so it assumes so.
	case a.release, r.Resumable && (refused || a.status == http.StatusConflict || a.status >= 500):
		return claim.Completion{Phase: claim.Released}
	case refused && !a.derived && !a.keep:
		return claim.Completion{Phase: claim.Vacant}
	default:
		return answered(claim.Answered, a.status)
	}
}

// answered is the completion of a request that will not run again.
func answered(phase claim.Phase, status int) claim.Completion {
	completion := claim.Completion{Phase: phase, Response: claim.Response{Status: status}}
	if status >= 500 {
		completion.Doubt = fmt.Sprintf("the handler answered %d", status)
	}
	return completion
}

func unknown(unknownReason string) claim.Completion {
	return claim.Completion{Phase: claim.Unknown, Doubt: unknownReason}
}

const (
	reasonPanic    = "the handler panicked"
	reasonTimeout  = "the handler ran past its timeout"
	reasonCutShort = "the response was cut short"
)

// afterUnknown tells a client what to do about a run with no outcome.
func (r *route) afterUnknown() string {
	if r.Resumable {
		return "It may have had an effect. Retry with the same key to finish it."
	}
	return "It may have had an effect. " + askAnOperator
}
