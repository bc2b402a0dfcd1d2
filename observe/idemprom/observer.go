// Package idemprom exports what idem does, and what waits for an operator, as Prometheus metrics.
package idemprom

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/idem/idem/observe"
)

// buckets run from a store in memory to the guard's default timeout, in seconds.
var buckets = []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300}

// fixed are the operations whose names do not come from the settings.
var fixed = map[observe.Area][]string{
	observe.Request: {"http", "job"},
	observe.Payment: {"pay", "continue", "capture", "cancel"},
	observe.Refund:  {"refund"},
	observe.Event:   {"route", "inbox", "payment"},
	observe.Store:   {"get", "put", "list", "commit", "schedule", "lease"},
}

// Observer counts and times operations. One can serve a guard, payments and an inbox at once.
type Observer struct {
	total    *prometheus.CounterVec
	duration *prometheus.HistogramVec
	// series has a *series for each operation, which spares a request the hashing of labels.
	series sync.Map
}

type operation struct {
	area observe.Area
	name string
}

type series struct {
	labels   prometheus.Labels
	outcomes map[string]prometheus.Counter
	duration prometheus.Observer
}

// New registers idem_operations_total and idem_operation_duration_seconds.
func New(registerer prometheus.Registerer) (*Observer, error) {
	o := &Observer{
		total: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "idem_operations_total", Help: "Operations that have ended, by outcome.",
		}, []string{"area", "name", "outcome"}),
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "idem_operation_duration_seconds", Help: "How long operations took.", Buckets: buckets,
		}, []string{"area", "name"}),
	}
	for area, names := range fixed {
		for _, name := range names {
			o.seriesOf(operation{area, name})
		}
	}
	if err := registerer.Register(o.total); err != nil {
		return nil, err
	}
	if err := registerer.Register(o.duration); err != nil {
		return nil, err
	}
	return o, nil
}

// Expect starts the counters of these providers and webhook accounts at zero. Without it they
// appear on first use, and Prometheus sees no increase in a counter that is born at one.
func (o *Observer) Expect(names ...string) {
	for _, name := range names {
		for _, area := range []observe.Area{observe.Provider, observe.Lookup, observe.Webhook} {
			o.seriesOf(operation{area, name})
		}
	}
}

// Begin implements [observe.Observer].
func (o *Observer) Begin(ctx context.Context, area observe.Area, name string) (context.Context, func(outcome string)) {
	s, began := o.seriesOf(operation{area, name}), time.Now()
	return ctx, func(outcome string) {
		s.duration.Observe(time.Since(began).Seconds())
		counter := s.outcomes[outcome]
		if counter == nil {
			counter = o.total.MustCurryWith(s.labels).WithLabelValues("other")
		}
		counter.Inc()
	}
}

func (o *Observer) seriesOf(op operation) *series {
	if known, ok := o.series.Load(op); ok {
		return known.(*series)
	}
	// Prometheus panics on a label that is not UTF-8.
	labels := prometheus.Labels{"area": string(op.area), "name": strings.ToValidUTF8(op.name, "?")}
	s := &series{labels: labels, outcomes: map[string]prometheus.Counter{}, duration: o.duration.With(labels)}
	for _, outcome := range op.area.Outcomes() {
		s.outcomes[outcome] = o.total.MustCurryWith(labels).WithLabelValues(outcome)
	}
	o.series.Store(op, s)
	return s
}
