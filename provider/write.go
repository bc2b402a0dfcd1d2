package provider

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/ratelimit"
)

const reasonNoReply = "no reply"

var everything fingerprint.Rules

// write is one RoundTrip of a write, with its retries.
type write struct {
	profile  *Profile
	base     http.RoundTripper
	call     *Call
	run      *downstream.Run
	kind     CallKind
	body     []byte
	retryFor time.Duration

	// before is what the run knew of the operation when this write began.
	before effect.Send
	// repeat says that an earlier run may have sent it.
	repeat bool
	// number is the write's place among the operation's, once it is admitted.
	number int
	first  time.Time
	// open says that some call, in this run or an earlier one, may have had an
	// effect on which the provider has given no verdict.
	open   bool
	resent bool
	result Result
}

// perform sends the write unless refusal, or something found here, forbids it.
func (w *write) perform(ctx context.Context, r *http.Request, refusal error) (*http.Response, error) {
	w.run.Effects.Track(w.profile.Name, w.call.operation, func(send *effect.Send) { w.before = *send })
	w.repeat = w.run.Repeat
	w.open = w.repeat || w.before.Arrived()
	w.result.Outcome = Rejected
	defer w.conclude()

	if refusal != nil {
		return nil, refusal
	}
	out, err := w.prepare(ctx, r)
	if err == nil {
		err = w.admit(out)
	}
	if errors.Is(err, ErrChanged) {
		w.result.Outcome, w.result.changed = Mismatch, true
	}
	if err != nil {
		return nil, err
	}
	return w.sendWithRetries(out)
}

// prepare returns the request to send, which has the derived key and no other.
func (w *write) prepare(ctx context.Context, r *http.Request) (*http.Request, error) {
	out := r.WithContext(ctx)
	// In canonical form, so that no other spelling keeps a key that the SDK made up.
	out.Header = make(http.Header, len(r.Header)+1)
	for name, values := range r.Header {
		out.Header[http.CanonicalHeaderKey(name)] = values
	}
	// net/http resends by itself a request that has one of the first two, and
	// leaves a reply compressed if the third is the caller's.
	for _, name := range [...]string{"Idempotency-Key", "X-Idempotency-Key", "Accept-Encoding"} {
		delete(out.Header, name)
	}

	if w.kind != Keyed {
		_, err := w.run.Reference(w.profile.Name, w.call.operation)
		return out, err
	}
	key, err := w.run.Key(w.profile.Name, w.call.operation)
	if err != nil {
		return nil, err
	}
	if w.profile.SetKey == nil {
		return nil, errors.New("the profile calls this write keyed, and has no SetKey")
	}
	w.body, err = w.profile.SetKey(out.Header, w.body, key)
	return out, err
}

// admit checks the write against the run's earlier ones and notes it, in one step,
// so that of two concurrent keyless writes only one goes.
func (w *write) admit(out *http.Request) (err error) {
	var sum fingerprint.Sum
	if !w.run.Effects.Compared() {
		// By meaning, as an SDK may write a map in any order.
		sum, err = (&fingerprint.Subject{Rules: &everything, Request: out, Body: w.body}).Sum()
	}
	if err != nil {
		return err
	}
	digest := string(sum[:17]) + out.URL.Host
	wasRejected, err := w.run.Effects.BeginCall(w.profile.Name, w.call.operation, out.URL.Host, digest[:17])
	if err != nil {
		return err
	}
	w.repeat = w.repeat && !wasRejected

	w.call.mu.Lock()
	notFound := w.call.notFound
	w.call.notFound = false
	w.call.mu.Unlock()

	w.run.Effects.Track(w.profile.Name, w.call.operation, func(send *effect.Send) {
		w.before, w.open = *send, w.repeat || send.Arrived()
		w.first = cmp.Or(send.First, time.Now())
		if send.Arrived() && send.Digest != digest {
			err = ErrChanged
		} else {
			err = w.checkResend(notFound)
		}
		if err == nil {
			w.number = send.Calls + 1
			*send = effect.Send{Digest: digest, First: w.first, Calls: w.number, UnknownReason: reasonNoReply}
		}
	})
	return err
}

// checkResend returns nil if no earlier call can have had an effect, or if the resend rule allows
// another.
func (w *write) checkResend(notFound bool) error {
	if !w.open {
		return nil
	}
	inWindow := w.run.MayResend(w.profile.Name, w.call.operation, w.first)
	return Resend{Kind: w.kind, InWindow: inWindow, NotFound: notFound}.Check()
}

