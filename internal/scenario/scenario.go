// Package scenario has the retries and faults that make an API move money twice, and judges what
// an API does about them. Package idemtest runs them on a Go handler, and "idem check" over HTTP.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"
)

// Subject is the API under test.
type Subject struct {
	// Send sends one request, and hangs up when ctx ends. It must be safe for concurrent use.
	Send func(ctx context.Context, r Request) (Response, error)
	// Simulator is the provider that the API calls. Without one, only responses are judged,
	// and Skip must name [ProviderKeys] and [LostReply].
	Simulator *Simulator
	// Settle, if set, waits for the work that the API does after its response.
	Settle func(ctx context.Context) error
	// LostReplies is how many of the provider's replies in a row [LostReply] loses.
	LostReplies int
	// Patience is how long a retry may be told to try again.
	Patience time.Duration
	// Skip names the scenarios that cannot run on this API, with the reason for each.
	Skip map[*Scenario]string
}

// Scenario is one thing that can happen to a request.
type Scenario struct {
	Name string
	// Essential says that if this one fails, later ones could only fail for the same reason.
	Essential bool
	// Run returns nil, a [*FailedError] or a [SkippedError]. Any other error ends the whole check.
	Run func(ctx context.Context, s *Session) error
}

// Standard returns the scenarios that any API can be taken through, with more of the caller's own.
func Standard(more ...*Scenario) []*Scenario {
	all := []*Scenario{FirstRequest, TwoOperations, Repeat, Burst, ChangedBody, HangUp, TwoCallers, ProviderKeys}
	// A lost reply can leave work in the background, whose calls would be blamed on the next scenario.
	return append(append(all, more...), LostReply)
}

// SkippedError is the reason why a scenario has no verdict.
type SkippedError string

func (s SkippedError) Error() string { return string(s) }

// Result is how one scenario ended. It has passed if it has neither a failure nor a reason to skip.
type Result struct {
	Name    string
	Failure *FailedError
	Skipped SkippedError
}

// Run yields the result of each scenario in turn. The first must be [FirstRequest].
func Run(ctx context.Context, subject Subject, scenarios []*Scenario) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		session := &Session{Subject: subject}
		var blocked SkippedError
		for _, scenario := range scenarios {
			result := Result{Name: scenario.Name, Skipped: blocked}
			if blocked == "" {
				result = session.run(ctx, scenario)
			}
			if result.Failure != nil && (scenario.Essential || result.Failure.Cause == NoResponse) {
				blocked = SkippedError(fmt.Sprintf("%q has to pass first", scenario.Name))
			}
			if ctx.Err() != nil || !yield(result) {
				return
			}
		}
	}
}

func (s *Session) run(ctx context.Context, scenario *Scenario) Result {
	result := Result{Name: scenario.Name, Skipped: SkippedError(s.Skip[scenario])}
	if result.Skipped != "" {
		return result
	}
	err := scenario.Run(ctx, s)
	if err != nil && !errors.As(err, &result.Failure) && !errors.As(err, &result.Skipped) {
		result.Failure = Fail(NoResponse, "%v", err)
	}
	return result
}
