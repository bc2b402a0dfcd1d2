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

// ending decides what becomes of a request whose handler answered.
func (r *route) ending(a answer) claim.Ending {
	refused := a.status >= 400 && (slices.Contains(refusals, a.status) || slices.Contains(r.ReleaseOn, a.status))
	switch {
	// The guard cannot see whether an upstream derived a key, so it assumes so.
	case a.release, r.Resumable && (refused || a.status == http.StatusConflict || a.status >= 500):
		return claim.Ending{Phase: claim.Released}
	case refused && !a.derived && !a.keep:
		return claim.Ending{Phase: claim.Vacant}
	default:
		return answered(claim.Answered, a.status)
	}
}

// answered is the ending of a request that will not run again.
func answered(phase claim.Phase, status int) claim.Ending {
	ending := claim.Ending{Phase: phase, Response: claim.Response{Status: status}}
	if status >= 500 {
		ending.Doubt = fmt.Sprintf("the handler answered %d", status)
	}
	return ending
}

func unknown(doubt string) claim.Ending { return claim.Ending{Phase: claim.Unknown, Doubt: doubt} }

const (
	doubtPanic    = "the handler panicked"
	doubtTimeout  = "the handler ran past its timeout"
	doubtCutShort = "the response was cut short"
)

// afterUnknown tells a client what to do about a run with no outcome.
func (r *route) afterUnknown() string {
	if r.Resumable {
		return "It may have had an effect. Retry with the same key to finish it."
	}
	return "It may have had an effect. " + askAnOperator
}
