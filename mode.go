package idem

import (
	"context"
	"net/http"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/observe"
)

// Mode says whether the guard acts on what it finds. The zero value leaves the choice to the default.
type Mode uint8

const (
	// Enforce replays repeats and refuses what may not run. It is the default.
	Enforce Mode = iota + 1
	// Observe runs every request, even while the store is down. The guard stores first responses,
	// and counts and lists the requests that it would have replayed or refused. To read that list,
	// give package admin a filter for the kind Observed.
	//
	// Each run with a caller and a key can derive keys and use the store's transaction. If that
	// transaction fails to commit, the client still gets the guard's error, because the handler's
	// response would be false. A later success replaces a stored error or an unknown outcome.
	Observe
)

// enforcement describes a problem, or with nil a replay, that observe mode does not send.
func enforcement(problem *Problem) claim.Enforcement {
	if problem == nil {
		return claim.Enforcement{Outcome: observe.WouldReplay}
	}
	would := claim.Enforcement{Outcome: observe.WouldRefuse, Problem: string(problem.Type)}
	switch {
	case problem.Type == ErrInProgress:
		would.Outcome = observe.WouldConflict
	case problem.Type == ErrMismatch:
		would.Outcome = observe.WouldMismatch
	case problem.Status >= http.StatusInternalServerError:
		would.Outcome = observe.Error
	}
	return would
}

// runAnyway returns a claim for a request that has a key and a caller, and would not have run.
func (g *Guard) runAnyway(ctx context.Context, in *incoming, request *claim.Request, found *claim.Repeat, problem *Problem) *claim.Claim {
	if in.buffers == nil {
		in.buffers = bufferPool.Get().(*buffers)
		in.share.Overdraw(requestOverhead) // Shutdown waits for this run too.
	}
	setReadDeadline(in.client, in.http, 0)
	return g.manager.RunAnyway(ctx, request, found, enforcement(problem))
}

// passUnidentified runs a request that would have been refused for its key or its caller.
func (g *Guard) passUnidentified(in *incoming, request *claim.Request, problem *Problem, observed *observation) {
	would := enforcement(problem)
	observed.passed = would.Outcome
	if !g.stopping.Load() {
		g.manager.ListUnidentified(request, would)
	}
	in.passOn()
}
