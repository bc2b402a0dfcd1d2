package scenario

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	firstPause   = 10 * time.Millisecond
	longestPause = time.Second
)

var moneyOperations = []string{sim.OpCharge, sim.OpContinue, sim.OpCapture, sim.OpCancel, sim.OpRefund, sim.OpPayout}

// Session is one check of a subject.
type Session struct {
	Subject
	// Baseline is the first request, which nothing disturbed.
	Baseline Observation

	baselineRequest Request
	// responsesDiffer says that two runs give different responses, so that an equal one is a replay.
	responsesDiffer bool
	// marksReplays says that a replay has the header Idempotent-Replayed.
	marksReplays bool
}

// Observation is a response, and what the provider saw until it came.
type Observation struct {
	Response
	Writes    []sim.Call
	Movements []sim.Movement
}

// Observe sends a request once.
func (s *Session) Observe(ctx context.Context, r Request) (Observation, error) {
	return s.observe(ctx, func() (Response, error) { return s.Send(ctx, r) })
}

// observeRetries sends a request for as long as the API asks for it again.
func (s *Session) observeRetries(ctx context.Context, r Request) (Observation, error) {
	return s.observe(ctx, func() (Response, error) { return s.retry(ctx, r) })
}

func (s *Session) observe(ctx context.Context, step func() (Response, error)) (Observation, error) {
	before, err := s.history(ctx)
	if err != nil {
		return Observation{}, err
	}
	response, err := step()
	if err == nil && s.Settle != nil {
		err = s.Settle(ctx)
	}
	if err != nil {
		return Observation{}, err
	}
	after, err := s.history(ctx)
	if err != nil {
		return Observation{}, err
	}
	if len(after.calls) < len(before.calls) || len(after.movements) < len(before.movements) {
		return Observation{}, errors.New("the simulator was restarted during the check")
	}
	return Observation{
		Response:  response,
		Writes:    slices.DeleteFunc(after.calls[len(before.calls):], func(call sim.Call) bool { return !isWrite(call) }),
		Movements: after.movements[len(before.movements):],
	}, nil
}

func (s *Session) history(ctx context.Context) (history, error) {
	if s.Simulator == nil {
		return history{}, nil
	}
	return s.Simulator.settledHistory(ctx)
}

// isWrite leaves out reads and requests for tokens, which a handler may repeat freely.
func isWrite(call sim.Call) bool {
	return call.Operation != sim.OpLookup && (call.Key != "" || call.Error != "" || slices.Contains(moneyOperations, call.Operation))
}

// retry returns the first response that is not busy, or the last one when its patience ends.
func (s *Session) retry(ctx context.Context, r Request) (response Response, err error) {
	_, err = s.Await(ctx, func() (bool, error) {
		var err error
		response, err = s.Send(ctx, r)
		return !response.busy(), err
	})
	return response, err
}

// Await asks, with growing pauses, until something is done. It reports false if its patience ends first.
func (s *Subject) Await(ctx context.Context, isDone func() (bool, error)) (bool, error) {
	deadline := time.Now().Add(s.Patience)
	for pause := firstPause; ; pause = min(pause+pause/2, longestPause) {
		done, err := isDone()
		if done || err != nil || time.Now().After(deadline) {
			return done, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}

// MainOperation returns the operation at which faults are aimed: the baseline's first that can move money.
func (s *Session) MainOperation() string {
	for _, call := range s.Baseline.Writes {
		if slices.Contains(moneyOperations, call.Operation) {
			return call.Operation
		}
	}
	return ""
}

// withFault runs a step with a fault aimed at the main operation, if there is a simulator.
func (s *Session) withFault(ctx context.Context, fault sim.Fault, step func() (Response, error)) (Observation, error) {
	if s.Simulator == nil {
		return s.observe(ctx, step)
	}
	fault.Operation = s.MainOperation()
	return s.observe(ctx, func() (response Response, err error) {
		err = s.Simulator.With(ctx, fault, func() error {
			response, err = step()
			return err
		})
		return response, err
	})
}

// payments counts the movements of money. If the request only authorizes, it counts those calls.
func (s *Session) payments(observations ...Observation) (count int) {
	for _, o := range observations {
		if len(s.Baseline.Movements) > 0 {
			count += len(o.Movements)
			continue
		}
		for _, call := range o.Writes {
			if call.Ran && call.Error == "" && call.Operation == s.MainOperation() {
				count++
			}
		}
	}
	return count
}

// canTellAReplay reports whether a response that equals the first shows that nothing ran again.
func (s *Session) canTellAReplay() bool {
	return s.Simulator != nil || s.responsesDiffer || s.marksReplays
}

const (
	errCannotTell  SkippedError = "every request gets the same response, so only a simulator could tell a replay from a second run"
	errRateLimited SkippedError = "the API limited the rate of requests"
)
