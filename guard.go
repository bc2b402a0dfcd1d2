package idem

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/cors"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/patterns"
	"github.com/idem/idem/store"
)

// requestOverhead is charged to the budget for each request. It covers the first
// buffers, and bounds a flood of empty requests too.
const requestOverhead = 4 * smallBuffer

// Guard runs each keyed request once. It is safe for concurrent use, and any
// number of guards, in any number of processes, may share a store.
type Guard struct {
	config       Config
	manager      *claim.Manager
	routes       patterns.Table[*route]
	unmarked     *route
	keyHeaders   []string
	cors         cors.Policy
	omitted      map[string]bool
	quotas       *quotas
	stopping     atomic.Bool
	stopBackfill func()
}

// New returns a guard that keeps its records in st. A wrong setting gives a
// [*SettingError].
func New(st store.Store, config Config) (*Guard, error) {
	g := &Guard{config: config.withDefaults()}
	if err := g.init(st); err != nil {
		return nil, err
	}
	g.stopBackfill = claim.StartBackfill(st, g.config.Logger)
	return g, nil
}

func (g *Guard) init(st store.Store) (wrongSetting *SettingError) {
	config := &g.config
	if st == nil {
		return wrong("the store", "is nil")
	}
	if err := config.validate(); err != nil {
		return err
	}
	deriver, err := downstream.New(config.Downstream)
	if err != nil {
		return wrong("Downstream", "is wrong: "+err.Error())
	}
	g.manager = claim.NewManager(claim.Config{
		Store: observed.Store(st, config.Observer), Secret: config.KeySecret, Deriver: deriver, Logger: config.Logger,
		Budget: budget.New(int64(config.MaxBuffered)),
	})
	g.quotas = newQuotas(config.Quota)
	g.omitted = omittedHeaders(config)
	g.keyHeaders = []string{config.KeyHeader}
	for _, name := range config.ExtraKeyHeaders {
		g.keyHeaders = append(g.keyHeaders, http.CanonicalHeaderKey(name))
	}
	if !config.DisableCORS {
		g.cors.KeyHeaders = g.keyHeaders
	}

	g.unmarked, wrongSetting = g.compile(Route{Optional: config.Unmarked != RequireKey})
	if wrongSetting != nil {
		return wrongSetting
	}
	for _, pattern := range slices.Sorted(maps.Keys(config.Routes)) {
		if err := g.addRoute(pattern, config.Routes[pattern]); err != nil {
			err.Route = pattern
			return err
		}
	}
	return nil
}

func (g *Guard) addRoute(pattern string, settings Route) *SettingError {
	if method, _, _ := strings.Cut(pattern, " "); isSafe(method) {
		return wrong("pattern", "names "+method+", which has no effect to guard")
	}
	compiled, wrongSetting := g.compile(settings)
	if wrongSetting != nil {
		return wrongSetting
	}
	compiled.pattern = pattern
	if err := g.routes.Add(pattern, compiled); err != nil {
		return wrong("pattern", err.Error())
	}
	return nil
}

// Require guards one handler, for every method but GET, HEAD, OPTIONS and TRACE.
// Like [http.ServeMux.Handle], it panics if its settings are wrong.
func (g *Guard) Require(next http.Handler, settings Route) http.Handler {
	compiled, err := g.compile(settings)
	if err != nil {
		panic(err)
	}
	return &guardedHandler{guard: g, route: compiled, next: next}
}

type guardedHandler struct {
	guard *Guard
	route *route
	next  http.Handler
}

func (h *guardedHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.guard.serve(w, r, h.route, r.Pattern, h.next)
}

// Middleware guards the routes of [Config.Routes], and treats all others as
// [Config.Unmarked] says. A request that it does not guard reaches next
// untouched.
//
// If next is an [http.ServeMux], its handlers that [Guard.Require] made keep
// their own settings. Behind any other router, the two must have equal settings, or
// the request gets [ErrGuardedTwice] and does not run.
func (g *Guard) Middleware(next http.Handler) http.Handler {
	mux, _ := next.(*http.ServeMux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := g.routeFor(r)
		var handler http.Handler
		var pattern string
		if route != nil && mux != nil {
			handler, pattern = mux.Handler(r)
		}
		if route == nil || isGuarded(handler) {
			next.ServeHTTP(w, r)
			return
		}
		if route.pattern != "" {
			pattern = route.pattern
		}
		g.serve(w, r, route, pattern, next)
	})
}

func isGuarded(handler http.Handler) bool {
	_, ok := handler.(*guardedHandler)
	return ok
}

// routeFor returns nil if the middleware leaves r alone.
func (g *Guard) routeFor(r *http.Request) *route {
	if isSafe(r.Method) {
		return nil
	}
	if route := g.routes.FindLoosely(r); route != nil {
		return route
	}
	if g.config.Unmarked == Unguarded || !g.guardsMethodOf(r) {
		return nil
	}
	return g.unmarked
}

func (g *Guard) guardsMethodOf(r *http.Request) bool {
	switch {
	case len(g.config.Methods) > 0:
		return slices.Contains(g.config.Methods, r.Method)
	case r.Method == http.MethodDelete:
		return g.hasKeyHeader(r)
	}
	return r.Method == http.MethodPost || r.Method == http.MethodPut || r.Method == http.MethodPatch
}

// Shutdown refuses new claims with 503, and waits until running handlers have
// ended and their outcomes are stored. Call it after [http.Server.Shutdown] and
// before closing the store. It gives up on a store that is full after a few seconds.
func (g *Guard) Shutdown(ctx context.Context) error {
	g.stopping.Store(true)
	g.stopBackfill()
	return g.manager.Drain(ctx)
}

// admit takes a new request's first share of the budget.
func (g *Guard) admit(share *budget.Share) *Problem {
	// In this order, Shutdown either sees the share or has been observed.
	if !share.Take(requestOverhead) {
		return overloaded()
	}
	if g.stopping.Load() {
		return ErrShuttingDown.with("This instance is stopping and did not run the request. Retry it with the same key.")
	}
	return nil
}

// acquire claims a request. If it may not run, the result is the record that it met, with
// a problem unless that has a response to replay.
func (g *Guard) acquire(ctx context.Context, request *claim.Request) (*claim.Claim, claim.Repeat, *Problem) {
	held, repeat, err := g.manager.Acquire(ctx, request)
	switch {
	case err == nil && (held != nil || repeat.Verdict == claim.Replay):
		return held, repeat, nil
	case err == nil:
		return nil, repeat, repeatProblem(request, &repeat)
	case errors.Is(err, fingerprint.ErrTooDeep):
		return nil, repeat, ErrBodyTooDeep.with(fmt.Sprintf("The request was not run. Nest JSON at most %d deep.", fingerprint.MaxDepth))
	default:
		g.config.Logger.ErrorContext(ctx, "could not claim a request", "error", err)
		return nil, repeat, storeProblem(err)
	}
}
