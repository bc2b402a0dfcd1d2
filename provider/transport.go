package provider

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/ratelimit"
	"github.com/idem/idem/observe"
)

// maxBody is the most that is held of a write, or of its reply.
const maxBody = 8 << 20

// A Transport sends nothing when it returns one of the first three, or an error of
// package downstream.
var (
	// ErrNoOperation means that a write's context does not come from [Begin].
	ErrNoOperation = errors.New("this write names no operation, so it has no key: give the SDK the context from provider.Begin")
	// ErrChanged means that one operation was used for two different calls.
	ErrChanged = downstream.ErrChanged
	// ErrAlreadySent means that a write that takes no key may have arrived before.
	ErrAlreadySent = errors.New("this write takes no key and may have been sent before, so sending it could repeat it: look it up")

	// ErrNotFound means that [CreateOrFind] could not tell what happened.
	ErrNotFound = errors.New("the outcome is unknown, and a lookup did not find it")
)

// Transport is an [http.RoundTripper] that makes each write to one provider safe
// to repeat. Reads pass through it untouched.
//
// A write needs a context from [Begin], within guarded work or a [downstream.Run].
// If its outcome stays unknown, the guard lists the request as unknown, whatever
// the handler answers.
//
// Every run must send an operation with the same parameters and to the same host. To
// check that, guarded work writes to its store once before the call.
type Transport struct {
	Profile Profile
	// Base sends the requests. The default is [http.DefaultTransport].
	Base http.RoundTripper
	// Timeout bounds a write with all its retries. The default is 30 seconds.
	Timeout time.Duration
	// RetryFor is how long after a write's start a retry may begin. The default is
	// 10 seconds, and a negative value allows none.
	RetryFor time.Duration
	// Observer, if set, is told of each write, under the profile's name.
	Observer observe.Observer
}

// Client returns an HTTP client that uses t and follows no redirect.
func (t *Transport) Client() *http.Client {
	return &http.Client{Transport: t, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// RoundTrip implements [http.RoundTripper]. It returns the provider's last reply,
// whatever its outcome, or an error if there was none.
func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	base := cmp.Or(t.Base, http.DefaultTransport)
	kind := t.Profile.KindOf(r)
	if kind == Harmless {
		return sendHarmless(base, r)
	}

	call, named := r.Context().Value(callKey{}).(*Call)
	body, err := readRequest(r)
	if !named {
		return nil, fmt.Errorf("%s %s: %w", t.Profile.Name, r.URL.Path, ErrNoOperation)
	}
	ctx, cancel := context.WithTimeout(r.Context(), cmp.Or(t.Timeout, 30*time.Second))
	defer cancel()

	w := write{profile: &t.Profile, base: base, call: call, kind: kind, body: body, retryFor: cmp.Or(t.RetryFor, 10*time.Second)}
	ctx, end := observe.Begin(ctx, t.Observer, observe.Provider, t.Profile.Name)
	defer func() { end(w.result.Outcome.Label()) }()
	run, runErr := downstream.FromContext(ctx)
	w.run = run
	if runErr != nil {
		w.run = new(downstream.Run)
		err = runErr
	}
	response, err := w.perform(ctx, r, err)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", t.Profile.Name, call.operation, err)
	}
	response.Request = r
	return response, nil
}

// sendHarmless sends a call that moves no money, within the rate limit of its context.
func sendHarmless(base http.RoundTripper, r *http.Request) (*http.Response, error) {
	if err := ratelimit.Wait(r.Context()); err != nil {
		if r.Body != nil {
			_ = r.Body.Close() // A RoundTripper closes the body even when it sends nothing.
		}
		return nil, err
	}
	response, err := base.RoundTrip(r)
	observe.ReportHTTPCall(r, response)
	if err == nil && response.StatusCode == http.StatusTooManyRequests {
		ratelimit.Pause(r.Context(), retryAfter(response.Header))
	}
	return response, err
}

func readRequest(r *http.Request) ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	defer r.Body.Close()
	if held, ok := r.Body.(interface{ Bytes() []byte }); ok && len(held.Bytes()) <= maxBody {
		return held.Bytes(), nil
	}
	return readAll(r.Body, r.ContentLength)
}

func readAll(body io.Reader, sizeHint int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(sizeHint, bytes.MinRead), maxBody)+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(body, maxBody+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > maxBody {
		return nil, errors.New("the body is larger than 8 MiB")
	}
	return buffer.Bytes(), nil
}
