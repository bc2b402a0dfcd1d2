package observe

import (
	"context"
	"net/http"
)

// HTTPCall is one HTTP request that an operation sent to a provider. It has no path, since a path
// holds IDs.
type HTTPCall struct {
	Method, Host string
	// Status is zero if no response came.
	Status int
}

type httpListenerKey struct{}

// OnHTTPCall is for an [Observer]. It returns a context whose operation tells listen of each HTTP
// request that it has sent.
func OnHTTPCall(ctx context.Context, listen func(HTTPCall)) context.Context {
	return context.WithValue(ctx, httpListenerKey{}, listen)
}

// ReportHTTPCall tells the listener in a request's context, if there is one, how the request ended.
// The response is nil if none came.
func ReportHTTPCall(request *http.Request, response *http.Response) {
	listen, ok := request.Context().Value(httpListenerKey{}).(func(HTTPCall))
	if !ok {
		return
	}
	call := HTTPCall{Method: HTTPMethod(request.Method), Host: request.URL.Hostname()}
	if response != nil {
		call.Status = response.StatusCode
	}
	listen(call)
}

// HTTPMethod returns a standard method as it is, and "_OTHER" for one that a client made up.
func HTTPMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch,
		http.MethodDelete, http.MethodConnect, http.MethodOptions, http.MethodTrace:
		return method
	default:
		return "_OTHER"
	}
}
