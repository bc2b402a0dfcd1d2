// Package idemotel records what idem does as OpenTelemetry spans.
package idemotel

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/idem/idem/observe"
)

// Observer makes a span of each operation, as a child of the one in its context.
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
	return ctx, func(outcome string) {
		span.SetAttributes(attribute.String("idem.outcome", outcome))
		if observe.Failed(outcome) {
			span.SetStatus(codes.Error, outcome)
		}
		span.End()
	}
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
