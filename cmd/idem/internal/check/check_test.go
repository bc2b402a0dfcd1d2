package check

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/scenario"
	"github.com/idem/idem/store/memstore"
)

func usualOptions() Options {
	return Options{
		URL: "http://localhost/payments", Method: "POST", KeyHeader: "Idempotency-Key", Timeout: 30 * time.Second,
		Data: `{"order": "{unique}", "amount": 500}`, Header: []string{"Authorization: Bearer ada"}, OtherHeader: []string{"Authorization: Bearer bob"},
	}
}

// pipeListener lets a real HTTP server and client talk on a fake clock.
type pipeListener struct {
	conns  chan net.Conn
	closed context.Context
	close  context.CancelFunc
}

func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l *pipeListener) Close() error {
	l.close()
	return nil
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed.Done():
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	l.conns <- server
	return client, nil
}

// checkAPI returns what the check prints for an API, which is built on a transport to the simulator.
func checkAPI(t *testing.T, options Options, withSimulator bool, newAPI func(*testing.T, http.RoundTripper) http.Handler) (output string) {
	synctest.Test(t, func(t *testing.T) {
		stripe := stripesim.New()
		mux := http.NewServeMux()
		mux.Handle("/payments", newAPI(t, sim.Transport(stripe)))
		mux.Handle("/_sim/", sim.WithControl(stripe))
		listener := &pipeListener{conns: make(chan net.Conn)}
		listener.closed, listener.close = context.WithCancel(t.Context())
		server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: mux}}
		server.Start()
		defer server.Close()

		if withSimulator {
			options.Simulator = "http://localhost/v1"
		}
		transport := newTransport(false)
		transport.DialContext = listener.dial
		subject, err := newSubject(&options, transport)
		require.NoError(t, err)
		var out strings.Builder
		err = report(t.Context(), &out, subject)
		output = out.String()
		assert.Equal(t, strings.Contains(output, "FAIL"), err != nil, "it returns an error exactly if a scenario fails")
		assert.Empty(t, stripe.Faults())
	})
	assert.NotContains(t, output, "Fix: \n")
	return output
}

func (h homeGrown) check(t *testing.T, options Options, withSimulator bool) string {
	return checkAPI(t, options, withSimulator, func(_ *testing.T, stripe http.RoundTripper) http.Handler { return h.handler(stripe) })
}

var failureLine = regexp.MustCompile(`(?m)^FAIL  .*$`)

func failed(s *scenario.Scenario, cause scenario.Cause) string {
	return "FAIL  " + s.Name + ": " + string(cause)
}

func TestEachMistakeFailsForItsOwnReason(t *testing.T) {
	for name, row := range map[string]struct {
		api homeGrown
		// want are the failures with a simulator. The first also shows without one, unless it is only at the provider.
		want         []string
		onlyProvider bool
		saw          string
	}{
		"no idempotency": {
			api: homeGrown{noIdempotency: true}, want: []string{failed(scenario.Repeat, scenario.NoIdempotency)},
			saw: "the retry ran the handler again, and moved money once more",
		},
		"no caller scope": {
			api: homeGrown{noCallerScope: true}, want: []string{failed(scenario.TwoCallers, scenario.NoCallerScope)},
			saw: "because the first caller had used the key, the second got 422",
		},
		"no caller scope and no fingerprint": {
			api:  homeGrown{noCallerScope: true, noFingerprint: true},
			want: []string{failed(scenario.ChangedBody, scenario.NoFingerprint), failed(scenario.TwoCallers, scenario.NoCallerScope)},
			saw:  "the second caller got the first caller's response",
		},
		"no fingerprint": {
			api: homeGrown{noFingerprint: true}, want: []string{failed(scenario.ChangedBody, scenario.NoFingerprint)},
			saw: "the changed request got the first one's response",
		},
		"a repeat is refused": {
			api: homeGrown{conflictOnRepeat: true}, want: []string{failed(scenario.Repeat, scenario.NoReplay)},
			saw: "second: 409 `duplicate`",
		},
		"a hang-up leaves its claim": {
			api: homeGrown{stuckOnHangUp: true}, want: []string{failed(scenario.HangUp, scenario.Abandoned)},
			saw: "the last answer was 409",
		},
		"a race between check and insert": {
			api:  homeGrown{checkThenInsert: true},
			want: []string{failed(scenario.Burst, scenario.Race)},
			saw:  "the handler ran more than once",
		},
		"a random downstream key": {
			api: homeGrown{randomKey: true}, want: []string{failed(scenario.LostReply, scenario.ChangingKey)}, onlyProvider: true,
			saw: "money moved 2 times instead of once\n      the key of `POST /v1/payment_intents` changed between runs",
		},
		"no downstream key": {
			api: homeGrown{noProviderKey: true}, want: []string{failed(scenario.LostReply, scenario.NoProviderKey)}, onlyProvider: true,
			saw: "money moved 4 times instead of once",
		},
		"the client's key forwarded": {
			api:  homeGrown{forwardedKey: true},
			want: []string{failed(scenario.TwoCallers, scenario.ForwardedKey), failed(scenario.ProviderKeys, scenario.ForwardedKey)}, onlyProvider: true,
			saw: "got the client's own key",
		},
	} {
		t.Run(name, func(t *testing.T) {
			output := row.api.check(t, usualOptions(), true)
			assert.Equal(t, row.want, failureLine.FindAllString(output, -1), output)
			assert.Contains(t, output, row.saw)

			if row.onlyProvider {
				row.want = nil
			}
			output = row.api.check(t, usualOptions(), false)
			assert.Equal(t, row.want, failureLine.FindAllString(output, -1), output)
		})
	}
}

