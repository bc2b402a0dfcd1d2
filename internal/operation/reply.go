package operation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/idem/idem/provider"
)

// An operation that did not run is tried again after a pause that doubles between these two.
const (
	firstPause   = time.Second
	longestPause = time.Minute
	// longestRetryAfter bounds the pause that a provider can ask for.
	longestRetryAfter = time.Hour
)

// Reply is what came of one try.
type Reply struct {
	provider.Result
	// Try is the value of [Operation.Tries] when the try began.
	Try int
	// Keyless says that the request had no idempotency key.
	Keyless bool
	// Updates are what the reply says has happened.
	Updates []provider.News
	// Err is the adapter's. It explains the outcome, and does not decide it.
	Err error
}

// Verdict is what a reply means for its operation.
type Verdict uint8

// The verdicts.
const (
	// Unchanged means that the reply adds nothing to what its updates say.
	Unchanged Verdict = iota
	// Refused means that the operation had no effect, and is not to be sent again.
	Refused
	// Postponed means that the try did not run, and that the operation is queued again.
	Postponed
	// Processing means that the provider has taken a capture, and has not finished it.
	Processing
	// NoVerdict means that the try may have had an effect.
	NoVerdict
)

// Record ends the try that reply answers. Apply the reply's updates first, since they may close the
// operation.
func (o *Operation) Record(reply *Reply, now time.Time) Verdict {
	// The late reply to an earlier try says nothing of the current one.
	if reply.Try != o.Tries {
		return Unchanged
	}
	o.Busy = false
	o.Sender = 0
	if !reply.Open || o.Phase == Closed && o.isOnlyCallAnswered(reply) {
		o.Deadline = time.Time{}
	}
	if o.Phase != Open {
		return Unchanged
	}

	hadNoEffect := !reply.Open && (reply.Outcome == provider.Declined || reply.Outcome == provider.Rejected)
	didNotRun := hadNoEffect && reply.Retryable
	if didNotRun {
		o.NotRun = o.Tries
	}
	switch {
	case didNotRun && !o.hasBuyerWaiting():
		o.postpone(now, reply.RetryAfter)
		return Postponed
	case hadNoEffect, reply.isAboutOtherPayment():
		o.Reject()
		return Refused
	case reply.Open || len(reply.Updates) == 0:
		return NoVerdict
	case o.Kind == provider.Capture:
		o.Phase = Accepted
		return Processing
	default:
		o.Phase = Closed
		return Unchanged
	}
}

// isOnlyCallAnswered reports whether a write with no key has been answered, if only by an unclear
// refusal. It then cannot land later, so a verdict need not wait for the deadline.
func (o *Operation) isOnlyCallAnswered(reply *Reply) bool {
	return !o.IsResend() && reply.Keyless && reply.Status == http.StatusBadRequest
}

func (o *Operation) hasBuyerWaiting() bool {
	return o.Kind == provider.Charge || o.Kind == provider.Continue
}

func (o *Operation) postpone(now time.Time, retryAfter time.Duration) {
	pause := min(firstPause<<min(o.NotRun-1, 10), longestPause)
	o.Phase = Queued
	o.First = time.Time{}
	o.NotBefore = now.Add(max(pause, min(retryAfter, longestRetryAfter)))
	if o.TurnedAway.IsZero() {
		o.TurnedAway = now
	}
}

func (r *Reply) isAboutOtherPayment() bool { return errors.Is(r.Err, provider.ErrOtherPayment) }

// Declined reports whether a refusal is the provider's verdict on the payment itself.
func (r *Reply) Declined() bool { return r.Outcome == provider.Declined && !r.isAboutOtherPayment() }

// credentialMessages stand in for the provider's own words, which may quote the credentials.
var credentialMessages = map[int]string{
	http.StatusUnauthorized: "The provider does not accept the account's credentials.",
	http.StatusForbidden: "The provider does not allow this call. Check the permissions of the account's credentials, " +
		"and that any connected account exists and is connected to it.",
}

// Failure describes a refusal in the provider's words.
func (r *Reply) Failure() *provider.Failure {
	switch {
	case r.isAboutOtherPayment():
		return &provider.Failure{Code: "other_payment", Message: "The details are those of another payment."}
	case r.Status == 0 && r.Code != "":
		return &provider.Failure{Code: r.Code, Message: "A check with the provider stopped the call, and nothing was sent.", Retryable: r.Retryable}
	case r.Status == 0:
		return &provider.Failure{Code: "unreachable", Message: "The provider could not be reached, and nothing was sent.", Retryable: r.Retryable}
	default:
		message := cmp.Or(r.Message(), credentialMessages[r.Status], fmt.Sprintf("The provider answered %d.", r.Status))
		return &provider.Failure{Code: cmp.Or(r.Code, "refused"), Message: message, Retryable: r.Retryable}
	}
}

// WhyNoVerdict explains a [NoVerdict], for a record's history.
func (r *Reply) WhyNoVerdict() string {
	switch {
	case errors.Is(r.Err, errPanic):
		return errPanic.Error()
	case r.Status != 0 && r.Open:
		return fmt.Sprint("the provider answered ", r.Status, " ", r.Code)
	case r.Status != 0:
		return "the reply could not be read"
	case errors.Is(r.Err, context.DeadlineExceeded):
		return "it timed out"
	default:
		return "the reply was lost"
	}
}
