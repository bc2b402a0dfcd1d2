package console

import (
	"context"
	"sync"
	"time"

	"github.com/idem/idem/admin"
)

const (
	// manyIncidentRecords is the size from which an exact count is too slow to wait for on every page.
	manyIncidentRecords = 2000
	// A page starts a new count of many records after recountAfter, and waits for one after oldestCount.
	recountAfter = 5 * time.Second
	oldestCount  = time.Minute
)

// incidentCount is one kind's incidents, and when their count began.
type incidentCount struct {
	incidents []admin.Incident
	at        time.Time
}

// incidentCounter keeps the first page quick during a large outage. It holds on only to the count of
// a kind that has many records waiting, so an outage of requests never delays the news of a payment.
type incidentCounter struct {
	records *admin.Service

	mu       sync.Mutex
	kept     map[admin.Kind]incidentCount
	counting map[admin.Kind]bool
	// changed is when this instance last changed records. No count from before that is used.
	changed time.Time
}

func newIncidentCounter(records *admin.Service) *incidentCounter {
	return &incidentCounter{records: records, kept: map[admin.Kind]incidentCount{}, counting: map[admin.Kind]bool{}}
}

// get returns a kind's incidents, and reports whether they are from an earlier count.
func (c *incidentCounter) get(ctx context.Context, kind admin.Kind) (_ incidentCount, isKept bool, _ error) {
	if kept, found := c.useKept(ctx, kind); found {
		return kept, true, nil
	}
	counted, err := c.count(ctx, kind)
	return counted, false, err
}

func (c *incidentCounter) useKept(ctx context.Context, kind admin.Kind) (incidentCount, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept, found := c.kept[kind]
	if !found || time.Since(kept.at) > oldestCount || !kept.at.After(c.changed) {
		return incidentCount{}, false
	}
	if time.Since(kept.at) > recountAfter && !c.counting[kind] {
		c.counting[kind] = true
		go c.recount(context.WithoutCancel(ctx), kind)
	}
	return kept, true
}

func (c *incidentCounter) recount(ctx context.Context, kind admin.Kind) {
	_, err := c.count(ctx, kind)
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.counting, kind)
	if err != nil {
		// The next page counts for itself, and shows the error if that lasts.
		delete(c.kept, kind)
	}
}

func (c *incidentCounter) count(ctx context.Context, kind admin.Kind) (incidentCount, error) {
	began := time.Now()
	incidents, err := c.records.Incidents(ctx, admin.Filter{Kind: kind})
	if err != nil {
		return incidentCount{}, err
	}
	var records int64
	for _, incident := range incidents {
		records += incident.Count
	}
	counted := incidentCount{incidents, began}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.kept, kind)
	if records >= manyIncidentRecords {
		c.kept[kind] = counted
	}
	return counted, nil
}

// invalidate makes the next page show what an operator has just done.
func (c *incidentCounter) invalidate() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed = time.Now()
}
