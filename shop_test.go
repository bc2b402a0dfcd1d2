package idem_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

const order = `{"amount":500,"currency":"usd"}`

// shop is one instance of an application, with a handler that counts its runs.
type shop struct {
	t       *testing.T
	memory  *memstore.Store
	link    *link
	config  idem.Config
	route   idem.Route
	guard   *idem.Guard
	handler http.Handler
	runs    *atomic.Int32
	// handle is the handler. By default it answers 201 with the number of the run.
	handle http.HandlerFunc
}

// link is an instance's connection to the store, which a test can disturb.
type link struct {
	store.Store
	put atomic.Pointer[func(store.Store, store.Write) (store.Result, error)]
}

func (l *link) Put(ctx context.Context, w store.Write) (store.Result, error) {
	if put := l.put.Load(); put != nil {
		return (*put)(l.Store, w)
	}
	return l.Store.Put(ctx, w)
}

func (l *link) disturb(put func(store.Store, store.Write) (store.Result, error)) { l.put.Store(&put) }
func (l *link) restore()                                                         { l.put.Store(nil) }

func (l *link) fail(err error) {
	l.disturb(func(store.Store, store.Write) (store.Result, error) { return store.Result{}, err })
}

func userHeader(r *http.Request) (string, error) { return r.Header.Get("X-User"), nil }

// inBubble runs a subtest on a fake clock.
func inBubble(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func newShop(t *testing.T, config idem.Config, route idem.Route) *shop {
	t.Helper()
	memory := memstore.New(memstore.Config{})
	t.Cleanup(func() { _ = memory.Close() })
	if config.Caller == nil {
		config.Caller = userHeader
	}
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	return (&shop{t: t, memory: memory, runs: new(atomic.Int32)}).instance(config, route)
}

// secondInstance is another instance on the same store.
func (s *shop) secondInstance() *shop { return s.instance(s.config, s.route) }

func (s *shop) instance(config idem.Config, route idem.Route) *shop {
	s.t.Helper()
	next := &shop{t: s.t, memory: s.memory, link: &link{Store: s.memory}, config: config, route: route, runs: s.runs}
	var err error
	next.guard, err = idem.New(next.link, config)
	require.NoError(s.t, err)
	s.t.Cleanup(func() {
		next.link.restore()
		assert.NoError(s.t, next.guard.Shutdown(context.Background()))
	})
	next.handler = next.guard.Require(next.app(), route)
	return next
}

func (s *shop) app() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		run := s.runs.Add(1)
		if s.handle != nil {
			s.handle(w, r)
			return
		}
		w.WriteHeader(http.StatusCreated)
		fmt.Fprint(w, "run ", run)
	})
}

func (s *shop) answer(status int) {
	s.handle = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// hold makes the handler wait, and then answer 201 "held".
func (s *shop) hold() (release func()) {
	gate := make(chan struct{})
	s.handle = func(w http.ResponseWriter, _ *http.Request) {
		<-gate
		w.WriteHeader(http.StatusCreated)
		_, _ = io.WriteString(w, "held")
	}
	return func() { close(gate) }
}

type edit func(*http.Request)

func header(name string, values ...string) edit {
	return func(r *http.Request) { r.Header[http.CanonicalHeaderKey(name)] = values }
}

func body(text string) edit {
	return func(r *http.Request) {
		r.Body, r.ContentLength = io.NopCloser(strings.NewReader(text)), int64(len(text))
	}
}

func path(path string) edit     { return func(r *http.Request) { r.URL.Path, r.RequestURI = path, path } }
func method(method string) edit { return func(r *http.Request) { r.Method = method } }

func request(key string, edits ...edit) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/payments", strings.NewReader(order))
	r.Header = http.Header{"Content-Type": {"application/json"}, "X-User": {"u1"}}
	if key != "" {
		r.Header.Set("Idempotency-Key", key)
	}
	for _, edit := range edits {
		edit(r)
	}
	return r
}

type reply struct {
	*httptest.ResponseRecorder
	t        *testing.T
	panicked any
}

func (s *shop) post(key string, edits ...edit) (r reply) {
	r = reply{ResponseRecorder: httptest.NewRecorder(), t: s.t}
	defer func() { r.panicked = recover() }()
	s.handler.ServeHTTP(r.ResponseRecorder, request(key, edits...))
	return r
}

// start sends a request, and returns once it can go no further by itself.
func (s *shop) start(key string, edits ...edit) <-chan reply {
	replies := make(chan reply, 1)
	go func() { replies <- s.post(key, edits...) }()
	synctest.Wait()
	return replies
}

func (s *shop) ran(times int) {
	s.t.Helper()
	assert.EqualValues(s.t, times, s.runs.Load(), "runs of the handler")
}

func (s *shop) unknown() (requests []idem.Request) {
	s.t.Helper()
	for request, err := range s.guard.Unknown(context.Background()) {
		require.NoError(s.t, err)
		requests = append(requests, request)
	}
	return requests
}

func (r reply) isFresh(status int, body string) {
	r.t.Helper()
	require.Nil(r.t, r.panicked)
	assert.Equal(r.t, fmt.Sprint(status, " ", body), fmt.Sprint(r.Code, " ", r.Body))
	assert.Empty(r.t, r.Header().Get("Idempotent-Replayed"))
}

func (r reply) isReplay(status int, body string) {
	r.t.Helper()
	assert.Equal(r.t, fmt.Sprint(status, " ", body), fmt.Sprint(r.Code, " ", r.Body))
	assert.Equal(r.t, "true", r.Header().Get("Idempotent-Replayed"))
}

func (r reply) isProblem(status int, kind idem.ProblemType) (problem idem.Problem) {
	r.t.Helper()
	require.Nil(r.t, r.panicked)
	require.Equal(r.t, "application/problem+json", r.Header().Get("Content-Type"), "%d %s", r.Code, r.Body)
	require.NoError(r.t, json.Unmarshal(r.Body.Bytes(), &problem))
	assert.Equal(r.t, kind, problem.Type)
	assert.Equal(r.t, []int{status, status}, []int{r.Code, problem.Status})
	assert.NotEmpty(r.t, problem.Title)
	assert.NotEmpty(r.t, problem.Detail)
	return problem
}

func stripeKey(t *testing.T, ctx context.Context) string { //nolint:revive // t comes first in a test helper
	t.Helper()
	key, err := idem.DownstreamKey(ctx, "stripe", "charge")
	assert.NoError(t, err)
	return key
}
