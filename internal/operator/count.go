package operator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/idem/idem/store"
)

// Incident is the records of one kind that need attention for one reason, and that share a route,
// an account or a destination.
type Incident struct {
	Kind   Kind   `json:"kind"`
	Reason Reason `json:"reason"`
	Why    string `json:"why"`

	Route       string `json:"route,omitempty"`
	Provider    string `json:"provider,omitempty"`
	Destination string `json:"destination,omitempty"`
	// OtherRoutes is set on the one incident that stands for so many routes with few records each.
	OtherRoutes int `json:"other_routes,omitzero"`

	// Count is exact. A record that has two reasons counts in two incidents.
	Count int64 `json:"count"`
	// Since is when the oldest of them began.
	Since time.Time `json:"since,omitzero"`
	// Example is one of them.
	Example *Item `json:"example,omitempty"`
	// Filter lists them.
	Filter Filter `json:"filter"`
}

const (
	// LongWait is how long an event waits before it counts as [Delayed].
	LongWait = 15 * time.Minute

	// maxExamples is how many of a collection's incidents, the largest, have an example.
	maxExamples = 20
)

// Count returns the exact number of records that match a filter.
func (c *Collection) Count(ctx context.Context, f Filter) (count int64, err error) {
	q, match := c.plan(&f)
	if match == Exact {
		return c.total(ctx, q)
	}
	for _, err := range c.Unordered(ctx, f) {
		if err != nil {
			return 0, err
		}
		count++
	}
	return count, nil
}

// Unfinished returns the number of records that idem still has work to do for.
func (c *Collection) Unfinished(ctx context.Context) (int64, error) {
	if c.Kind == Event {
		return c.total(ctx, store.Query{Labels: store.Labels{Status: StatusQueued}})
	}
	return c.total(ctx, store.Query{Overdue: true, OrLater: true})
}

func (c *Collection) total(ctx context.Context, q store.Query) (total int64, err error) {
	q.Kind = c.Stored
	tallies, err := store.Count(ctx, c.Store, q)
	for _, tally := range tallies {
		total += tally.Records
	}
	return total, err
}

// Incidents counts the records that match a filter and need attention. Several of the incidents may
// be parts of one.
func (c *Collection) Incidents(ctx context.Context, f Filter) ([]Incident, error) {
	f.Attention = true
	q, match := c.plan(&f)
	if match != Exact {
		return c.incidentsByReading(ctx, f)
	}
	q.Kind = c.Stored
	tallies, err := store.Count(ctx, c.Store, q)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(tallies, func(a, b store.Tally) int { return cmp.Compare(b.Records, a.Records) })

	var incidents []Incident
	for i, tally := range tallies {
		reasons := c.reasonsOf(tally.State)
		var example *Item
		if i < maxExamples {
			example, err = c.example(ctx, &tally)
			if err != nil {
				return nil, err
			}
		}
		// Labels do not tell that a record cannot be read, and those of format 1 do not name a reason.
		if example != nil && !slices.Contains(reasons, example.Reason) {
			return c.incidentsByReading(ctx, f)
		}
		part := Incident{Kind: c.Kind, Route: tally.Route, Provider: tally.Provider, Count: tally.Records, Since: tally.Oldest.UTC(), Example: example}
		if part.Since.IsZero() && example != nil {
			part.Since = example.Since // A record of format 1 has its time only in its body.
		}
		incidents = appendForReasons(incidents, part, reasons, f)
	}
	return incidents, nil
}

func (c *Collection) reasonsOf(state string) (reasons []Reason) {
	if c.OverdueIsUnknown {
		return []Reason{Unknown}
	}
	labels := store.Labels{State: state}
	for _, label := range labels.Reasons() {
		reasons = append(reasons, reasonOf(label))
	}
	return reasons
}

// example returns nil if the record has ceased to need attention since it was counted.
func (c *Collection) example(ctx context.Context, tally *store.Tally) (*Item, error) {
	view, err := c.Get(ctx, store.Key{Kind: c.Stored, ID: tally.FirstID}.String())
	if view == nil || view.Reason == "" {
		return nil, err
	}
	return new(view.Item), nil
}

func (c *Collection) incidentsByReading(ctx context.Context, f Filter) ([]Incident, error) {
	var sum Incidents
	for view, err := range c.Unordered(ctx, f) {
		if err != nil {
			return nil, err
		}
		part := Incident{Kind: c.Kind, Route: view.Route, Provider: view.Provider, Count: 1, Since: view.Since, Example: new(view.Item)}
		sum.Add(appendForReasons(nil, part, view.Reasons, f)...)
	}
	return sum.all, nil
}

// appendForReasons appends a copy of part for each reason that the filter asks for.
func appendForReasons(incidents []Incident, part Incident, reasons []Reason, f Filter) []Incident {
	for _, reason := range reasons {
		if f.Reason != "" && f.Reason != reason {
			continue
		}
		part.Reason = reason
		part.Why = reason.Why()
		part.Filter = f
		part.Filter.Attention = false
		part.Filter.Kind = part.Kind
		part.Filter.Reason = reason
		part.Filter.Provider = cmp.Or(part.Provider, f.Provider)
		part.Filter.Route = cmp.Or(escapePattern(part.Route), f.Route)
		incidents = append(incidents, part)
	}
	return incidents
}

// Key is the same for all parts of one incident, and for as long as it lasts.
func (i *Incident) Key() string {
	return string(i.Kind) + "\x00" + string(i.Reason) + "\x00" + i.Provider + "\x00" + i.Destination + "\x00" + i.Route
}

// Absorb adds another part's records to the incident.
func (i *Incident) Absorb(part *Incident) {
	i.Count += part.Count
	i.Example = cmp.Or(i.Example, part.Example)
	if i.Since.IsZero() || !part.Since.IsZero() && part.Since.Before(i.Since) {
		i.Since = part.Since
	}
}

// Incidents joins the parts of each incident. The zero value has none.
type Incidents struct {
	all     []Incident
	indexOf map[string]int
}

// Add adds each part to its incident.
func (s *Incidents) Add(parts ...Incident) {
	if s.indexOf == nil {
		s.indexOf = map[string]int{}
	}
	for _, part := range parts {
		key := part.Key()
		if i, found := s.indexOf[key]; found {
			s.all[i].Absorb(&part)
		} else {
			s.indexOf[key] = len(s.all)
			s.all = append(s.all, part)
		}
	}
}

// Sorted returns the incidents with money first, then by the gravity of their reason, and then the largest first.
func (s *Incidents) Sorted() []Incident {
	slices.SortStableFunc(s.all, func(a, b Incident) int {
		return cmp.Or(a.Kind.Compare(b.Kind), a.Reason.Compare(b.Reason), cmp.Compare(b.Count, a.Count), a.Since.Compare(b.Since))
	})
	return s.all
}
