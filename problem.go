package idem

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

// ProblemType is the stable type URI of a [Problem]. It is also an error, for
// use with [errors.Is].
type ProblemType string //nolint:errname // named after RFC 9457's "type" member

func (t ProblemType) Error() string { return string(t) }

// The guard's problem types.
const (
	ErrKeyMissing       ProblemType = "urn:idem:problem:key-missing"
	ErrKeyRepeated      ProblemType = "urn:idem:problem:key-repeated"
	ErrKeyTooLong       ProblemType = "urn:idem:problem:key-too-long"
	ErrKeyMalformed     ProblemType = "urn:idem:problem:key-malformed"
	ErrKeyGuessable     ProblemType = "urn:idem:problem:key-guessable"
	ErrNoCaller         ProblemType = "urn:idem:problem:no-caller"
	ErrBodyTooLarge     ProblemType = "urn:idem:problem:body-too-large"
	ErrBodyIncomplete   ProblemType = "urn:idem:problem:body-incomplete"
	ErrBodyTimeout      ProblemType = "urn:idem:problem:body-timeout"
	ErrBodyTooDeep      ProblemType = "urn:idem:problem:body-too-deep"
	ErrMismatch         ProblemType = "urn:idem:problem:key-reused"
	ErrInProgress       ProblemType = "urn:idem:problem:in-progress"
	ErrTakenOver        ProblemType = "urn:idem:problem:taken-over"
	ErrUnknown          ProblemType = "urn:idem:problem:outcome-unknown"
	ErrWindowPassed     ProblemType = "urn:idem:problem:window-passed"
	ErrGone             ProblemType = "urn:idem:problem:response-gone"
	ErrTimeout          ProblemType = "urn:idem:problem:timeout"
	ErrCutShort         ProblemType = "urn:idem:problem:response-cut-short"
	ErrRolledBack       ProblemType = "urn:idem:problem:rolled-back"
	ErrNotStored        ProblemType = "urn:idem:problem:not-stored"
	ErrStoreUnavailable ProblemType = "urn:idem:problem:store-unavailable"
	ErrOverloaded       ProblemType = "urn:idem:problem:overloaded"
	ErrOverQuota        ProblemType = "urn:idem:problem:over-quota"
	ErrShuttingDown     ProblemType = "urn:idem:problem:shutting-down"
	ErrRecordUnreadable ProblemType = "urn:idem:problem:record-unreadable"
	ErrBodyConsumed     ProblemType = "urn:idem:problem:body-consumed"
	ErrGuardedTwice     ProblemType = "urn:idem:problem:guarded-twice"
)

var problemTypes = map[ProblemType]Problem{
	ErrKeyMissing:       {Status: 400, Title: "The idempotency key is missing"},
	ErrKeyRepeated:      {Status: 400, Title: "There is more than one idempotency key"},
	ErrKeyTooLong:       {Status: 400, Title: "The idempotency key is too long"},
	ErrKeyMalformed:     {Status: 400, Title: "The idempotency key is malformed"},
	ErrKeyGuessable:     {Status: 400, Title: "The idempotency key is too easy to guess"},
	ErrNoCaller:         {Status: 401, Title: "The caller is not known"},
	ErrBodyTooLarge:     {Status: 413, Title: "The body is too large"},
	ErrBodyIncomplete:   {Status: 400, Title: "The body is cut short"},
	ErrBodyTimeout:      {Status: 408, Title: "The body came too slowly"},
	ErrBodyTooDeep:      {Status: 400, Title: "The body is nested too deep"},
	ErrMismatch:         {Status: 422, Title: "The key was used for another request"},
	ErrInProgress:       {Status: 409, Title: "The request is still running", RetryAfter: time.Second},
	ErrTakenOver:        {Status: 409, Title: "The request was taken over", RetryAfter: time.Second},
	ErrUnknown:          {Status: 409, Title: "The request's outcome is unknown"},
	ErrWindowPassed:     {Status: 409, Title: "It is too late to run the request again"},
	ErrGone:             {Status: 410, Title: "The request is closed, and has no response to replay"},
	ErrTimeout:          {Status: 504, Title: "The request timed out"},
	ErrCutShort:         {Status: 502, Title: "The response was cut short"},
	ErrRolledBack:       {Status: 503, Title: "The request's transaction did not commit", RetryAfter: time.Second},
	ErrNotStored:        {Status: 503, Title: "The request ran, and its response is not stored yet", RetryAfter: time.Second},
	ErrStoreUnavailable: {Status: 503, Title: "The store is unavailable", RetryAfter: time.Second},
	ErrOverloaded:       {Status: 503, Title: "Too many requests are in memory", RetryAfter: time.Second},
	ErrOverQuota:        {Status: 429, Title: "The caller has stored too much"},
	ErrShuttingDown:     {Status: 503, Title: "The server is stopping", RetryAfter: time.Second},
	ErrRecordUnreadable: {Status: 500, Title: "The request's record cannot be read"},
	ErrBodyConsumed:     {Status: 500, Title: "The body was read before the guard"},
	ErrGuardedTwice:     {Status: 500, Title: "The route is guarded twice"},
}

