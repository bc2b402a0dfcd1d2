package idem

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/rpc"
)

// exchange is one run of a handler under a claim. It is the handler's
// ResponseWriter, and holds the response back until it is stored.
type exchange struct {
	guard   *Guard
	route   *route
	key     string
	claim   *claim.Claim
	client  http.ResponseWriter
	request *http.Request
	share   budget.Share
	input   bufferedBody

	// before is the response header as outer middleware left it.
	before http.Header
	status int
	body   []byte
	flow   flow
	// problem is why a response that was too large to hold could not be sent.
	problem *Problem
	// guardedTwice says that an inner guard refused to run the handler.
	guardedTwice atomic.Bool
}

// exchangeOf returns the exchange whose running handler ctx belongs to, or nil.
func exchangeOf(ctx context.Context) *exchange {
	if held := claim.FromContext(ctx); held != nil && !held.Interrupted() {
		x, _ := held.Holder.(*exchange)
		return x
	}
	return nil
}

// admitInner answers a second guard that meets the request inside the first.
// The claim is made, so it can only go on if its settings are the same.
func (x *exchange) admitInner(g *Guard, inner *route) *Problem {
	if g == x.guard && inner.treatsKeysLike(x.route) {
		return nil
	}
	const fix = "Guard.Require is inside Guard.Middleware, with other settings. Move them to Config.Routes, or mount the route outside the middleware."
	g.config.Logger.Error("a route is guarded twice. "+fix, "method", x.request.Method, "path", x.request.URL.Path)
	x.guardedTwice.Store(true)
	return ErrGuardedTwice.with("The inner handler was not run. " + fix)
}

// run calls the handler, stores how it ended and sends its response, or else
// returns the problem to send.
func (x *exchange) run(next http.Handler, body *requestBody, buffers *buffers) (problem *Problem) {
	defer x.share.Release()
	defer x.claim.Close()
	defer x.input.Close()
	x.claim.Holder = x
	x.input.rest = body.read
	x.body = buffers.response[:0]
	if header := x.client.Header(); len(header) > 0 {
		x.before = header.Clone()
	}

	returned := false
	defer func() {
		if !returned {
			problem = x.aborted(recover())
		}
	}()
	next.ServeHTTP(x, x.handlerRequest(body))
	returned = true

	if x.flow == holding {
		x.problem = x.conclude(buffers.header[:0])
	}
	if x.problem != nil {
		x.flow = discarding
		x.resetHeader()
	}
	return x.problem
}

func (x *exchange) handlerRequest(body *requestBody) *http.Request {
	r := x.request.WithContext(x.claim.Context())
	if body.whole {
		r.Body, r.GetBody = &x.input, nil
		r.ContentLength, r.TransferEncoding = int64(len(x.input.rest)), nil
	} else {
		r = body.restoreTo(r)
	}
	// A compressed response could not be replayed to a client that cannot read it.
	for _, name := range [...]string{"Accept-Encoding", "Grpc-Accept-Encoding", "Connect-Accept-Encoding"} {
		if _, ok := r.Header[name]; ok {
			r.Header = maps.Clone(r.Header)
			delete(r.Header, name)
		}
	}
	return r
}

// conclude completes a request whose handler has returned.
func (x *exchange) conclude(buffer []byte) *Problem {
	header := x.client.Header()
	markTrailers(header)
	answer := x.takeAnswer()
	rpcStatus, rpcErr := rpc.Status(answer.response.Status, header, x.body)
	answer.response.RPCStatus = rpcStatus

	completion, declared := x.claim.Declared()
	if !declared {
		switch {
		// Only a success is believed once the context has ended: anything else may be
		// the handler's way of reporting just that.
		case (x.status == 0 || answer.response.EffectiveStatus() >= 400 || rpcErr != nil) && x.claim.Interrupted():
			return x.fail(reasonTimeout, ErrTimeout)
		case x.cutShort() || rpcErr != nil:
			return x.fail(reasonCutShort, ErrCutShort)
		case x.status == 0 && answersLater(x.client):
			completion = unknown("the handler returned an error for Echo to render outside the guard; render it inside, as idem's guide to routers shows")
		default:
			completion = x.route.completion(&answer, x.claim)
		}
	}
	if completion.Phase == claim.Answered {
		completion.Response.Header = x.guard.appendHeader(buffer, header, x.before)
		completion.Response.Body = x.body
	}
	if problem := finishProblem(x.claim.Finish(completion)); problem != nil {
		return problem
	}
	x.flow = passing
	if x.status != 0 {
		_ = x.guard.send(x.client, x.request, x.status, x.body, x.guard.config.ClientTimeout) // A client that has gone can retry.
	}
	return nil
}