func (w *write) sendWithRetries(out *http.Request) (*http.Response, error) {
	began := time.Now()
	pauses := backoff.ExponentialBackOff{InitialInterval: 200 * time.Millisecond, MaxInterval: 2 * time.Second, Multiplier: 2, RandomizationFactor: 0.5}
	for {
		response, retry, err := w.send(out)
		if !retry {
			return response, err
		}
		pause := max(pauses.NextBackOff(), w.result.RetryAfter)
		if time.Since(began)+pause > w.retryFor {
			return response, err
		}
		select {
		case <-out.Context().Done():
			return response, err
		case <-w.call.abandoned:
			return response, err
		case <-time.After(pause):
		}
		if w.checkResend(false) != nil {
			return response, err
		}
	}
}

// send makes one attempt, and reports whether another is safe and may help.
func (w *write) send(out *http.Request) (response *http.Response, retry bool, err error) {
	if err := ratelimit.Wait(out.Context()); err != nil {
		w.postpone(err)
		return nil, false, err
	}
	// Until it is known to be otherwise, even by a panic, it may have arrived.
	wasOpen, wasSent := w.open, w.result.Sent
	w.open, w.result.Sent = true, true
	response, body, arrivals, err := attempt(w.base, out, w.body)
	w.result.Sent = wasSent || arrivals > 0
	w.resent = w.resent || arrivals > 1 || arrivals > 0 && wasSent && wasOpen
	if err != nil {
		w.open = wasOpen || arrivals > 0
		w.result = Result{Outcome: Rejected, Retryable: true, Sent: w.result.Sent}
		return nil, w.kind == Keyed || arrivals == 0, err
	}

	v := w.profile.classifyReply(&Reply{Request: out, Status: response.StatusCode, Header: response.Header, Body: body})
	w.result.Outcome, w.result.Code, w.result.Status, w.result.Body = v.Outcome, v.Code, response.StatusCode, body
	w.result.RetryAfter = retryAfter(response.Header)
	throttled := response.StatusCode == http.StatusTooManyRequests
	if throttled {
		ratelimit.Pause(out.Context(), w.result.RetryAfter)
	}
	w.result.Retryable = (v.Retry || throttled) && !v.Conclusive
	// More than one arrival means that net/http resent it, after a lost reply.
	w.open = !v.isFinal() && (wasOpen || arrivals > 1 || v.Outcome != Rejected)
	return response, v.Retry && w.kind == Keyed, nil
}

// postpone records that the rate limit kept an attempt from leaving. What an earlier attempt of
// this write showed still stands.
func (w *write) postpone(cause error) {
	w.result.Retryable = true
	if busy, ok := errors.AsType[*ratelimit.BusyError](cause); ok {
		w.result.RetryAfter = busy.RetryAfter
	}
}

// conclude records the outcome. A refusal of this call proves nothing while an
// earlier one is open.
func (w *write) conclude() {
	unsent := false
	w.run.Effects.Track(w.profile.Name, w.call.operation, func(send *effect.Send) {
		overtaken := w.number != 0 && send.Calls != w.number
		if w.result.Outcome == Rejected && (w.open || overtaken) {
			w.result.Outcome, w.open = Unknown, true
		}
		if w.number == 0 && send.Arrived() {
			// This write was never admitted, so the run's earlier one stands as it was.
			return
		}
		switch {
		case w.open:
			send.UnknownReason = w.unknownReason()
		case w.result.Outcome == Rejected && !w.before.Arrived():
			*send = effect.Send{}
			unsent = true
		default:
			send.UnknownReason = ""
		}
	})
	if w.number != 0 && !w.open {
		w.run.Effects.EndCall(w.profile.Name, w.call.operation, unsent)
	}

	w.call.mu.Lock()
	defer w.call.mu.Unlock()
	w.result.Open = w.open
	w.result.Resent = w.resent
	w.result.Retryable = w.result.Retryable && w.result.Outcome == Rejected
	w.result.Sent = w.result.Sent || w.call.result.Sent
	w.call.result, w.call.provider = w.result, w.profile.Name
}

func (w *write) unknownReason() string {
	const longestCode = 80
	switch {
	case !w.result.Sent:
		return "an earlier run may have sent it"
	case w.result.Status == 0:
		return reasonNoReply
	default:
		return string(w.result.Outcome) + " (" + strconv.Itoa(w.result.Status) + " " + w.result.Code[:min(len(w.result.Code), longestCode)] + ")"
	}
}
