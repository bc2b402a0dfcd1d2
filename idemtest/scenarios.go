package idemtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
)

const firstCaller, secondCaller = "caller-1", "caller-2"

// Each scenario has a key of its own, in case the application keeps state.
var scenarios = []struct {
	name, key string
	play      func(*stage) *fault
}{
	{"a retry after a lost response", "idemtest-lost-response", lostResponse},
	{"a takeover after a crash", "idemtest-takeover", takeover},
	{"two callers with one key", "idemtest-two-callers", twoCallers},
	{"two operations", "idemtest-two-operations", twoOperations},
}

const (
	useDerivedKeys = "send the key from idem.DownstreamKey, or call through provider.Transport."
	ownNames       = `give each write its own operation name, such as "authorize" and "capture", or downstream.Item for each of a list.`
)

// first sends a request that nothing has disturbed, and checks it by itself.
func (s *stage) first(instance http.Handler, caller, key string) (run, *fault) {
	r := s.send(instance, caller, key)
	for i, call := range r.writes {
		earlier := slices.IndexFunc(r.writes[:i], func(c sim.Call) bool {
			return c.Key != "" && c.Key == call.Key && (c.Endpoint != call.Endpoint || c.Params != call.Params)
		})
		switch {
		case strings.Contains(call.Key, key):
			return r, &fault{
				saw: fmt.Sprintf("%s got the client's own key, as %q", call.Endpoint, call.Key),
				fix: useDerivedKeys + " Another caller may pick the same key.",
			}
		case earlier >= 0:
			return r, &fault{
				saw: fmt.Sprintf("%s and %s are two operations with one key, %q", r.writes[earlier].Endpoint, call.Endpoint, call.Key),
				fix: ownNames,
			}
		case !call.Ran && call.Status == http.StatusBadRequest && call.Key != "":
			return r, &fault{
				saw: fmt.Sprintf("the provider refused %s, whose key has %d characters", call.Endpoint, len(call.Key)),
				fix: useDerivedKeys + " Both cut a key to fit.",
			}
		}
	}
	switch {
	case r.Code >= http.StatusBadRequest:
		return r, r.whyItFailed()
	case len(r.writes) == 0:
		return r, &fault{
			saw: "the handler sent no write to the simulator",
			fix: "call the provider through Env.Transport.",
		}
	}
	return r, nil
}

// whyItFailed explains the failure of a request that nothing disturbed.
func (r *run) whyItFailed() *fault {
	saw := fmt.Sprintf("the handler answered %d to a request that nothing disturbed: %s", r.Code, clip(r.Body.String()))
	switch refused := slices.IndexFunc(r.writes, func(c sim.Call) bool { return c.Error != "" }); {
	case refused >= 0:
		call := r.writes[refused]
		return &fault{saw: fmt.Sprintf("%s\n    the provider answered %s with %d %s", saw, call.Endpoint, call.Status, clip(call.Error)), fix: "send what the provider asks for."}
	case len(r.writes) == 0:
		return &fault{
			saw: saw + "\n    no write reached the provider",
			fix: "log the error of the handler's call. A provider.Transport sends nothing unless the route is guarded, " +
				"and the context comes from provider.Begin on the request's own.",
		}
	default:
		return &fault{saw: saw, fix: "log the error of the handler's last call. If it is provider.ErrChanged, " + ownNames}
	}
}

func lostResponse(s *stage) *fault {
	lost, found := s.first(s.start(s.store), firstCaller, s.key)
	if found != nil {
		return found
	}
	retry := s.send(s.start(s.store), firstCaller, s.key)
	const fix = "guard the route on Env.Store, with a Caller and a Request that are the same each time."
	switch {
	case len(retry.writes) > 0:
		return &fault{
			saw: fmt.Sprintf("the retry ran the handler again, and moved money %d more times", retry.moved),
			fix: fix,
		}
	case retry.Code != lost.Code || retry.Body.String() != lost.Body.String():
		return &fault{
			saw: fmt.Sprintf("the retry got %d %s, and the first request %d %s", retry.Code, clip(retry.Body.String()), lost.Code, clip(lost.Body.String())),
			fix: fix,
		}
	}

	// Now it is the provider's reply that is lost.
	core, instance, key := s.provider.State(), s.start(s.store), s.key+"-2"
	_ = core.Script(sim.Fault{Kind: sim.LoseReply, Operation: lost.writes[0].Operation}) // an operation that it refuses is left alone
	disturbed := s.send(instance, firstCaller, key)
	core.Clock.Advance(time.Minute)
	if moved := disturbed.moved + s.send(instance, firstCaller, key).moved; moved > lost.moved {
		return &fault{
			saw: fmt.Sprintf("after the provider's reply was lost, money moved %d times instead of %d", moved, lost.moved),
			fix: "send every try of a write under one key, and so under one operation name. Where the provider has no keys, use provider.CreateOrFind.",
		}
	}
	return nil
}

