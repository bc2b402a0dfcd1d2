package simulation

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/idem/idem"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var clientKeys = []string{"k1", "k2"}

// serve puts a handler behind the instance's guard, on a default route and on a resumable one.
func (in *instance) serve(config idem.Config, handler http.HandlerFunc) {
	config.Caller = func(r *http.Request) (string, error) { return requestOf(r).Caller, nil }
	config.Logger = quiet
	in.guard = must(idem.New(in.store, config))
	in.routes = map[bool]http.Handler{
		false: in.guard.Require(handler, idem.Route{}), true: in.guard.Require(handler, idem.Route{Resumable: true}),
	}
}

func newPost(ctx context.Context, request checker.Request, amount int) *http.Request {
	post := must(http.NewRequestWithContext(ctx, http.MethodPost, "http://shop.test/pay", strings.NewReader(fmt.Sprint("amount=", amount))))
	post.Header = http.Header{"X-User": {request.Caller}, "Idempotency-Key": {request.Key}, "Content-Type": {"application/x-www-form-urlencoded"}}
	return post
}

func requestOf(r *http.Request) checker.Request {
	return checker.Request{Caller: r.Header.Get("X-User"), Key: r.Header.Get("Idempotency-Key")}
}
