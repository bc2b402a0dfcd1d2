package queue

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/store"
)

// Backlog is the unfinished messages of one destination. In a queue with no destinations, it is those
// of one account that have the same need.
type Backlog struct {
	Destination string
	Account     string
	Needs       string
	Messages    int64
	// Oldest is when the first of them was queued. ExampleID is the record ID of one of them.
	Oldest    time.Time
	ExampleID string
}

var queued = store.Query{Labels: store.Labels{Status: StatusQueued}}

// Backlogs counts the unfinished messages that were queued at least age ago. It leaves out whatever has none.
func (q *Queue) Backlogs(ctx context.Context, age time.Duration) ([]Backlog, error) {
	r := &registry{}
	if q.destinations != nil {
		var err error
		r, err = q.destinations.read(ctx)
		if err != nil {
			return nil, err
		}
	}
	query := queued
	query.Kind = q.config.Kind
	if age > 0 {
		query.Until = time.Now().Add(-age)
	}
	tallies, err := store.Count(ctx, q.config.DB, query)
	if err != nil {
		return nil, err
	}

	sums := map[Backlog]Backlog{}
	for _, tally := range tallies {
		g := ParseGroup(tally.Group)
		key := Backlog{Account: g.Account, Needs: g.Needs}
		if q.destinations != nil {
			key = Backlog{Destination: r.nameOf(g.Destination)}
		}
		sum := cmp.Or(sums[key], key)
		if sum.Messages == 0 || tally.Oldest.Before(sum.Oldest) {
			sum.Oldest = tally.Oldest
			sum.ExampleID = tally.FirstID
		}
		sum.Messages += tally.Records
		sums[key] = sum
	}
	return slices.SortedFunc(maps.Values(sums), compareBacklogs), nil
}

func compareBacklogs(a, b Backlog) int {
	return cmp.Or(cmp.Compare(a.Destination, b.Destination), cmp.Compare(a.Account, b.Account), cmp.Compare(a.Needs, b.Needs))
}

// Destinations returns each destination that the store remembers, with its backlog.
func (q *Queue) Destinations(ctx context.Context) ([]Backlog, error) {
	if q.destinations == nil {
		return nil, nil
	}
	backlogs, err := q.Backlogs(ctx, 0)
	if err != nil {
		return nil, err
	}
	var all []Backlog
	for _, e := range q.destinations.known().Entries {
		backlog := Backlog{Destination: e.Name}
		if i, found := slices.BinarySearchFunc(backlogs, backlog, compareBacklogs); found {
			backlog = backlogs[i]
		}
		all = append(all, backlog)
	}
	slices.SortFunc(all, compareBacklogs)
	return all, nil
}

// FilterNamed returns the filter of a destination that [Queue.Destinations] has returned.
func (q *Queue) FilterNamed(name string) Filter {
	return cmp.Or(q.destinations.known().named(name), &entry{}).Filter
}
