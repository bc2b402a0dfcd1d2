package idem

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/observe"
)

// Job names one piece of work for [Do].
type Job struct {
	// Key is the same on every delivery of the work, such as a message's ID.
	Key string
	// Caller, if set, gives each tenant its own keys.
	Caller string
	// Prefix takes the place of [Config.Prefix]. It is required if the guard has a
	// PrefixFunc, since a job has no request to give that function.
	Prefix string
	// Route is the job's settings. Its Namespace names the consumer, and gives it its
	// own keys. Without one it is "job", so that no HTTP client can take a job's key,
	// and a function gets [ErrMismatch] for a key that another function has finished. That
	// check goes by the function's name, so it also refuses a function that was renamed, and
	// cannot tell apart two consumers that share one function.
	Route Route
}

// encoding is encoding/json's, except that it fails where that would lose data
// in silence, as on a struct with no exported fields.
var encoding = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false), jsontext.AllowInvalidUTF8(false))

// Do runs fn once for a job, under the same contract as a guarded request, and
// gives each repeat the stored result. The input and the result must survive
// JSON. As with a client that hangs up, the end of ctx does not stop fn.
//
// An error from fn is returned as it is, and counts like a 5xx: a repeat of a
// resumable job runs again, and any other gets [ErrUnknown]. So put a definite
// refusal, such as a declined card, in the result, or call [Release].
//
// Do's own errors are [*Problem] values, such as [ErrInProgress] and [ErrMismatch].
func Do[In, Out any](ctx context.Context, g *Guard, job Job, input In, fn func(context.Context, In) (Out, error)) (Out, error) {
	var out, none Out
	document, err := json.Marshal(input, encoding)
	if err != nil {
		return none, fmt.Errorf("idem: the job did not run, because its input is not JSON: %w", err)
	}
	var observed observation
	if g.config.Observer != nil {
		var end func(string)
		ctx, end = g.config.Observer.Begin(ctx, observe.Request, "job")
		defer func() { end(observed.outcome()) }()
	}
	var consumer claim.Consumer
	if job.Route.Namespace == "" {
		job.Route.Namespace = claim.JobNamespace
		consumer = consumerAt(reflect.ValueOf(fn).Pointer())
	}
	stored, err := g.do(ctx, &job, consumer, document, &observed, func(ctx context.Context) (result []byte, err error) {
		out, err = fn(ctx, input)
		if err != nil {
			return nil, err
		}
		result, err = json.Marshal(out, encoding)
		if err != nil {
			MarkUnknown(ctx, "the job succeeded, and its result is not JSON")
			return nil, fmt.Errorf("idem: the job ran, but its result is not JSON: %w", err)
		}
		return result, nil
	})
	observed.returned = true
	observed.err = err
	if err != nil {
		return none, err
	}
	if stored != nil {
		if err := json.Unmarshal(stored.Body, &out, encoding); err != nil {
			return none, fmt.Errorf("idem: the job is done, but its stored result is not a %T: %w", out, err)
		}
	}
	return out, nil
}

// do returns the stored response of an earlier run, or nil if work ran now.
func (g *Guard) do(ctx context.Context, job *Job, consumer claim.Consumer, input []byte, observed *observation, work func(context.Context) ([]byte, error)) (*claim.Response, error) {
	job.Route.Mode = cmp.Or(job.Route.Mode, Enforce)
	route, wrongSetting := g.compile(job.Route)
	switch {
	case wrongSetting != nil:
		return nil, wrongSetting
	case route.Mode == Observe || route.Anonymous || route.KeyField != "":
		return nil, wrong("Job.Route", "sets Observe, Anonymous or KeyField, which are only for requests")
	case g.config.PrefixFunc != nil && job.Prefix == "":
		return nil, wrong("Job.Prefix", "is required, because the guard has a PrefixFunc; for jobs with no prefix, use a guard that has none")
	case job.Key == "":
		return nil, ErrKeyMissing.with("Set Job.Key to an ID that every delivery of the job has.")
	case len(job.Key) > maxKeyLength:
		return nil, keyTooLong(job.Key)
	case len(input) > g.config.MaxBody:
		return nil, bodyTooLarge(int64(g.config.MaxBody))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	share := g.manager.Budget.Share()
	defer share.Release()
	if problem := g.admit(&share); problem != nil {
		return nil, problem
	}
	held, found, problem := g.acquire(ctx, &claim.Request{
		Identity: claim.Identity{Prefix: cmp.Or(job.Prefix, g.config.Prefix), Caller: job.Caller, Namespace: route.Namespace, Key: job.Key},
		Subject:  fingerprint.Subject{Rules: &route.rules, Body: input}, Policy: &route.policy, Consumer: consumer,
	})
	switch {
	case problem != nil:
		return nil, problem
	case held == nil:
		return &found.Response, nil
	}
	observed.held = held
	return nil, g.runJob(held, route, work)
}

func (g *Guard) runJob(held *claim.Claim, route *route, work func(context.Context) ([]byte, error)) error {
	defer held.Close()
	returned := false
	defer func() {
		if !returned {
			_ = held.Finish(unknown(reasonPanic)) // The panic goes on, and says more.
		}
	}()
	result, workErr := work(held.Context())
	returned = true

	completion, declared := held.Declared()
	if !declared {
		completion = g.jobCompletion(held, route, result, workErr)
	}
	if problem := finishProblem(held.Finish(completion)); problem != nil && workErr == nil {
		return problem
	}
	return workErr
}

func (g *Guard) jobCompletion(held *claim.Claim, route *route, result []byte, workErr error) claim.Completion {
	switch {
	case workErr != nil && held.Interrupted():
		return unknown(reasonTimeout)
	case workErr != nil && route.Resumable:
		return claim.Completion{Phase: claim.Released}
	case workErr != nil:
		// The error's text may hold a secret, so it is neither stored nor logged.
		return unknown("the job returned an error")
	case len(result) > g.config.MaxResponse:
		return claim.Completion{Phase: claim.Unreplayable}
	}
	return claim.Completion{Phase: claim.Answered, Response: claim.Response{Status: http.StatusOK, Body: result}}
}
