package scenario

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// FirstRequest sends a request that nothing disturbs. The other scenarios compare theirs with it.
var FirstRequest = &Scenario{Name: "a first request", Essential: true, Run: firstRequest}

func firstRequest(ctx context.Context, s *Session) error {
	s.baselineRequest = NewRequest()
	first, err := s.Observe(ctx, s.baselineRequest)
	if err != nil {
		return err
	}
	s.Baseline = first
	for i, call := range first.Writes {
		if call.Key == "" {
			continue
		}
		for _, earlier := range first.Writes[:i] {
			if earlier.Key == call.Key && (earlier.Endpoint != call.Endpoint || earlier.Params != call.Params) {
				return Fail(SharedKey, "%s and %s are two operations with one key, %s", quote(earlier.Endpoint), quote(call.Endpoint), quote(call.Key))
			}
		}
		if !call.Ran && call.Status == http.StatusBadRequest && strings.Contains(strings.ToLower(call.Error), "idempoten") {
			return Fail(LongKey, "the provider refused %s, whose key has %d characters: %s", quote(call.Endpoint), len(call.Key), quote(call.Error))
		}
	}

	refused := slices.IndexFunc(first.Writes, func(call sim.Call) bool { return call.Error != "" })
	switch {
	case !first.succeeded() && refused >= 0:
		call := first.Writes[refused]
		return Fail(ProviderRefuses, "the answer was %v\nthe provider answered %s with %d %s", first.Response, quote(call.Endpoint), call.Status, quote(call.Error))
	case !first.succeeded():
		return Fail(BadRequest, "the answer was %v", first.Response)
	case s.Simulator != nil && len(first.Writes) == 0:
		return Fail(NoProviderCall, "the answer was %v, but no write reached the simulator", first.Response)
	}
	return nil
}

// ProviderKeys looks at the keys that the first request sent to the provider.
var ProviderKeys = &Scenario{Name: "the provider's keys", Run: providerKeys}

func providerKeys(_ context.Context, s *Session) error {
	for _, call := range s.Baseline.Writes {
		if strings.Contains(call.Key, s.baselineRequest.Key) {
			return Fail(ForwardedKey, "%s got the client's own key, as %s", quote(call.Endpoint), quote(call.Key))
		}
	}
	return nil
}
