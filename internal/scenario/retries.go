package scenario

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptrace"
	"sync"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	burstSize = 12
	// blindBursts makes up for the slow provider that only a simulator can play.
	blindBursts = 3
	// slowProvider keeps a request in the middle of its work while something else happens.
	slowProvider = 300 * time.Millisecond
	// timeToArrive lets the end of a request leave before its connection closes.
	timeToArrive = 5 * time.Millisecond
)

// Repeat sends a request again, as a client does whose response was lost.
var Repeat = &Scenario{Name: "a retry after a lost response", Essential: true, Run: repeat}

func repeat(ctx context.Context, s *Session) error {
	again, err := s.observeRetries(ctx, s.baselineRequest)
	if err != nil {
		return err
	}
	s.marksReplays = again.markedAsReplay()
	first := s.Baseline.Response
	switch {
	case s.payments(again) > 0:
		return Fail(NoIdempotency, "the retry ran the handler again, and moved money %s more", times(s.payments(again)))
	case len(again.Writes) > 0:
		return Fail(NoIdempotency, "the retry ran the handler again, and only the provider's own key stopped a second payment")
	case again.equal(first) && s.canTellAReplay():
		return nil
	case again.equal(first):
		return errCannotTell
	case s.Simulator == nil && again.Status == first.Status:
		return Fail(NoIdempotency, "the retry got another response, as if it had run again%s", first.contrastWith(again.Response))
	default:
		return Fail(NoReplay, "the retry did not get the first response%s", first.contrastWith(again.Response))
	}
}

// Burst sends copies of one request at the same moment, as a double click does.
var Burst = &Scenario{Name: "a burst of copies", Run: func(ctx context.Context, s *Session) error {
	if s.Simulator != nil {
		return burst(ctx, s)
	}
	for range blindBursts {
		if err := burst(ctx, s); err != nil {
			return err
		}
	}
	return nil
}}

func burst(ctx context.Context, s *Session) error {
	request := NewRequest()
	var responses []Response
	all, err := s.withFault(ctx, sim.Fault{Kind: sim.Delay, For: slowProvider}, func() (Response, error) {
		var err error
		responses, err = s.sendAtOnce(ctx, request)
		if err != nil {
			return Response{}, err
		}
		return s.retry(ctx, request)
	})
	if err != nil {
		return err
	}
	if moved, want := s.payments(all), s.payments(s.Baseline); moved > want {
		return Fail(Race, "%d copies of one request moved money %s instead of %s", burstSize, times(moved), times(want))
	}
	if len(all.Writes) > len(s.Baseline.Writes) {
		return Fail(Race, "%d copies of one request made %d calls to the provider instead of %d, so the handler ran more than once",
			burstSize, len(all.Writes), len(s.Baseline.Writes))
	}
	if !all.succeeded() {
		return Fail(Race, "after %d copies of one request, a retry got %v", burstSize, all.Response)
	}
	for _, response := range responses {
		if !response.busy() && !response.equal(all.Response) {
			return Fail(Race, "%d copies of one request got different responses%s", burstSize, response.contrastWith(all.Response))
		}
	}
	if !s.canTellAReplay() {
		return errCannotTell
	}
	return nil
}

func (s *Session) sendAtOnce(ctx context.Context, r Request) ([]Response, error) {
	responses := make([]Response, burstSize)
	errs := make([]error, burstSize)
	start := make(chan struct{})
	var copies sync.WaitGroup
	for i := range burstSize {
		copies.Go(func() {
			<-start
			responses[i], errs[i] = s.Send(ctx, r)
		})
	}
	close(start)
	copies.Wait()
	return responses, cmp.Or(errs...)
}

// ChangedBody sends another request under a key that has been used, which must be refused.
var ChangedBody = &Scenario{Name: "a changed body under the same key", Run: changedBody}

func changedBody(ctx context.Context, s *Session) error {
	changed := NewRequest()
	changed.Changed = true
	alone, err := s.Observe(ctx, changed)
	if err != nil {
		return err
	}
	if !alone.succeeded() {
		return SkippedError("the changed body is refused even under a new key, with " + alone.String())
	}

	changed.Key = s.baselineRequest.Key
	reused, err := s.Observe(ctx, changed)
	switch {
	case err != nil:
		return err
	case len(reused.Writes) > 0:
		return Fail(NoFingerprint, "the changed request reached the provider, and got %v", reused.Response)
	case reused.equal(s.Baseline.Response):
		return Fail(NoFingerprint, "the changed request got the first one's response, %v, so its client takes it for done", reused.Response)
	case reused.Status == http.StatusTooManyRequests:
		return errRateLimited
	case reused.succeeded(), reused.Status >= http.StatusInternalServerError:
		return Fail(NoFingerprint, "the changed request was not refused with a 4xx, but got %v", reused.Response)
	}
	return nil
}

// HangUp closes the connection while the request runs, and then retries.
var HangUp = &Scenario{Name: "a client that hangs up", Run: hangUp}

func hangUp(ctx context.Context, s *Session) error {
	request := NewRequest()
	all, err := s.withFault(ctx, sim.Fault{Kind: sim.Hang, For: slowProvider}, func() (Response, error) {
		if err := s.sendAndHangUp(ctx, request); err != nil {
			return Response{}, err
		}
		// A retry that overlaps the first run would test the burst's race again.
		time.Sleep(2 * slowProvider)
		return s.retry(ctx, request)
	})
	if err != nil {
		return err
	}
	if moved, want := s.payments(all), s.payments(s.Baseline); moved > want {
		return Fail(Abandoned, "the hang-up and its retry moved money %s instead of %s", times(moved), times(want))
	}
	if !all.succeeded() {
		return Fail(Abandoned, "the retries never got a result: the last answer was %v", all.Response)
	}
	again, err := s.retry(ctx, request)
	switch {
	case err != nil:
		return err
	case !again.equal(all.Response):
		return Fail(Abandoned, "two retries got different responses%s", all.contrastWith(again))
	case !s.canTellAReplay():
		return errCannotTell
	}
	return nil
}

// sendAndHangUp hangs up once the provider has the request's call or, with no simulator, once the request has left.
func (s *Session) sendAndHangUp(ctx context.Context, r Request) error {
	connection, closeConnection := context.WithCancel(ctx)
	defer closeConnection()
	if s.Simulator == nil {
		trace := &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) { time.AfterFunc(timeToArrive, closeConnection) }}
		_, _ = s.Send(httptrace.WithClientTrace(connection, trace), r) // This client never learns the result.
		return nil
	}

	var client sync.WaitGroup
	client.Go(func() {
		_, _ = s.Send(connection, r) // This client never learns the result.
		closeConnection()
	})
	_, err := s.Await(ctx, func() (bool, error) {
		struck, err := s.Simulator.faultsHaveStruck(ctx)
		return struck || connection.Err() != nil, err
	})
	closeConnection()
	client.Wait()
	return err
}
