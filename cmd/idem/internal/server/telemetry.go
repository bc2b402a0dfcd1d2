package server

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/idem/idem/cmd/idem/internal/connlimit"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/observe/idemotel"
	"github.com/idem/idem/observe/idemprom"
)

// openTelemetry gives the parts' settings one observer: metrics, any traces, and the others.
func (s *Server) openTelemetry(ctx context.Context, others ...observe.Observer) error {
	s.metrics = prometheus.NewRegistry()
	counters, err := idemprom.New(s.metrics)
	if err != nil {
		return err
	}
	s.traces, err = openTraces(ctx, s.logger)
	if err != nil {
		return err
	}
	observer := observe.Join(counters, observe.Join(others...))
	if s.traces != nil {
		observer = observe.Join(idemotel.New(s.traces), observer)
	}

	if gateway := s.config.Gateway; gateway != nil {
		gateway.Guard.Observer = observer
		if s.traces != nil {
			gateway.Propagate = propagate
		}
	}
	if proxy := s.config.Proxy; proxy != nil {
		proxy.Observer = observer
		for _, account := range proxy.Accounts {
			counters.Expect(account.Profile.Name)
		}
	}
	if payments, webhooks := s.config.Payments, s.config.Inbox; payments != nil {
		payments.Observer, webhooks.Observer = observer, observer
		counters.Expect(slices.AppendSeq(slices.Collect(maps.Keys(payments.Providers)), maps.Keys(webhooks.Accounts))...)
	}
	return nil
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

func (s *Server) metricsHandler() http.Handler {
	s.metrics.MustRegister(
		idemprom.Records(s.records),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return promhttp.HandlerFor(s.metrics, promhttp.HandlerOpts{})
}
