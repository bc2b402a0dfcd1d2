package idem_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestWhatTheMiddlewareGuards(t *testing.T) {
	const passes, ifKeyed, always = "passes", "guarded if keyed", "key required"
	routes := map[string]idem.Route{"DELETE /cards/{id}": {}, "/orders/": {}, "POST /notes": {Optional: true}}
	for _, row := range []struct {
		config             idem.Config
		method, path, want string
	}{
		{idem.Config{}, "POST", "/a", ifKeyed},
		{idem.Config{}, "PUT", "/a", ifKeyed},
		{idem.Config{}, "PATCH", "/a", ifKeyed},
		{idem.Config{}, "DELETE", "/a", ifKeyed},
		{idem.Config{Unmarked: idem.RequireKey}, "DELETE", "/a", ifKeyed},
		{idem.Config{Unmarked: idem.RequireKey, Methods: []string{"DELETE"}}, "DELETE", "/a", always},
		{idem.Config{Methods: []string{"POST"}}, "DELETE", "/a", passes},
		{idem.Config{}, "GET", "/a", passes},
		{idem.Config{Methods: []string{"delete"}}, "DELETE", "/a", ifKeyed},
		{idem.Config{Methods: []string{"delete"}}, "POST", "/a", passes},
		{idem.Config{Unmarked: idem.RequireKey}, "POST", "/a", always},
		{idem.Config{Unmarked: idem.Unguarded}, "POST", "/a", passes},
		{idem.Config{Unmarked: idem.Unguarded, Routes: routes}, "DELETE", "/cards/1", always},
		{idem.Config{Routes: routes}, "POST", "/orders/1/pay", always},
		{idem.Config{Routes: routes}, "DELETE", "//cards/./1/", always},
		{idem.Config{Routes: routes}, "DELETE", "/Cards/1", always},
		{idem.Config{Routes: routes}, "GET", "/orders/1", passes},
		{idem.Config{Routes: routes}, "POST", "/cards/1", ifKeyed},
		{idem.Config{Unmarked: idem.RequireKey, Routes: routes}, "POST", "/notes", ifKeyed},
		{idem.Config{Routes: routes, Skip: func(*http.Request) bool { return true }}, "POST", "/orders/1", passes},
	} {
		s := newShop(t, row.config, idem.Route{})
		s.handler = s.guard.Middleware(s.app())
		send := func(key string) reply { return s.post(key, method(row.method), path(row.path)) }

		got := passes
		if first, second := send("K"), send("K"); first.Body.String() == second.Body.String() {
			got = ifKeyed
		}
		if send("").Code == http.StatusBadRequest {
			got = always
		}
		assert.Equal(t, row.want, got, "%+v", row)
	}
}

func TestUnguardedRequestIsUntouched(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	client, sent := httptest.NewRecorder(), request("")
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		assert.Same(t, client, w)
		assert.Same(t, sent, r)
	}
	s.guard.Middleware(s.app()).ServeHTTP(client, sent)
	s.ran(1)
}

func TestRequireInsideMiddleware(t *testing.T) {
	hidden := func(h http.Handler) http.Handler { return http.HandlerFunc(h.ServeHTTP) }
	resumable := idem.Route{Resumable: true, Namespace: "pay"}

	t.Run("on a ServeMux the route's settings hold", func(t *testing.T) {
		s := newShop(t, idem.Config{}, resumable)
		mux := http.NewServeMux()
		mux.Handle("POST /payments", s.handler)
		s.handler = s.guard.Middleware(mux)
		s.answer(500)
		s.post("K")
		s.handle = nil
		s.post("K").isFresh(201, "run 2")
		s.post("K").isReplay(201, "run 2")
	})
	t.Run("with equal settings it is claimed once", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handler = s.guard.Middleware(hidden(s.handler))
		s.post("").isProblem(400, idem.ErrKeyMissing)
		s.post("K").isFresh(201, "run 1")
		s.post("K").isReplay(201, "run 1")
	})
	t.Run("with other settings the set-up is refused", func(t *testing.T) {
		s := newShop(t, idem.Config{}, resumable)
		s.handler = s.guard.Middleware(hidden(s.handler))
		assert.Contains(t, s.post("K").isProblem(500, idem.ErrGuardedTwice).Detail, "Config.Routes")
		s.ran(0)
		assert.Empty(t, s.unknown())
		s.instance(s.config, idem.Route{}).post("K").isFresh(201, "run 1")
	})
	t.Run("a handler that goes on after the refusal still runs once", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		inner := s.guard.Require(s.app(), resumable)
		s.handle = func(_ http.ResponseWriter, r *http.Request) { inner.ServeHTTP(httptest.NewRecorder(), r) }
		s.post("K")
		s.post("K").isReplay(200, "")
		s.ran(1)
	})
	t.Run("a finished request's context holds no claim", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		var finished context.Context
		s.handle = func(_ http.ResponseWriter, r *http.Request) { finished = context.WithoutCancel(r.Context()) }
		s.post("K")
		s.post("K", func(r *http.Request) { *r = *r.WithContext(finished) }).isReplay(200, "")
	})
}

