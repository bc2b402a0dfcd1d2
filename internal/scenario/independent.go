package scenario

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// TwoOperations sends the request under another key, which must make it another payment.
var TwoOperations = &Scenario{Name: "a second request with its own key", Essential: true, Run: twoOperations}

func twoOperations(ctx context.Context, s *Session) error {
	const who = "two requests with different keys"
	request := NewRequest()
	second, err := s.Observe(ctx, request)
	if err != nil {
		return err
	}
	if call, shared := sharedKey(s.Baseline, second); shared {
		return failSharedKey(ConstantKey, who, call)
	}
	if !second.succeeded() {
		return Fail(BadRequest, "the answer was %v", second.Response)
	}
	s.responsesDiffer = s.Baseline.withoutEchoes(s.baselineRequest) != second.withoutEchoes(request)
	return s.compareLedgers(BadRequest, who, s.Baseline, second)
}

// TwoCallers sends one key as two users, who must not meet.
var TwoCallers = &Scenario{Name: "two callers with one key", Run: twoCallers}

func twoCallers(ctx context.Context, s *Session) error {
	const who = "two callers who chose one key"
	other := NewRequest()
	other.OtherCaller = true
	alone, err := s.Observe(ctx, other)
	if err != nil {
		return err
	}
	if !alone.succeeded() {
		return Fail(BadCaller, "even with a key of its own, the second caller got %v", alone.Response)
	}

	request := NewRequest()
	first, err := s.Observe(ctx, request)
	if err != nil {
		return err
	}
	other.Key = request.Key
	second, err := s.Observe(ctx, other)
	if err != nil {
		return err
	}
	if call, shared := sharedKey(first, second); shared {
		if strings.Contains(call.Key, request.Key) {
			return failSharedKey(ForwardedKey, who, call)
		}
		return failSharedKey(NoCallerScope, who, call)
	}
	switch {
	case second.markedAsReplay(), s.responsesDiffer && second.equal(first.Response):
		return Fail(NoCallerScope, "the second caller got the first caller's response, %v", second.Response)
	case second.Status == http.StatusTooManyRequests:
		return errRateLimited
	case !second.succeeded():
		return Fail(NoCallerScope, "because the first caller had used the key, the second got %v", second.Response)
	case !s.canTellAReplay():
		return errCannotTell
	}
	return s.compareLedgers(NoCallerScope, who, first, second)
}

// sharedKey returns a call of the second request whose key the first has sent too.
func sharedKey(first, second Observation) (call sim.Call, shared bool) {
	for _, call := range second.Writes {
		if call.Key != "" && slices.ContainsFunc(first.Writes, func(c sim.Call) bool { return c.Key == call.Key }) {
			return call, true
		}
	}
	return sim.Call{}, false
}

func failSharedKey(cause Cause, who string, call sim.Call) *FailedError {
	return Fail(cause, "%s sent %s the same key, %s, so the provider took them for one", who, quote(call.Endpoint), quote(call.Key))
}

// compareLedgers checks that two requests each made a payment of their own.
func (s *Session) compareLedgers(cause Cause, who string, first, second Observation) error {
	for _, m := range second.Movements {
		if m.Reference != "" && slices.ContainsFunc(first.Movements, func(earlier sim.Movement) bool { return earlier.Reference == m.Reference }) {
			return Fail(SharedReference, "%s sent the same reference, %s, so a lookup for one could find the other's payment", who, quote(m.Reference))
		}
	}
	if s.payments(first) != s.payments(second) || len(first.Writes) > 0 && len(second.Writes) == 0 {
		return Fail(cause, "of %s, the first moved money %s and the second %s; it got %v", who, times(s.payments(first)), times(s.payments(second)), second.Response)
	}
	return nil
}