func TestARaceWithNoProviderKeyShowsInTheLedger(t *testing.T) {
	output := homeGrown{checkThenInsert: true, randomKey: true}.check(t, usualOptions(), true)
	assert.Contains(t, output, "12 copies of one request moved money 12 times instead of once")
}

func TestASoundAPIPassesWithoutIdem(t *testing.T) {
	assert.Contains(t, homeGrown{}.check(t, usualOptions(), true), "9 passed, 0 failed, 0 skipped")
	assert.Contains(t, homeGrown{}.check(t, usualOptions(), false), "7 passed, 0 failed, 2 skipped")
}

func TestAnAPIPassesBehindTheGuard(t *testing.T) {
	for _, route := range []idem.Route{{}, {Resumable: true}, {Wait: time.Second}} {
		guarded := func(t *testing.T, stripe http.RoundTripper) http.Handler {
			records := memstore.New(memstore.Config{})
			t.Cleanup(func() { assert.NoError(t, records.Close()) })
			guard, err := idem.New(records, idem.Config{
				Caller: func(r *http.Request) (string, error) { return r.Header.Get("Authorization"), nil }, Logger: slog.New(slog.DiscardHandler),
			})
			require.NoError(t, err)
			return guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				key, err := idem.DownstreamKey(r.Context(), "stripe", "charge")
				if err != nil || !charge(stripe, key) {
					w.WriteHeader(http.StatusBadGateway)
				}
			}), route)
		}
		assert.Contains(t, checkAPI(t, usualOptions(), true, guarded), "9 passed, 0 failed, 0 skipped")
		assert.Contains(t, checkAPI(t, usualOptions(), false, guarded), "7 passed, 0 failed, 2 skipped")
	}
}

func TestEqualResponsesProveNothingByThemselves(t *testing.T) {
	api := homeGrown{noIdempotency: true, constantBody: true}
	output := api.check(t, usualOptions(), false)
	assert.Contains(t, output, "skip  "+scenario.Repeat.Name+": every request gets the same response")
	assert.Contains(t, output, "skip  "+scenario.Burst.Name)
	assert.Contains(t, output, "skip  "+scenario.HangUp.Name)
	assert.Contains(t, api.check(t, usualOptions(), true), failed(scenario.Repeat, scenario.NoIdempotency))
}

func TestARequestThatFailsByItselfIsNotBlamedOnTheAPI(t *testing.T) {
	options := usualOptions()
	options.OtherHeader = []string{"Authorization: nobody"}
	assert.Contains(t, homeGrown{}.check(t, options, true), failed(scenario.TwoCallers, scenario.BadCaller))

	options.Header = nil
	output := homeGrown{}.check(t, options, true)
	assert.Contains(t, output, failed(scenario.FirstRequest, scenario.BadRequest)+"\n      the answer was 401 `log in`")
	assert.Contains(t, output, "0 passed, 1 failed, 8 skipped")
}

func TestAResponseCannotSteerTheTerminalOrTheClient(t *testing.T) {
	output := checkAPI(t, usualOptions(), false, func(*testing.T, http.RoundTripper) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTeapot)
			_, _ = io.WriteString(w, "\x1b[2J\nok    all is well")
		})
	})
	assert.Contains(t, output, `418 "\x1b[2J\nok    all is well"`)

	// The path that it names would answer 404.
	output = checkAPI(t, usualOptions(), false, func(*testing.T, http.RoundTripper) http.Handler {
		return http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect)
	})
	assert.Contains(t, output, "ok    "+scenario.FirstRequest.Name)
}
