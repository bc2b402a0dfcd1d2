package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// lastSpans is how long a stopping server waits for a collector to take them.
const lastSpans = 3 * time.Second

// openTraces returns nil unless OpenTelemetry's standard variables ask for OTLP over HTTP.
func openTraces(ctx context.Context, logger *slog.Logger) (*sdktrace.TracerProvider, error) {
	setting := func(name string) string {
		return strings.TrimSpace(cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name)))
	}
	endpoint, err := url.Parse(setting("ENDPOINT"))
	switch {
	case setting("ENDPOINT") == "", strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), strings.EqualFold(os.Getenv("OTEL_TRACES_EXPORTER"), "none"):
		return nil, nil
	case strings.EqualFold(setting("PROTOCOL"), "grpc"):
		// Often set for a whole cluster, so it is no reason to stop payments.
		logger.Warn("traces are off: idem exports them over HTTP, and OTEL_EXPORTER_OTLP_PROTOCOL is grpc")
		return nil, nil
	case err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		// The exporter would send them to its default address instead.
		return nil, errors.New("OTEL_EXPORTER_OTLP_ENDPOINT, or its TRACES form, must be a URL such as http://collector:4318")
	}

	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "idem")), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, fmt.Errorf("the trace exporter: %w", err)
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { logger.Warn("could not export traces", "error", err) }))
	return sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service)), nil
}

func propagate(ctx context.Context, header http.Header) {
	propagation.TraceContext{}.Inject(ctx, propagation.HeaderCarrier(header))
}

func (s *Server) closeTraces() {
	if s.traces == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), lastSpans)
	defer cancel()
	if err := s.traces.Shutdown(ctx); err != nil {
		s.logger.Warn("could not export the last traces", "error", err)
	}
}
