package provider

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/idem/idem/downstream"
)

const doubtNoReply = "no reply"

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
	before downstream.Send
	// repeat says that an earlier run may have sent it.
	repeat bool
	// admitted says that the write has put its own digest in the run.
	admitted bool
	// open says that some call, in this run or an earlier one, may have had an
	// effect on which the provider has given no verdict.
	open   bool
	result Result
}

// perform sends the write unless refusal, or something found here, forbids it.
func (w *write) perform(ctx context.Context, r *http.Request, refusal error) (*http.Response, error) {
	w.run.Track(w.profile.Name, w.call.operation, func(send *downstream.Send) { w.before = *send })
	w.repeat = w.run.Repeat
	w.open = w.repeat || w.before.Arrived()
	w.result.Outcome = Rejected
	defer w.conclude()

	if refusal != nil {
		return nil, refusal
	}
	out, err := w.prepare(ctx, r)
	if err == nil && w.run.Pinner != nil {
		var wasRejected bool
		wasRejected, err = w.run.Pinner.PinHost(w.profile.Name, w.call.operation, out.URL.Host)
		w.repeat = w.repeat && !wasRejected
	}
	if err == nil {
		err = w.admit(out)
	}
	if errors.Is(err, ErrChanged) {
		w.result.Outcome = Mismatch
	}
	if err != nil {
		return nil, err
	}
	return w.sendWithRetries(out)
}

// prepare returns the request to send, which has the derived key and no other.
func (w *write) prepare(ctx context.Context, r *http.Request) (*http.Request, error) {
	out := r.WithContext(ctx)
	if out.Header = r.Header.Clone(); out.Header == nil {
		out.Header = http.Header{}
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
	hash := sha256.New()
	hash.Write([]byte(out.Method + " " + out.URL.Host + out.URL.RequestURI() + "\n"))
	hash.Write(w.body)
	digest := [sha256.Size]byte(hash.Sum(nil))

	w.call.mu.Lock()
	lookedUp := w.call.notFound && w.kind == Transition
	w.call.notFound = false
	w.call.mu.Unlock()

	w.run.Track(w.profile.Name, w.call.operation, func(send *downstream.Send) {
		w.before, w.open = *send, w.repeat || send.Arrived()
		switch {
		case send.Arrived() && send.Digest != digest:
			err = ErrChanged
		case w.kind != Keyed && w.open && !lookedUp:
			err = ErrAlreadySent
		default:
			*send, w.admitted = downstream.Send{Digest: digest, Doubt: doubtNoReply}, true
		}
	})
	return err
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
		case <-time.After(pause):
		}
		if w.kind == Keyed && w.open && !w.run.MayResend(w.profile.Name, w.call.operation, began) {
			return response, err
		}
	}
}

// send makes one attempt, and reports whether another is safe and may help.
func (w *write) send(out *http.Request) (response *http.Response, retry bool, err error) {
	response, body, arrivals, err := attempt(w.base, out, w.body)
	w.result.Sent = w.result.Sent || arrivals > 0
	if err != nil {
		w.open = w.open || arrivals > 0
		w.result = Result{Outcome: Rejected, Sent: w.result.Sent}
		return nil, w.kind == Keyed || arrivals == 0, err
	}

	v := w.profile.sort(&Reply{Request: out, Status: response.StatusCode, Header: response.Header, Body: body})
	w.result.Outcome, w.result.Code, w.result.Status, w.result.Body = v.Outcome, v.Code, response.StatusCode, body
	w.result.RetryAfter = retryAfter(response.Header)
	// More than one arrival means that net/http resent it, after a lost reply.
	w.open = !v.settles() && (w.open || arrivals > 1 || v.Outcome != Rejected)
	return response, v.Retry && w.kind == Keyed, nil
}

// conclude records the outcome. A refusal of this call settles nothing while an
// earlier one is open.
func (w *write) conclude() {
	if w.open && w.result.Outcome == Rejected {
		w.result.Outcome = Unknown
	}
	unsent := false
	w.run.Track(w.profile.Name, w.call.operation, func(send *downstream.Send) {
		switch {
		case !w.admitted && w.before.Arrived():
			// The run's earlier write stands as it was.
		case w.open:
			send.Doubt = w.doubt()
		case w.result.Outcome == Rejected && !w.before.Arrived():
			*send, unsent = downstream.Send{}, w.admitted
		default:
			send.Doubt = ""
		}
	})
	if unsent && w.run.Pinner != nil {
		w.run.Pinner.Rejected(w.profile.Name, w.call.operation)
	}

	w.call.mu.Lock()
	defer w.call.mu.Unlock()
	w.result.Open = w.open
	w.result.Sent = w.result.Sent || w.call.result.Sent
	w.call.result, w.call.run, w.call.provider = w.result, w.run, w.profile.Name
}

func (w *write) doubt() string {
	const longestCode = 80
	switch {
	case !w.result.Sent:
		return "an earlier run may have sent it"
	case w.result.Status == 0:
		return doubtNoReply
	default:
		return string(w.result.Outcome) + " (" + strconv.Itoa(w.result.Status) + " " + w.result.Code[:min(len(w.result.Code), longestCode)] + ")"
	}
}

func retryAfter(header http.Header) time.Duration {
	seconds, _ := strconv.ParseUint(header.Get("Retry-After"), 10, 16) // too many is the most
	return time.Duration(seconds) * time.Second
}
