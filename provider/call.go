package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/effect"
)

// Call is one operation at a provider, and what became of it.
type Call struct {
	operation string
	// run is nil outside guarded work.
	run *downstream.Run
	// abandoned is nil unless retries may be stopped.
	abandoned <-chan struct{}

	mu       sync.Mutex
	result   Result
	provider string
	notFound bool
}

// Result is a call's outcome, and the evidence for it.
type Result struct {
	Outcome Outcome
	// Code is the provider's name for the error or the state.
	Code string
	// Status is that of the last reply, or 0 if there was none.
	Status int
	// Body is that of the last reply.
	Body []byte
	// Retryable says that a [Rejected] operation was turned away only for now, as by a refused
	// connection or a 429. It did not run, and the same call may be tried again.
	Retryable bool
	// RetryAfter is the pause that the last reply, or the account's rate limit, asked for.
	RetryAfter time.Duration
	// Open says that the provider has given no verdict on the operation, which may
	// have had an effect.
	Open bool
	// Sent says that this call may have reached the provider.
	Sent bool
	// Resent says that it was sent again, after a send that may have arrived and got no verdict.
	Resent bool

	// changed says that it was not sent, because an earlier call of the operation differed.
	changed bool
}

// Message returns the provider's own words for a refusal of the request, or "". It leaves out those
// for a refusal of the credentials, which may quote them.
func (r *Result) Message() string {
	type said struct {
		Message     string `json:"message"`
		Detail      string `json:"detail"`
		Description string `json:"description"`
	}
	var body struct {
		Message string `json:"message"`
		Error   said   `json:"error"`
		Errors  []said `json:"errors"`
		Details []said `json:"details"`
	}
	if r.Status != http.StatusUnauthorized && r.Status != http.StatusForbidden {
		ReadLeniently(r.Body, &body)
	}
	first := slices.Concat(body.Errors, body.Details, []said{body.Error})[0]
	return fmt.Sprintf("%.300s", cmp.Or(first.Message, first.Detail, first.Description, body.Message))
}

type callKey struct{}

// Begin names the operation that the write made with the returned context
// performs, such as "charge". Each operation of a request needs a name of its own,
// which is the same on every run; [downstream.Item] builds one for each of a list.
func Begin(ctx context.Context, operation string) (context.Context, *Call) {
	call := &Call{operation: operation, result: Result{Outcome: Unknown, Open: true}}
	call.run, _ = downstream.FromContext(ctx)
	return context.WithValue(ctx, callKey{}, call), call
}

// StopRetriesOn keeps a [Transport] from starting a retry once done is closed. Unlike the end of a
// context, that lets a send which is under way finish. Call it before the write.
func (c *Call) StopRetriesOn(done <-chan struct{}) { c.abandoned = done }

// Outcome is what became of the operation. It is [Unknown] until a [Transport] has
// seen the call, so a client that bypasses it is never taken to have failed.
func (c *Call) Outcome() Outcome { return c.Result().Outcome }

// Result is the outcome with its evidence.
func (c *Call) Result() Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.result
}

// Found records that a lookup has shown what became of the operation: it
// [Succeeded], was [Declined], or is [InProgress]. The request is then no longer
// listed as unknown on its account. A lookup that finds nothing shows nothing.
func (c *Call) Found(outcome Outcome) {
	if outcome != Succeeded && outcome != Declined && outcome != InProgress {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.result.Outcome, c.result.Open = outcome, false
	if c.run != nil {
		c.run.Effects.Track(c.provider, c.operation, func(send *effect.Send) { send.UnknownReason = "" })
		c.run.Effects.EndCall(c.provider, c.operation, false)
	}
}

// NotFound records that a lookup has shown that a [Transition] did not happen,
// which lets it be sent once more. It does nothing for other kinds of call.
func (c *Call) NotFound() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notFound = true
}

// Withhold records that an [Adapter] has decided not to send the write that ctx was begun for.
// The verdict, [Declined] or [Rejected], becomes the call's outcome, unless an earlier call for
// the operation may have arrived.
func Withhold(ctx context.Context, verdict Verdict) {
	c, begun := ctx.Value(callKey{}).(*Call)
	if !begun {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.result.Sent && (c.run == nil || !c.run.Repeat) {
		c.result = Result{Outcome: verdict.Outcome, Code: verdict.Code, Retryable: verdict.Retry && verdict.Outcome == Rejected}
	}
}

// CreateOrFind performs an operation whose reference the provider can look up.
//
// It calls create with a context from [Begin]. If that leaves open whether the
// operation has happened (a duplicate reference, a lost reply, or a key
// past its window), it calls find, and returns what that found. find reports
// [Unknown] if there is nothing, and the outcome then stays unknown: a provider's
// search may lag.
func CreateOrFind[T any](
	ctx context.Context, operation string,
	create func(context.Context) (T, error),
	find func(context.Context) (T, Outcome, error),
) (T, Outcome, error) {
	createCtx, call := Begin(ctx, operation)
	created, createErr := create(createCtx)
	switch outcome := call.Outcome(); {
	// A lookup would find the other call's payment.
	case outcome == Declined, outcome == Rejected, call.Result().changed:
		return created, outcome, createErr
	case (outcome == Succeeded || outcome == InProgress) && createErr == nil:
		return created, outcome, nil
	}

	found, outcome, findErr := find(ctx)
	if findErr == nil && (outcome == Succeeded || outcome == Declined || outcome == InProgress) {
		call.Found(outcome)
		return found, outcome, nil
	}
	var none T
	if call.Outcome() == Succeeded {
		return none, Succeeded, errors.Join(createErr, findErr)
	}
	return none, Unknown, errors.Join(ErrNotFound, createErr, findErr)
}
