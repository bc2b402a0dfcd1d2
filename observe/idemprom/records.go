package idemprom

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/singleflight"

	"github.com/idem/idem/admin"
)

// patience is half of Prometheus's default scrape timeout.
const patience = 5 * time.Second

var (
	storeUp   = prometheus.NewDesc("idem_store_up", "1 if the store answered this scrape. At 0, idem's other gauges are absent.", nil, nil)
	attention = prometheus.NewDesc("idem_attention_items", "Records that need an operator.", []string{"kind", "reason"}, nil)
	incidents = prometheus.NewDesc("idem_attention_incidents", "Routes, accounts and destinations that have such records.", []string{"kind", "reason"}, nil)
	oldest    = prometheus.NewDesc("idem_attention_oldest_age_seconds", "Age of the oldest record that needs an operator, or 0.", nil, nil)
	backlog   = prometheus.NewDesc("idem_backlog_items", "Payments and refunds that are not settled, and events that are not delivered.", []string{"kind"}, nil)
)

// Records returns a collector that reads the store on each scrape, for the backlog and for what needs
// attention. Give it your guard, payments and inbox. A nil source has no records.
func Records(sources ...admin.Source) prometheus.Collector {
	return &records{service: admin.New(sources...)}
}

type records struct {
	service *admin.Service
	// reading lets scrapes that overlap share one pass over the store.
	reading singleflight.Group
}

// counts are what one pass over the store finds.
type counts struct {
	incidents  []admin.Incident
	unfinished map[admin.Kind]int64
}

func (*records) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{storeUp, attention, incidents, oldest, backlog} {
		out <- desc
	}
}

func (r *records) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	found, ok := r.await()
	if !ok {
		// The other gauges stay absent, since zeros would say that all is well.
		gauge(storeUp, 0)
		return
	}
	gauge(storeUp, 1)
	gauge(oldest, found.longestWait().Seconds())
	for _, kind := range r.service.Kinds() {
		for _, reason := range admin.Reasons() {
			items, lines := found.sum(kind, reason)
			gauge(attention, float64(items), string(kind), string(reason))
			gauge(incidents, float64(lines), string(kind), string(reason))
		}
	}
	for kind, count := range found.unfinished {
		gauge(backlog, float64(count), string(kind))
	}
}

// await reports whether the store gave its counts in time.
func (r *records) await() (counts, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	select {
	case result := <-r.reading.DoChan("", func() (any, error) { return r.read(ctx) }):
		found, _ := result.Val.(counts)
		return found, result.Err == nil
	case <-ctx.Done():
		return counts{}, false
	}
}

func (r *records) read(ctx context.Context) (found counts, err error) {
	found.incidents, err = r.service.Incidents(ctx, admin.Filter{})
	if err == nil {
		found.unfinished, err = r.service.Unfinished(ctx)
	}
	return found, err
}

func (c *counts) sum(kind admin.Kind, reason admin.Reason) (items int64, lines int) {
	for _, incident := range c.incidents {
		if incident.Kind == kind && incident.Reason == reason {
			items += incident.Count
			lines += max(incident.OtherRoutes, 1)
		}
	}
	return items, lines
}

func (c *counts) longestWait() (longest time.Duration) {
	for _, incident := range c.incidents {
		if !incident.Since.IsZero() {
			longest = max(longest, time.Since(incident.Since))
		}
	}
	return longest
}
