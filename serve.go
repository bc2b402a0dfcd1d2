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

// incoming is a request on its way through the guard, up to the point where it runs.
type incoming struct {
	client http.ResponseWriter
	http   *http.Request
	route  *route
	next   http.Handler
	share  budget.Share
	// buffers is nil until the request is admitted.
	buffers *buffers
	body    requestBody
}

// serve guards one request under a route's settings, or passes it on. pattern is what
// the request matched, if that is known.
func (g *Guard) serve(w http.ResponseWriter, r *http.Request, route *route, pattern string, next http.Handler) {
	if isSafe(r.Method) || route.Optional && route.keyField == nil && !g.hasKeyHeader(r) || g.config.Skip != nil && g.config.Skip(r) {
		next.ServeHTTP(w, r)
		return
	}
	setReadDeadline(w, r, g.config.ClientTimeout)
	in := incoming{client: w, http: r, route: route, next: next, share: g.manager.Budget.Share()}
	defer in.release()

	key, problem := g.findKey(&in)
	if problem != nil && problem.Type == ErrKeyMissing && route.Optional {
		in.passOn()
		return
	}
	if outer := exchangeOf(r.Context()); problem == nil && outer != nil && outer.key == key {
		if route.Mode != Observe {
			problem = outer.admitInner(g, route)
		}
		if problem == nil {
			in.passOn()
			return
		}
	}

	var observed observation
	ctx, end := observe.Begin(r.Context(), g.config.Observer, observe.Request, "http")
	if g.config.Observer != nil {
		defer func() { end(observed.outcome()) }()
	}
	request := claim.Request{
		Identity: claim.Identity{Key: key}, Subject: fingerprint.Subject{Rules: &route.rules, Request: r},
		Policy: &route.policy, Route: pattern,
	}
	if problem == nil {
		problem = g.identify(r, route, &request.Identity)
	}
	if problem == nil {
		problem = g.serveKeyed(ctx, &in, &request, &observed)
	} else if route.Mode == Observe {
		g.passUnidentified(&in, &request, problem, &observed)
		problem = nil
	}
	observed.returned = true
	if problem != nil {
		observed.err = problem
		g.refuse(&in, problem)
	}
}

func (in *incoming) release() {
	in.share.Release()
	if in.buffers != nil {
		bufferPool.Put(in.buffers)
	}
}

// passOn hands the request to its handler, unguarded, with all of its body.
func (in *incoming) passOn() {
	r := in.http
	setReadDeadline(in.client, r, 0)
	if in.buffers != nil {
		r = in.body.restoreTo(r)
	}
	in.next.ServeHTTP(in.client, r)
}

// serveKeyed runs or replays a request, or else returns the problem to send.
func (g *Guard) serveKeyed(ctx context.Context, in *incoming, request *claim.Request, observed *observation) *Problem {
	var held *claim.Claim
	var found claim.Repeat
	problem := g.takeBody(in)
	if problem == nil {
		request.Subject.Body = in.body.read
		quotaWait := g.quotas.wait(&request.Identity)
		request.OverQuota = quotaWait > 0
		held, found, problem = g.acquire(ctx, request)
		if problem != nil && problem.Type == ErrOverQuota {
			problem.RetryAfter = quotaWait
		}
	}
	switch {
	case held == nil && in.route.Mode == Observe:
		held = g.runAnyway(ctx, in, request, &found, problem)
	case problem != nil:
		return problem
	case held == nil:
		return g.replay(in.client, in.http, &found.Response, &in.share)
	}
	observed.held = held
	defer g.quotas.charge(&request.Identity, held)
	x := &exchange{guard: g, route: in.route, key: request.Key, claim: held, client: in.client, request: in.http, share: g.manager.Budget.Share()}
	return x.run(in.next, &in.body, in.buffers)
}

// identify completes an identity that has its key.
func (g *Guard) identify(r *http.Request, route *route, identity *claim.Identity) *Problem {
	caller, err := g.config.Caller(r)
	problem, isProblem := errors.AsType[*Problem](err)
	switch {
	case isProblem && (!route.Anonymous || problem.Status != http.StatusUnauthorized):
		return problem
	case err == nil && caller != "" || errors.Is(err, errSingleCaller):
		identity.Caller = caller
	case !route.Anonymous:
		return ErrNoCaller.with("A request with an idempotency key must be authenticated. Send valid credentials.").because(err)
	}
	identity.Anonymous = route.Anonymous
	identity.Namespace = route.Namespace
	identity.Prefix = g.config.Prefix
	if g.config.PrefixFunc != nil {
		identity.Prefix = g.config.PrefixFunc(r)
	}
	return nil
}

// problemTaker is a response writer that does not speak HTTP, such as the gRPC interceptor's.
type problemTaker interface{ TakeProblem(*Problem) }

func (g *Guard) refuse(in *incoming, problem *Problem) {
	if taker, ok := in.client.(problemTaker); ok {
		taker.TakeProblem(problem)
		return
	}
	if !in.body.whole && (problem.Type == ErrOverloaded || problem.Type == ErrShuttingDown) {
		skipTheBody(in.client, in.http)
	}
	g.cors.Share(in.client.Header(), in.http, in.route.keyField != nil)
	g.config.WriteProblem(in.client, in.http, problem)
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
