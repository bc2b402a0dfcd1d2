// Package idemotel records what idem does as OpenTelemetry spans.
package idemotel

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/idem/idem/observe"
)

// Observer makes a span of each operation, as a child of the one in its context. So put
// your HTTP tracing outside the guard.
type Observer struct{ tracer trace.Tracer }

// New returns an observer whose spans go to provider.
func New(provider trace.TracerProvider) *Observer {
	return &Observer{tracer: provider.Tracer("github.com/idem/idem")}
}

// Begin implements [observe.Observer].
func (o *Observer) Begin(ctx context.Context, area observe.Area, name string) (context.Context, func(outcome string)) {
	// Polls for work and scrapes would otherwise start many empty traces a second.
	if area == observe.Store && !trace.SpanFromContext(ctx).IsRecording() {
		return ctx, func(string) {}
	}
	ctx, span := o.tracer.Start(ctx, "idem."+string(area)+" "+name, trace.WithSpanKind(kindOf(area)))
	if area == observe.Provider || area == observe.Lookup {
		ctx = observe.OnHTTPCall(ctx, func(call observe.HTTPCall) { describeCall(span, call) })
	}
	return ctx, func(outcome string) {
		span.SetAttributes(attribute.String("idem.outcome", outcome))
		if observe.Failed(outcome) {
			span.SetStatus(codes.Error, outcome)
		}
		span.End()
	}
}

// describeCall gives a span the attributes of its latest call, and an event for each call, since a
// write may be retried and a lookup may take several pages.
func describeCall(span trace.Span, call observe.HTTPCall) {
	attributes := []attribute.KeyValue{semconv.HTTPRequestMethodKey.String(call.Method), semconv.ServerAddress(call.Host)}
	if call.Status != 0 {
		attributes = append(attributes, semconv.HTTPResponseStatusCode(call.Status))
	}
	span.SetAttributes(attributes...)
	span.AddEvent("http call", trace.WithAttributes(attributes...))
}

func kindOf(area observe.Area) trace.SpanKind {
	switch area {
	case observe.Provider, observe.Lookup, observe.Store:
		return trace.SpanKindClient
	case observe.Event:
		return trace.SpanKindConsumer
	default:
		return trace.SpanKindInternal
	}
}
