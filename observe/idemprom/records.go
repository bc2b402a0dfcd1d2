package idemprom

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/singleflight"

	"github.com/idem/idem"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/payment"
)

// patience is half of Prometheus's default scrape timeout.
const patience = 5 * time.Second

var (
	storeUp   = prometheus.NewDesc("idem_store_up", "1 if the store answered this scrape. At 0, idem's other gauges are absent.", nil, nil)
	attention = prometheus.NewDesc("idem_attention_items", "Records that need an operator.", []string{"kind", "reason"}, nil)
	oldest    = prometheus.NewDesc("idem_attention_oldest_age_seconds", "Age of the oldest record that needs an operator, or 0.", nil, nil)
	backlog   = prometheus.NewDesc("idem_backlog_items", "Payments and refunds that are not settled, and events that are not delivered.", []string{"kind"}, nil)
)

// Records returns a collector that reads the store on each scrape, for the backlog and for what
// needs attention. Pass nil for a part that you do not use.
func Records(guard *idem.Guard, payments *payment.Service, hooks *inbox.Inbox) prometheus.Collector {
	return &records{desk: ops.Desk{Guard: guard, Payments: payments, Inbox: hooks}}
}

type records struct {
	desk ops.Desk
	// reading lets scrapes that overlap share one pass over the store.
	reading singleflight.Group
}

func (*records) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{storeUp, attention, oldest, backlog} {
		out <- desc
	}
}

func (r *records) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	tally, ok := r.tally()
	if !ok {
		gauge(storeUp, 0) // and no zeros, which would say that all is well
		return
	}
	gauge(storeUp, 1)
	if tally.Oldest.IsZero() {
		gauge(oldest, 0)
	} else {
		gauge(oldest, max(time.Since(tally.Oldest).Seconds(), 0))
	}
	for _, kind := range ops.Kinds() {
		for _, reason := range ops.Reasons() {
			gauge(attention, sum(tally.Attention, kind, reason), string(kind), reason)
		}
		if kind != ops.Request {
			gauge(backlog, sum(tally.Backlog, kind, ""), string(kind))
		}
	}
}

func (r *records) tally() (ops.Tally, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	select {
	case result := <-r.reading.DoChan("", func() (any, error) { return r.desk.Tally(ctx) }):
		tally, _ := result.Val.(ops.Tally)
		return tally, result.Err == nil
	case <-ctx.Done():
		return ops.Tally{}, false
	}
}

// sum takes an empty reason for any.
func sum(counts []ops.Count, kind ops.Kind, reason string) (n float64) {
	for _, count := range counts {
		if count.Kind == kind && (reason == "" || count.Reason == reason) {
			n += float64(count.N)
		}
	}
	return n
}