func (x *exchange) finalStatus() int { return cmp.Or(x.status, http.StatusOK) }

// takeAnswer reads the headers that are meant for the guard, and removes them from the response.
func (x *exchange) takeAnswer() answer {
	header := x.client.Header()
	a := answer{response: claim.Response{Status: x.finalStatus()}}
	a.guardedTwice = x.guardedTwice.Load() && a.response.Status >= 400
	if values := header[releaseHeader]; len(values) > 0 {
		// Only a plain "true" releases; any other value errs towards running once.
		a.release = len(values) == 1 && strings.EqualFold(values[0], "true")
		a.keep = !a.release
		delete(header, releaseHeader)
	}
	for _, name := range [...]string{unknownHeader, http.TrailerPrefix + unknownHeader} {
		if values := header[name]; len(values) > 0 {
			x.claim.MarkUnknown(strings.Join(values, "; "))
			delete(header, name)
		}
	}
	return a
}

// cutShort reports whether the handler wrote less than it said it would.
func (x *exchange) cutShort() bool {
	values := x.client.Header()["Content-Length"]
	if len(values) == 0 || !bodyAllowed(x.status) {
		return false
	}
	declared, err := strconv.Atoi(values[0])
	return err == nil && declared > len(x.body)
}

// fail ends the request as unknown, and returns what to tell the client.
func (x *exchange) fail(unknownReason string, as ProblemType) *Problem {
	x.flow = discarding
	if problem := finishProblem(x.claim.Finish(unknown(unknownReason))); problem != nil && problem.Type == ErrTakenOver {
		return problem
	}
	return as.with(x.route.afterUnknown())
}

// aborted completes a request whose handler panicked, or ended its goroutine. The
// panic goes on to whatever recovers and reports panics, unless it only asks to
// abort a response of which nothing has been sent.
func (x *exchange) aborted(panicked any) *Problem {
	abort := panicked == http.ErrAbortHandler //nolint:errorlint // net/http compares it so too
	if x.flow == holding {
		switch {
		case !abort:
			x.problem = x.fail(reasonPanic, ErrUnknown)
		case x.claim.Interrupted():
			x.problem = x.fail(reasonTimeout, ErrTimeout)
		default:
			x.problem = x.fail(reasonCutShort, ErrCutShort)
		}
	}
	if x.problem != nil {
		x.resetHeader()
	}
	if panicked != nil && (!abort || x.problem == nil) {
		// Echo believes that the discarded response was sent, so its recovery sends none.
		if x.problem != nil && x.status != 0 && answersLater(x.client) {
			x.client.WriteHeader(http.StatusInternalServerError)
		}
		x.flow = passing
		panic(panicked)
	}
	return x.problem
}

// resetHeader takes back the headers of a response that will not be sent.
func (x *exchange) resetHeader() {
	header := x.client.Header()
	clear(header)
	maps.Copy(header, x.before)
}

// answersLater reports whether w is Echo's, which renders a handler's error after
// the middleware has returned. There, silence does not mean 200.
func answersLater(w http.ResponseWriter) bool {
	for {
		switch writer := w.(type) {
		case interface{ Before(func()) }:
			return true
		case interface{ Unwrap() http.ResponseWriter }:
			w = writer.Unwrap()
		default:
			return false
		}
	}
}