func TestOwnHeaderAndErrorShape(t *testing.T) {
	s := newShop(t, idem.Config{KeyHeader: "x-request-key", WriteProblem: func(w http.ResponseWriter, _ *http.Request, p *idem.Problem) {
		assert.ErrorIs(t, p, idem.ErrKeyMissing)
		http.Error(w, p.Detail, http.StatusTeapot)
	}}, idem.Route{})
	r := s.post("K")
	assert.Equal(t, http.StatusTeapot, r.Code)
	assert.Contains(t, r.Body.String(), "X-Request-Key")
	s.post("", header("X-Request-Key", "K")).isFresh(201, "run 1")
}

func TestWrongSettingsAreNamed(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	route := func(pattern string, r idem.Route) idem.Config {
		return idem.Config{Routes: map[string]idem.Route{pattern: r}}
	}
	for want, config := range map[string]idem.Config{
		"Prefix and PrefixFunc":      {Prefix: "a", PrefixFunc: func(*http.Request) string { return "b" }},
		"KeySecret":                  {KeySecret: []byte("short")},
		"Unmarked":                   {Unmarked: 9},
		"Methods":                    {Methods: []string{"get"}},
		"KeyHeader":                  {KeyHeader: "a b"},
		"ReplayHeader":               {ReplayHeader: "a:"},
		"OmitHeaders":                {OmitHeaders: []string{""}},
		"MaxBody":                    {MaxBody: -1},
		"MaxResponse":                {MaxResponse: 1 << 30},
		"MaxBuffered":                {MaxBuffered: 1 << 20},
		"ClientTimeout":              {ClientTimeout: -1},
		"ClaimTTL is 30ns":           {ClaimTTL: 30},
		"ResponseTTL":                {ResponseTTL: -time.Hour},
		"KeyLength":                  {Downstream: downstream.Config{Providers: map[string]downstream.Limits{"bank": {KeyLength: 8}}}},
		`"POST /a": Timeout`:         route("POST /a", idem.Route{Timeout: -1}),
		`"POST /a": Wait`:            route("POST /a", idem.Route{Wait: -1}),
		`"POST /a": ReleaseOn`:       route("POST /a", idem.Route{ReleaseOn: []int{200}}),
		`Providers names "strpie"`:   route("POST /a", idem.Route{Providers: []string{"strpie"}}),
		`"a..b" is not a field path`: route("POST /a", idem.Route{Fingerprint: idem.Fingerprint{Exclude: []string{"a..b"}}}),
		`"POST /{": pattern`:         route("POST /{", idem.Route{}),
		"{id} for :id":               route("POST /a/:id", idem.Route{}),
		"capitals":                   route("post /a", idem.Route{}),
		"no effect":                  route("GET /a", idem.Route{}),
		"conflicts":                  {Routes: map[string]idem.Route{"POST /{a}/b": {}, "POST /a/{b}": {}}},
	} {
		config.Caller = userHeader
		_, err := idem.New(s.memory, config)
		require.ErrorContains(t, err, want)
		assert.IsType(t, &idem.SettingError{}, err)
		assert.NotContains(t, err.Error(), ".go:")
	}

	_, err := idem.New(s.memory, idem.Config{})
	require.ErrorContains(t, err, "SingleCaller")
	_, err = idem.New(nil, s.config)
	require.ErrorContains(t, err, "store")
	assert.PanicsWithError(t, "idem: Wait is negative", func() { s.guard.Require(s.app(), idem.Route{Wait: -1}) })
}

func TestA401HasAChallenge(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	assert.Equal(t, "Bearer", s.post("K", header("X-User", "")).Header().Get("WWW-Authenticate"))

	guarded := s.handler
	s.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		guarded.ServeHTTP(w, r)
	})
	assert.Equal(t, "Basic", s.post("K", header("X-User", "")).Header().Get("WWW-Authenticate"))
}