func takeover(s *stage) *fault {
	crashed, found := s.first(s.start(&crashing{Store: s.store}), firstCaller, s.key)
	if found != nil {
		return found
	}
	time.Sleep(s.app.Pause)
	s.provider.State().Clock.Advance(time.Minute) // so that a search finds the first run's payment
	retry := s.send(s.start(s.store), firstCaller, s.key)

	if found := compareRuns(crashed.writes, retry.writes); found != nil {
		return found
	}
	switch {
	case strings.Contains(retry.Body.String(), string(idem.ErrWindowPassed)):
		return &fault{saw: "the second run came after the provider's window", fix: "shorten App.Pause."}
	case retry.moved > 0:
		return &fault{
			saw: "the second run moved money again",
			fix: useDerivedKeys + " Where the provider has no keys, use provider.CreateOrFind.",
		}
	case strings.Contains(retry.Body.String(), string(idem.ErrUnknown)):
		return &fault{
			saw: "the route is not resumable, so there was no second run to check",
			fix: "set Route.Resumable. Without it a crash is safe, but waits for an operator.",
		}
	case retry.Code != crashed.Code:
		return &fault{
			saw: fmt.Sprintf("the second run answered %d, and the first %d: %s", retry.Code, crashed.Code, clip(retry.Body.String())),
			fix: "make a second run finish the work, with the same parameters: provider.Transport refuses any others. Where a provider has no keys, use provider.CreateOrFind.",
		}
	}
	return nil
}

// compareRuns checks that each keyed write of a second run is one of the first's.
func compareRuns(first, second []sim.Call) *fault {
	for _, call := range second {
		sameKey := slices.IndexFunc(first, func(c sim.Call) bool { return c.Key == call.Key })
		sameEndpoint := slices.IndexFunc(first, func(c sim.Call) bool { return c.Endpoint == call.Endpoint })
		switch {
		case call.Key == "":
		case sameKey >= 0 && first[sameKey].Params != call.Params:
			was, is := difference(first[sameKey].Params, call.Params)
			return &fault{
				saw: fmt.Sprintf("the parameters of %s changed between runs\n    first:  %s\n    second: %s", call.Endpoint, was, is),
				fix: "send nothing that changes between runs. For a time, use the FirstSeen of idem.FromContext.",
			}
		case sameKey < 0 && sameEndpoint >= 0:
			return &fault{
				saw: fmt.Sprintf("the key of %s changed between runs\n    first:  %s\n    second: %s", call.Endpoint, first[sameEndpoint].Key, call.Key),
				fix: useDerivedKeys + " Keep times and random values out of the operation's name.",
			}
		}
	}
	return nil
}

func twoCallers(s *stage) *fault {
	return s.independent(secondCaller, s.key, "two callers who chose one key",
		"have Config.Caller return each user's ID, and derive keys with idem.DownstreamKey, whose origin has the caller in it.")
}

func twoOperations(s *stage) *fault {
	return s.independent(firstCaller, s.key+"-2", "two requests with different keys", useDerivedKeys)
}

// independent checks that a second request shares nothing with the first caller's.
func (s *stage) independent(caller, key, who, fix string) *fault {
	instance := s.start(s.store)
	one, found := s.first(instance, firstCaller, s.key)
	if found != nil {
		return found
	}
	two := s.send(instance, caller, key)
	for _, call := range two.writes {
		if call.Key != "" && slices.ContainsFunc(one.writes, func(c sim.Call) bool { return c.Key == call.Key }) {
			return &fault{
				saw: fmt.Sprintf("%s sent %s the same key, %q, so the provider took them for one", who, call.Endpoint, call.Key),
				fix: fix,
			}
		}
	}
	if i := slices.IndexFunc(two.references, func(r string) bool { return r != "" && slices.Contains(one.references, r) }); i >= 0 {
		return &fault{
			saw: fmt.Sprintf("%s sent the same reference, %q, so a lookup for one could find the other's payment", who, two.references[i]),
			fix: "take the reference from idem.DownstreamReference.",
		}
	}
	if len(two.writes) == 0 || two.moved != one.moved {
		return &fault{
			saw: fmt.Sprintf("of %s, the first moved money %d times and the second %d; it got %d %s", who, one.moved, two.moved, two.Code, clip(two.Body.String())),
			fix: fix,
		}
	}
	return nil
}

const excerpt = 40

// difference returns the parts of two texts around the first byte that differs.
func difference(a, b string) (string, string) {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	start := max(same-excerpt, 0)
	return a[start:min(same+excerpt, len(a))], b[start:min(same+excerpt, len(b))]
}

func clip(text string) string { return strings.TrimSpace(text[:min(len(text), 8*excerpt)]) }
