package idemtest_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

// shop charges for goods and then for shipping. Each field can break it in one way.
type shop struct {
	key         func(r *http.Request, operation string) string
	description func() string
	caller      func(*http.Request) (string, error)
	// newKeyOnRetry tries a failed call again under another name.
	newKeyOnRetry bool
	reference     bool
	unguarded     bool
	notResumable  bool
	fingerprint   idem.Fingerprint
}

func derived(r *http.Request, operation string) string {
	key, _ := idem.DownstreamKey(r.Context(), "stripe", operation)
	return key
}

func (s shop) app(t *testing.T) idemtest.App {
	if s.key == nil {
		s.key = derived
	}
	if s.caller == nil {
		s.caller = func(r *http.Request) (string, error) { return r.Header.Get("X-User"), nil }
	}
	return idemtest.App{
		Provider: func() sim.Simulator { return stripesim.New() },
		Request:  post("/pay?item=mug"),
		Changed:  post("/pay?item=teapot"),
		Start: func(env idemtest.Env) http.Handler {
			guard, err := idem.New(env.Store, idem.Config{Caller: s.caller, Logger: slog.New(slog.DiscardHandler), Skip: func(*http.Request) bool { return s.unguarded }})
			require.NoError(t, err)
			return guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				var status int
				for amount, operation := range []string{"goods", "shipping"} {
					form := fmt.Sprint("currency=usd&confirm=true&payment_method=pm_card_visa&off_session=true&amount=", 500+amount)
					form += "&automatic_payment_methods[enabled]=true&automatic_payment_methods[allow_redirects]=never"
					if s.description != nil {
						form += "&description=" + s.description()
					}
					if s.reference {
						form += "&metadata[reference]=" + r.Header.Get("Idempotency-Key")
					}
					got := charge(r.Context(), env.Transport, s.key(r, operation), form)
					if got == 0 && s.newKeyOnRetry {
						got = charge(r.Context(), env.Transport, s.key(r, operation+"-again"), form)
					}
					status = max(status, got)
				}
				w.WriteHeader(cmp.Or(status, http.StatusBadGateway))
			}), idem.Route{Resumable: !s.notResumable, Fingerprint: s.fingerprint})
		},
	}
}

func post(target string) func(caller, key string) *http.Request {
	return func(caller, key string) *http.Request {
		r := httptest.NewRequest(http.MethodPost, target, nil)
		r.Header = http.Header{"X-User": {caller}, "Idempotency-Key": {key}}
		return r
	}
}

func charge(ctx context.Context, transport http.RoundTripper, key, form string) int {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://stripe.test/v1/payment_intents", strings.NewReader(form))
	r.Header = http.Header{"Idempotency-Key": {key}, "Authorization": {"Bearer sk"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := transport.RoundTrip(r)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestRightHandlerPasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { idemtest.Run(t, shop{}.app(t)) })
}

func TestWrongHandlersFail(t *testing.T) {
	now := func() string { return fmt.Sprint(time.Now().Unix()) }
	for name, row := range map[string]struct {
		shop
		want string
	}{
		"a random key": {
			shop{key: func(*http.Request, string) string { return rand.Text() }},
			"a takeover after a crash:\n    the key of `POST /v1/payment_intents` changed between runs"},
		"no key": {
			shop{key: func(*http.Request, string) string { return "" }},
			"the second run moved money again"},
		"the client's key forwarded": {
			shop{key: func(r *http.Request, operation string) string { return r.Header.Get("Idempotency-Key") + operation }},
			"got the client's own key"},
		"a timestamp in the operation name": {
			shop{key: func(r *http.Request, operation string) string { return derived(r, operation+now()) }},
			"Keep times and random values out of the operation's name"},
		"a timestamp in the parameters": {
			shop{description: now},
			"the parameters of `POST /v1/payment_intents` changed between runs"},
		"one key for two operations": {
			shop{key: func(r *http.Request, _ string) string { return derived(r, "charge") }},
			"two operations with one key"},
		"no caller in the guard": {
			shop{caller: idem.SingleCaller},
			"two callers with one key:\n    the second caller got the first caller's response"},
		"no caller in the key": {
			shop{key: func(r *http.Request, operation string) string {
				return downstream.SHA256(r.Header.Get("Idempotency-Key"), "stripe", operation)
			}},
			"two callers who chose one key sent `POST /v1/payment_intents` the same key"},
		"one key for every request": {
			shop{key: func(r *http.Request, operation string) string { return r.Header.Get("X-User") + operation }},
			"a second request with its own key:\n    two requests with different keys"},
		"a key that does not fit": {
			shop{key: func(r *http.Request, operation string) string { return strings.Repeat(derived(r, operation), 4) }},
			"whose key has 256 characters"},
		"a new key for a retry":        {shop{newKeyOnRetry: true}, "money moved 3 times instead of 2"},
		"a shared reference":           {shop{reference: true}, "sent the same reference"},
		"no guard":                     {shop{unguarded: true}, "the retry ran the handler again"},
		"a field that is not compared": {shop{fingerprint: idem.Fingerprint{ExcludeQuery: []string{"item"}}}, "the changed request got the first one's response"},
		"not resumable":                {shop{notResumable: true}, "set Route.Resumable"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				err := idemtest.Check(row.app(t))
				require.ErrorContains(t, err, row.want)
				assert.ErrorContains(t, err, "Fix: ")
			})
		})
	}
}
