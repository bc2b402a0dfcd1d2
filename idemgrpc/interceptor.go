// Package idemgrpc puts a guard in front of the unary methods of a grpc-go server. It is a package of
// its own so that other programs do not link gRPC.
package idemgrpc

import (
	"context"
	"net/http"

	"google.golang.org/grpc"

	"github.com/idem/idem"
)

// UnaryServerInterceptor guards unary calls as [idem.Guard.Middleware] guards requests. Chain it after
// the interceptor that authenticates.
//
// The guard's settings see each call as a POST to /package.Service/Method, with the call's context,
// its peer, and its metadata as headers. So the key is the metadata entry idempotency-key, or the
// route's KeyField. A replay has the first call's message or status, its metadata, and
// idempotent-replayed: true. A response that an operator gave arrives as ALREADY_EXISTS.
func UnaryServerInterceptor(guard *idem.Guard) grpc.UnaryServerInterceptor {
	guarded := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Context().Value(callKey{}).(*call).run(r.Context(), w)
	}))
	return func(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		c := &call{method: info.FullMethod, request: request, handler: handler, header: http.Header{}}
		guarded.ServeHTTP(c, newRequest(context.WithValue(ctx, callKey{}, c), info.FullMethod, request))
		return c.result(ctx)
	}
}

type callKey struct{}

// call is one unary call, and the response writer to which the guard gives its result.
type call struct {
	method  string
	request any
	handler grpc.UnaryHandler

	// ran says that response and err are the handler's.
	ran      bool
	response any
	err      error

	header  http.Header
	status  int
	replay  []byte
	problem *idem.Problem
}

// Header implements [http.ResponseWriter].
func (c *call) Header() http.Header { return c.header }

// WriteHeader implements [http.ResponseWriter].
func (c *call) WriteHeader(status int) { c.status = status }

// Write implements [http.ResponseWriter].
func (c *call) Write(p []byte) (int, error) {
	if !c.ran {
		c.replay = append(c.replay, p...)
	}
	return len(p), nil
}

// TakeProblem receives the guard's refusal, in place of its JSON.
func (c *call) TakeProblem(problem *idem.Problem) { c.problem = problem }

// run calls the handler, and writes its result to w for the guard to store.
func (c *call) run(ctx context.Context, w http.ResponseWriter) {
	c.ran = true
	if w == http.ResponseWriter(c) { // The guard has passed the call on.
		c.response, c.err = c.handler(ctx, c.request)
		return
	}
	stream := &heldStream{method: c.method}
	c.response, c.err = c.handler(grpc.NewContextWithServerTransportStream(ctx, stream), c.request)
	stream.copyTo(w.Header())
	if err := writeResult(w, c.response, c.err); err != nil {
		idem.MarkUnknown(ctx, "the handler's response could not be encoded")
	}
}

// result returns what the client gets, and sends the metadata that goes with it.
func (c *call) result(ctx context.Context) (any, error) {
	if c.problem != nil {
		return nil, Status(c.problem).Err()
	}
	sendMetadata(ctx, c.header)
	if c.ran {
		return c.response, c.err
	}
	return readResult(c.status, c.header, c.replay)
}
