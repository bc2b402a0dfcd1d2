package server

import (
	"context"
	"maps"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/connlimit"
	"github.com/idem/idem/console"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/observe/idemotel"
	"github.com/idem/idem/observe/idemprom"
)

// telemetry has one observer for all parts, which feeds the metrics, the console and any traces.
type telemetry struct {
	observer observe.Observer
	metrics  *prometheus.Registry
	counters *idemprom.Observer
	traffic  *console.Traffic
	traces   *sdktrace.TracerProvider
}

func (s *Server) openTelemetry(ctx context.Context) (err error) {
	s.metrics = prometheus.NewRegistry()
	s.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	s.counters, err = idemprom.New(s.metrics)
	if err != nil {
		return err
	}
	s.traces, err = openTraces(ctx, s.logger)
	if err != nil {
		return err
	}
	s.traffic = console.NewTraffic()
	s.observer = observe.Join(s.counters, s.traffic)
	if s.traces != nil {
		s.observer = observe.Join(idemotel.New(s.traces), s.observer)
	}
	return nil
}

// expectAccounts starts each account's series at zero, so that its first failure shows as an increase.
func (s *Server) expectAccounts(settings *config.Config) {
	if settings.Proxy != nil {
		for _, account := range settings.Proxy.Accounts {
			s.counters.Expect(account.Profile.Name)
		}
	}
	if settings.Payments != nil {
		s.counters.Expect(slices.AppendSeq(slices.Collect(maps.Keys(settings.Payments.Providers)), maps.Keys(settings.Inbox.Accounts))...)
	}
}

func (s *Server) countConnections(listener string, limiter *connlimit.Limiter) {
	opts := func(name, help string) prometheus.Opts {
		return prometheus.Opts{Name: name, Help: help, ConstLabels: prometheus.Labels{"listener": listener}}
	}
	open := opts("idem_connections_open", "Connections that are open.")
	refused := opts("idem_connections_refused_total", "Connections and HTTP/2 requests that found the listener full.")
	evicted := opts("idem_connections_evicted_total", "Connections with no request under way that were closed to make room.")
	s.metrics.MustRegister(
		prometheus.NewGaugeFunc(prometheus.GaugeOpts(open), func() float64 { return float64(limiter.Open()) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts(refused), func() float64 { return float64(limiter.Refused()) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts(evicted), func() float64 { return float64(limiter.Evicted()) }),
	)
}
