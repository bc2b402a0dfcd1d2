package scenario

import (
	"context"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// LostReply lets the provider act and loses its reply, and then retries the request.
var LostReply = &Scenario{Name: "a lost reply from the provider", Run: lostReply}

func lostReply(ctx context.Context, s *Session) error {
	request := NewRequest()
	lost, err := s.withFault(ctx, sim.Fault{Kind: sim.LoseReply, Times: s.LostReplies}, func() (Response, error) { return s.Send(ctx, request) })
	if err != nil {
		return err
	}
	// An API that cannot know the outcome may refuse every retry, so one is enough.
	retry, err := s.Observe(ctx, request)
	if err != nil {
		return err
	}
	if changed := changedParams(lost, retry); changed != nil {
		return changed
	}
	moved, want := s.payments(lost, retry), s.payments(s.Baseline)
	if moved <= want {
		return nil
	}
	failure := Fail(ChangingKey, "after the provider's reply was lost, money moved %s instead of %s", times(moved), times(want))
	if changed := changedKey(lost, retry); changed != nil {
		failure.Saw += "\n" + changed.Saw
	} else if !slices.ContainsFunc(lost.Writes, func(call sim.Call) bool { return call.Key != "" }) {
		failure.Cause = NoProviderKey
	}
	return failure
}

// CompareRuns checks that a second run only repeats the calls of a first that had made them all.
func (s *Session) CompareRuns(first, second Observation) error {
	if changed := changedParams(first, second); changed != nil {
		return changed
	}
	if changed := changedKey(first, second); changed != nil {
		return changed
	}
	if s.payments(second) > 0 {
		return Fail(NoProviderKey, "the second run moved money again")
	}
	return nil
}

func changedParams(first, second Observation) *FailedError {
	for _, call := range second.Writes {
		i := slices.IndexFunc(first.Writes, func(c sim.Call) bool { return c.Key == call.Key })
		if call.Key != "" && i >= 0 && first.Writes[i].Params != call.Params {
			return Fail(ChangingParams, "the parameters of %s changed between runs%s", quote(call.Endpoint), contrast(first.Writes[i].Params, call.Params))
		}
	}
	return nil
}

func changedKey(first, second Observation) *FailedError {
	for _, call := range second.Writes {
		if call.Key == "" || slices.ContainsFunc(first.Writes, func(c sim.Call) bool { return c.Key == call.Key }) {
			continue
		}
		if i := slices.IndexFunc(first.Writes, func(c sim.Call) bool { return c.Endpoint == call.Endpoint }); i >= 0 {
			return Fail(ChangingKey, "the key of %s changed between runs%s", quote(call.Endpoint), contrast(first.Writes[i].Key, call.Key))
		}
	}
	return nil
}
