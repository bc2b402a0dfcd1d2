package idem_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
)

// fate is what a retry gets, and whether an operator is told.
type fate string

const (
	replayed       fate = "replayed"
	replayedListed fate = "replayed, listed"
	runsAfresh     fate = "runs, and so may another request"
	runsSame       fate = "runs, but no other request may"
	runsListed     fate = "runs, listed"
	heldListed     fate = "409, listed"
)

func TestWhatARetryGets(t *testing.T) {
	status := func(status int, before ...http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			for _, step := range before {
				step(w, r)
			}
			w.WriteHeader(status)
		}
	}
	derive := func(_ http.ResponseWriter, r *http.Request) { stripeKey(t, r.Context()) }
	reference := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = idem.DownstreamReference(r.Context(), "stripe", "charge")
	}
	release := func(_ http.ResponseWriter, r *http.Request) { idem.Release(r.Context()) }
	markUnknown := func(_ http.ResponseWriter, r *http.Request) { idem.MarkUnknown(r.Context(), "no reply") }
	timeOut := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	say := func(name, value string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.Header().Set(name, value) }
	}

	type row struct {
		name                 string
		handler              http.HandlerFunc
		byDefault, resumable fate
	}
	rows := []row{
		{"409", status(409), replayed, runsSame},
		{"500 after a charge", status(500, derive), replayedListed, runsSame},
		{"503", status(503), replayedListed, runsSame},
		{"ReleaseOn", status(418), runsAfresh, runsSame},
		{"ReleaseOn after a key", status(418, derive), replayed, runsSame},
		{"Release", status(400, release), runsAfresh, runsAfresh},
		{"Release after a key", status(502, derive, release), runsSame, runsSame},
		{"Idem-Release: true", status(500, say("Idem-Release", "true")), runsSame, runsSame},
		{"Idem-Release: maybe", status(429, say("Idem-Release", "maybe")), replayed, runsSame},
		{"429 after a reference", status(429, reference), replayed, runsSame},
		{"429 after sharing the origin", status(429, func(_ http.ResponseWriter, r *http.Request) { _, _ = idem.Origin(r.Context()) }), replayed, runsSame},
		{"MarkUnknown", status(200, markUnknown), heldListed, runsListed},
		{"MarkUnknown and Release", status(200, markUnknown, release), heldListed, runsListed},
		{"panic", func(http.ResponseWriter, *http.Request) { panic("bug") }, heldListed, runsListed},
		{"abort", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, heldListed, runsListed},
		{"cut short", status(200, say("Content-Length", "10")), heldListed, runsListed},
		{"timeout in silence", timeOut, heldListed, runsListed},
		{"timeout reported as 408", status(408, timeOut), heldListed, runsListed},
		{"timeout reported as 400", status(400, timeOut), heldListed, runsListed},
		{"success after the timeout", status(201, timeOut), replayed, replayed},
	}
	for _, code := range []int{200, 204, 303, 400, 402, 404, 422} {
		rows = append(rows, row{fmt.Sprint(code), status(code), replayed, replayed})
	}
	for _, code := range []int{401, 403, 408, 425, 429} {
		rows = append(rows,
			row{fmt.Sprint(code), status(code), runsAfresh, runsSame},
			row{fmt.Sprint(code, " after a key"), status(code, derive), replayed, runsSame},
			row{fmt.Sprint(code, " Idem-Release: false"), status(code, say("Idem-Release", "false")), replayed, runsSame})
	}

	for _, row := range rows {
		for resumable, want := range map[bool]fate{false: row.byDefault, true: row.resumable} {
			inBubble(t, fmt.Sprintf("%s/resumable=%t", row.name, resumable), func(t *testing.T) {
				s := newShop(t, idem.Config{}, idem.Route{Resumable: resumable, ReleaseOn: []int{418}})
				s.handle = row.handler
				first := s.post("K")
				s.post("other")
				s.handle = nil
				assert.Equal(t, want == replayedListed || want == runsListed || want == heldListed, len(s.unknown()) == 2, "listed")

				switch retry := s.post("K"); want {
				case replayed, replayedListed:
					retry.isReplay(first.Code, "")
				case heldListed:
					assert.Nil(t, retry.isProblem(409, idem.ErrUnknown).Expires)
				default:
					retry.isFresh(201, "run 3")
					s.post("K").isReplay(201, "run 3")
				}
				if changed := s.post("other", body("{}")); want == runsAfresh {
					assert.Equal(t, 201, changed.Code)
				} else {
					changed.isProblem(422, idem.ErrMismatch)
				}
			})
		}
	}
}

