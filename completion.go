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
	response claim.Response
	// release and keep are "Idem-Release: true" and "Idem-Release: false".
	release, keep bool
	// guardedTwice says that an inner guard refused to run the handler.
	guardedTwice bool
}

// completion decides what becomes of a request whose handler answered.
func (r *route) completion(a *answer, held *claim.Claim) claim.Completion {
	status := a.response.EffectiveStatus()
	// The route's own list, an inner guard and a failed login all come before any effect.
	early := slices.Contains(r.ReleaseOn, status) || a.guardedTwice || status == http.StatusUnauthorized
	refused := early || slices.Contains(refusals, status)
	if a.release || r.Resumable && (refused || status == http.StatusConflict || status >= 500) {
		return claim.Completion{Phase: claim.Released}
	}
	if !refused || a.keep {
		return answered(claim.Answered, a.response)
	}
	hasEffects, err := held.HasEffects()
	switch {
	case err != nil:
		// The store cannot tell, so a retry runs, and is held to whatever this run did.
		return claim.Completion{Phase: claim.Released}
	case hasEffects:
		return answered(claim.Answered, a.response)
	}
	return claim.Completion{Phase: claim.Vacant, Unverified: held.Proxied && !early}
}

// answered is the completion of a request that will not run again.
func answered(phase claim.Phase, response claim.Response) claim.Completion {
	completion := claim.Completion{Phase: phase, Response: response}
	if response.RPCStatus >= 500 {
		completion.UnknownReason = fmt.Sprintf("the handler answered an RPC error that stands for %d", response.RPCStatus)
	} else if response.Status >= 500 {
		completion.UnknownReason = fmt.Sprintf("the handler answered %d", response.Status)
	}
	return completion
}

func unknown(reason string) claim.Completion {
	return claim.Completion{Phase: claim.Unknown, UnknownReason: reason}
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
