package server

import (
	"bufio"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/felixge/httpsnoop"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/patterns"
	"github.com/idem/idem/observe"
)

// traced makes a server span of each request, in the trace that its traceparent names. It is not
// otelhttp, which would export paths and user agents: a span of idem's never holds a client's text.
func (s *Server) traced(next http.Handler) http.Handler {
	if s.traces == nil {
		return next
	}
	tracer := s.traces.Tracer("github.com/idem/idem")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" || r.URL.Path == "/livez" || r.URL.Path == "/metrics" {
			next.ServeHTTP(w, r) // probes and scrapes would drown the other traces
			return
		}
		method, scheme := observe.HTTPMethod(r.Method), "http"
		if r.TLS != nil {
			scheme = "https"
		}
		ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
		ctx, span := tracer.Start(ctx, method, trace.WithSpanKind(trace.SpanKindServer),
			trace.WithAttributes(semconv.HTTPRequestMethodKey.String(method), semconv.URLScheme(scheme)))
		defer span.End()

		r = r.WithContext(ctx)
		status := serveForStatus(next, w, r)
		span.SetAttributes(semconv.HTTPResponseStatusCode(status))
		if status >= http.StatusInternalServerError {
			span.SetAttributes(semconv.ErrorTypeKey.String(strconv.Itoa(status)))
			span.SetStatus(codes.Error, "")
		}
		// A pattern may start with a method and a host.
		if slash := strings.IndexByte(r.Pattern, '/'); slash >= 0 {
			route := r.Pattern[slash:]
			span.SetAttributes(semconv.HTTPRoute(route))
			span.SetName(method + " " + route)
		}
	})
}

// serveForStatus serves a request, and returns the status of its response.
func serveForStatus(handler http.Handler, w http.ResponseWriter, r *http.Request) int {
	status := http.StatusOK
	handler.ServeHTTP(httpsnoop.Wrap(w, httpsnoop.Hooks{
		WriteHeader: func(write httpsnoop.WriteHeaderFunc) httpsnoop.WriteHeaderFunc {
			return func(code int) {
				if code >= http.StatusOK {
					status = code
				}
				write(code)
			}
		},
		Hijack: func(hijack httpsnoop.HijackFunc) httpsnoop.HijackFunc {
			return func() (net.Conn, *bufio.ReadWriter, error) {
				status = http.StatusSwitchingProtocols
				return hijack()
			}
		},
	}), r)
	return status
}

// withRoutePatterns tells a request's span which of the gateway's routes it matched.
func (s *Server) withRoutePatterns(gateway http.Handler, settings map[string]idem.Route) http.Handler {
	if s.traces == nil {
		return gateway
	}
	var routes patterns.Table[string]
	for pattern := range settings {
		_ = routes.Add(pattern, pattern) // the guard has accepted the same patterns
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gateway.ServeHTTP(w, r)
		r.Pattern = routes.FindLoosely(r)
	})
}
