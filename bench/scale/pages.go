package main

import (
	"context"
	"fmt"
	"time"

	"github.com/idem/idem/store"
)

const (
	pageSize = 50
	// rareMerchant has the first pageSize payments, and none after them.
	rareMerchant = "corner-shop"
)

// filteredPages times pages of payments, and remembers their times on the smallest store.
type filteredPages struct {
	store    store.Store
	smallest map[string]time.Duration
	// early is a time by which only the smallest store's payments had been made.
	early time.Time
}

func newFilteredPages(st store.Store) *filteredPages {
	return &filteredPages{store: st, smallest: map[string]time.Duration{}}
}

// print shows each page's time, and its ratio to that of the first call.
func (p *filteredPages) print() error {
	if p.early.IsZero() {
		p.early = time.Now()
	}
	for _, page := range []struct {
		name    string
		query   store.Query
		records int
	}{
		{"no filter", store.Query{}, pageSize},
		{"the usual status", store.Query{Labels: store.Labels{Status: "succeeded"}}, pageSize},
		{"a status that none has", store.Query{Labels: store.Labels{Status: "failed"}}, 0},
		{"a rare merchant", store.Query{Labels: store.Labels{Merchant: rareMerchant}}, pageSize},
		{"a rare merchant and a status", store.Query{Labels: store.Labels{Merchant: rareMerchant, Status: "succeeded"}}, pageSize},
		{"a provider that none has", store.Query{Labels: store.Labels{Provider: "adyen"}}, 0},
		{"a status, long ago", store.Query{Labels: store.Labels{Status: "succeeded"}, Until: p.early}, pageSize},
		{"a reason that none has", store.Query{Reason: "unknown"}, 0},
	} {
		q := page.query
		q.Kind = "pay"
		q.Newest = true
		q.Limit = pageSize
		took, err := median(func() error { return p.list(q, page.records) })
		if err != nil {
			return fmt.Errorf("a page with %s: %w", page.name, err)
		}
		if p.smallest[page.name] == 0 {
			p.smallest[page.name] = took
		}
		fmt.Printf("  %-40s %v, %.1fx\n", "a page with "+page.name, took.Round(time.Microsecond), took.Seconds()/p.smallest[page.name].Seconds())
	}
	return nil
}

func (p *filteredPages) list(q store.Query, want int) error {
	records, err := p.store.List(context.Background(), q)
	if err == nil && len(records) != want {
		return fmt.Errorf("it has %d records, and not %d", len(records), want)
	}
	return err
}
