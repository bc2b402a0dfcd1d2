package idem

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/observe"
)

// serve guards one request under a route's settings, or passes it on. pattern is what
// the request matched, if that is known.
func (g *Guard) serve(w http.ResponseWriter, r *http.Request, route *route, pattern string, next http.Handler) {
	values := r.Header[g.config.KeyHeader]
	if isSafe(r.Method) || route.Optional && len(values) == 0 || g.config.Skip != nil && g.config.Skip(r) {
		next.ServeHTTP(w, r)
		return
	}
	setReadDeadline(w, r, g.config.ClientTimeout)
	key, problem := parseKey(g.config.KeyHeader, values)
	if outer := exchangeOf(r.Context()); problem == nil && outer != nil && outer.key == key {
		problem = outer.admitInner(g, route)
		if problem == nil {
			next.ServeHTTP(w, r)
			return
		}
	}

	var observed observation
	ctx, end := observe.Begin(r.Context(), g.config.Observer, observe.Request, "http")
	if g.config.Observer != nil {
		defer func() { end(observed.outcome()) }()
	}
	if problem == nil {
		request := claim.Request{Identity: claim.Identity{Key: key}, Policy: &route.policy, Route: pattern}
		problem = g.serveKeyed(ctx, w, r, route, &request, next, &observed)
	}
	observed.returned = true
	if problem != nil {
		observed.err = problem
		g.config.WriteProblem(w, r, problem)
	}
}

// serveKeyed runs or replays a request, or else returns the problem to send.
func (g *Guard) serveKeyed(ctx context.Context, w http.ResponseWriter, r *http.Request, route *route, request *claim.Request, next http.Handler, observed *observation) *Problem {
	if problem := g.identify(r, route, &request.Identity); problem != nil {
		return problem
	}

	share := g.manager.Budget.Share()
	defer share.Release()
	if problem := g.admit(&share); problem != nil {
		return withoutTheBody(w, r, problem)
	}
	buffers := bufferPool.Get().(*buffers)
	defer bufferPool.Put(buffers)
	body, problem := g.readBody(w, r, buffers.request[:0], &share)
	if problem != nil {
		return problem
	}

	request.Subject = fingerprint.Subject{Rules: &route.rules, Request: r, Body: body}
	quotaWait := g.quotas.wait(&request.Identity)
	request.OverQuota = quotaWait > 0
	held, stored, problem := g.acquire(ctx, request)
	if problem != nil && problem.Type == ErrOverQuota {
		problem.RetryAfter = quotaWait
	}
	switch {
	case problem != nil:
		return problem
	case held == nil:
		return g.replay(w, r, &stored, &share)
	}
	observed.held = held
	defer g.quotas.charge(&request.Identity, held)
	x := &exchange{guard: g, route: route, key: request.Key, claim: held, client: w, request: r, share: g.manager.Budget.Share()}
	return x.run(next, body, buffers)
}

// identify completes an identity that has its key.
func (g *Guard) identify(r *http.Request, route *route, identity *claim.Identity) *Problem {
	caller, err := g.config.Caller(r)
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if (err != nil || caller == "") && !errors.Is(err, errSingleCaller) {
		return ErrNoCaller.with("A request with an idempotency key must be authenticated. Send valid credentials.").because(err)
	}
	identity.Caller = caller
	identity.Namespace = route.Namespace
	identity.Prefix = g.config.Prefix
	if g.config.PrefixFunc != nil {
		identity.Prefix = g.config.PrefixFunc(r)
	}
	return nil
}

func (g *Guard) replay(w http.ResponseWriter, r *http.Request, stored *claim.Response, share *budget.Share) *Problem {
	if len(stored.Body) > smallBuffer && !share.Take(len(stored.Body)) {
		return overloaded()
	}
	restoreHeader(w.Header(), stored.Header, g.config.ReplayHeader)
	if stored.EffectiveStatus() >= http.StatusBadRequest {
		w.Header().Del("Retry-After") // No wait will change a stored error.
	}
	_ = g.send(w, r, stored.Status, stored.Body, g.config.ClientTimeout) // A client that has gone can retry.
	return nil
}

// send writes a buffered response, which the client has so long to take.
func (g *Guard) send(w http.ResponseWriter, r *http.Request, status int, body []byte, within time.Duration) error {
	if len(body) > smallBuffer {
		if server := serverOf(r); server != nil && server.WriteTimeout == 0 {
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(within)) // Not every writer can.
		}
	}
	w.WriteHeader(status)
	if len(body) == 0 {
		return nil
	}
	_, err := w.Write(body)
	return err
}