func TestWhatTheFirstClientGetsOfAFailedRun(t *testing.T) {
	partly := func(w http.ResponseWriter) {
		w.Header().Set("Location", "/payments/1")
		_, _ = io.WriteString(w, "half")
	}
	inBubble(t, "a panic goes on, with nothing sent", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) { partly(w); panic("bug") }
		r := s.post("K")
		assert.Equal(t, "bug", r.panicked)
		assert.Empty(t, r.Header())
		assert.Empty(t, r.Body.String())
	})
	inBubble(t, "an abort is a 502", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) { partly(w); panic(http.ErrAbortHandler) }
		r := s.post("K")
		r.isProblem(502, idem.ErrCutShort)
		assert.Empty(t, r.Header().Get("Location"))
	})
	inBubble(t, "a timeout is a 504", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Timeout: 95 * time.Second})
		began := time.Now()
		s.handle = func(_ http.ResponseWriter, r *http.Request) {
			deadline, _ := r.Context().Deadline()
			assert.Equal(t, began.Add(95*time.Second), deadline)
			child, cancel := context.WithCancel(r.Context())
			defer cancel()
			<-child.Done()
			assert.Equal(t, context.DeadlineExceeded, r.Context().Err())
			assert.Equal(t, context.DeadlineExceeded, child.Err())
			assert.ErrorIs(t, context.Cause(child), context.DeadlineExceeded)
		}
		s.post("K").isProblem(504, idem.ErrTimeout)
		assert.Equal(t, 95*time.Second, time.Since(began))
	})
	inBubble(t, "Goexit is unknown", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(http.ResponseWriter, *http.Request) { runtime.Goexit() }
		s.start("K")
		s.post("K").isProblem(409, idem.ErrUnknown)
	})
}

func TestShortTTLDoesNotShortenAnUnfinishedRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{ResponseTTL: time.Minute}, idem.Route{})
		s.answer(500)
		s.post("failed")
		s.handle = func(http.ResponseWriter, *http.Request) { panic("bug") }
		s.post("panicked")
		resumable := s.instance(s.config, idem.Route{Resumable: true})
		resumable.answer(500)
		resumable.post("released")

		time.Sleep(25 * time.Hour)
		s.post("failed").isReplay(500, "")
		s.post("panicked").isProblem(409, idem.ErrUnknown)
		resumable.post("released", body("{}")).isProblem(422, idem.ErrMismatch)
		s.ran(3)
	})
}

func TestPromise5_ARefusedRetrySettlesNothing(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
	s.handle = func(http.ResponseWriter, *http.Request) { panic("bug") }
	s.post("K")
	s.answer(429)
	s.post("K")
	s.handle = func(_ http.ResponseWriter, r *http.Request) { idem.Release(r.Context()) }
	s.post("K")
	require.Len(t, s.unknown(), 1)
	s.post("K", body("{}")).isProblem(422, idem.ErrMismatch)

	s.handle = nil
	s.post("K").isFresh(201, "run 4")
	assert.Empty(t, s.unknown())
}

func TestMarkingARouteResumableDoesNotResumeOldRuns(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.handle = func(http.ResponseWriter, *http.Request) { panic("bug") }
	s.post("K")
	s.instance(s.config, idem.Route{Resumable: true}).post("K").isProblem(409, idem.ErrUnknown)
}

func TestIdemUnknownIsMarkUnknown(t *testing.T) {
	for _, name := range []string{"Idem-Unknown", http.TrailerPrefix + "Idem-Unknown"} {
		for _, resumable := range []bool{false, true} {
			s := newShop(t, idem.Config{}, idem.Route{Resumable: resumable})
			s.handle = func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Idem-Release", "true")
				w.Header().Set(name, "Stripe answered 500")
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			first := s.post("K")
			first.isFresh(503, "")
			assert.Empty(t, first.Header())
			assert.Equal(t, "Stripe answered 500", s.find("K").Doubt)
			s.handle = nil
			assert.Equal(t, resumable, s.post("K").Code == http.StatusCreated)
		}
	}
}

func TestAReplayedErrorDoesNotInviteARetry(t *testing.T) {
	for status, want := range map[int]string{202: "5", 503: ""} {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "5")
			w.WriteHeader(status)
		}
		s.post("K")
		assert.Equal(t, want, s.post("K").Header().Get("Retry-After"))
	}
}