// Problem is an error of idem's own, from the guard or the payment API, in the form of RFC 9457.
type Problem struct { //nolint:errname // RFC 9457's name for it
	Type   ProblemType `json:"type"`
	Title  string      `json:"title"`
	Status int         `json:"status"`
	// Detail says what happened and what to do.
	Detail string `json:"detail"`
	// ID names the record that the problem is about, if there is one. An operator finds it by this.
	ID string `json:"id,omitempty"`
	// Field names the input that the payment API found wrong.
	Field string `json:"field,omitempty"`
	// Attempt names the attempt that holds an order, when the payment API refuses another.
	Attempt string `json:"attempt,omitempty"`
	// Duplicate is set if the key has a record already.
	*Duplicate
	// RetryAfter is set if the same request may work later.
	RetryAfter time.Duration `json:"-"`

	cause error
}

// Duplicate describes the record that a repeated key met.
type Duplicate struct {
	// Record is the record's type: "request".
	Record    string    `json:"record"`
	Namespace string    `json:"namespace"`
	FirstSeen time.Time `json:"first_seen"`
	// Expires is when the record ends or, while the request runs, its lease. It is
	// nil if the record is kept until an operator resolves it.
	Expires *time.Time `json:"expires_at"`
	// Resolved is set if an operator has closed the request, and gave no response.
	Resolved Outcome `json:"resolved,omitempty"`
}

func (t ProblemType) with(detail string) *Problem {
	p := problemTypes[t]
	p.Type = t
	p.Detail = detail
	return &p
}

func (p *Problem) because(cause error) *Problem {
	p.cause = cause
	return p
}

func (p *Problem) Error() string {
	if p.cause != nil {
		return fmt.Sprintf("idem: %s: %v", p.Title, p.cause)
	}
	return "idem: " + p.Title + ". " + p.Detail
}

// Is reports whether target is the problem's type.
func (p *Problem) Is(target error) bool { return target == error(p.Type) }

// Unwrap returns the error behind the problem, which no client is shown.
func (p *Problem) Unwrap() error { return p.cause }

// ServeHTTP sends the problem as application/problem+json.
func (p *Problem) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	header := w.Header()
	header.Set("Content-Type", "application/problem+json")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	if p.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int((p.RetryAfter+time.Second-1)/time.Second)))
	}
	if p.Status == http.StatusUnauthorized && header.Get("WWW-Authenticate") == "" {
		header.Set("WWW-Authenticate", "Bearer") // HTTP requires a challenge with a 401.
	}
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // It fails only if the client has gone.
}

func overloaded() *Problem {
	return ErrOverloaded.with("The request was not run. Retry it with the same key.")
}

func storeProblem(err error) *Problem {
	if errors.Is(err, store.ErrUnreadable) {
		return ErrRecordUnreadable.with("The request was not run. Do not use a new key: an operator must look at the log.").because(err)
	}
	state := "does not answer"
	switch {
	case errors.Is(err, store.ErrFull):
		state = "is full"
	case errors.Is(err, store.ErrBusy):
		state = "is locked or overloaded"
	}
	return ErrStoreUnavailable.with("The store " + state + ", so the request was not run. Retry it with the same key.").because(err)
}

// finishProblem turns what Claim.Finish returned into a problem, or nil.
func finishProblem(err error) *Problem {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, claim.ErrFenced):
		return ErrTakenOver.with("This run lost its claim to a retry or an operator. Retry with the same key to get the outcome.")
	case errors.Is(err, claim.ErrRolledBack):
		return ErrRolledBack.with("Its changes to the database were undone. Retry with the same key.").because(err)
	default:
		return ErrNotStored.with("The store failed after the request ran. Retry with the same key to get its response.").because(err)
	}
}

func repeatProblem(request *claim.Request, repeat *claim.Repeat) *Problem {
	var p *Problem
	switch repeat.Verdict {
	case claim.Mismatch:
		p = ErrMismatch.with("Send the first request unchanged to get its response, or use a new key for a new request.")
	case claim.OtherConsumer:
		p = ErrMismatch.with("Another function, " + repeat.Consumer + ", did the job with this key, so this one did not run. " +
			`Give each consumer its own Job.Route.Namespace or, if the two are one consumer, set it to "job".`)
	case claim.OverQuota:
		return ErrOverQuota.with("The request was not run. Wait, and retry it with the same key.")
	case claim.OtherCredential:
		// A 422 would tell someone whose session has only expired to pay again under a new key.
		return ErrNoCaller.with("The first request with this key was authenticated. Send it again with the same caller's credentials.")
	case claim.InProgress:
		p = ErrInProgress.with("Retry with the same key to learn how it ended.")
	case claim.Gone:
		p = ErrGone.with("It will not run again. Its response was too large to store: look up the result.")
		if repeat.Forgotten {
			p.Detail = "It will not run again. Its response has been erased."
		} else if repeat.Resolved != "" {
			p.Detail = "It will not run again. An operator found that it " + string(repeat.Resolved) + "."
		}
	case claim.TooLate:
		p = ErrWindowPassed.with("An earlier run may have had an effect, and the provider may have forgotten its key. " + askAnOperator)
	default:
		p = ErrUnknown.with("An earlier run may have had an effect. " + askAnOperator)
	}
	p.ID = repeat.Key.String()
	p.Duplicate = &Duplicate{Record: "request", Namespace: request.Namespace, FirstSeen: timestamp(repeat.FirstSeen), Resolved: repeat.Resolved}
	if !repeat.Expires.IsZero() {
		p.Expires = new(timestamp(repeat.Expires))
	}
	return p
}

const askAnOperator = "Do not use a new key: an operator must check what happened and resolve this request."

func timestamp(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }
