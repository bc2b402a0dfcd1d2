package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"
)

// Counter is a Store that can count records without reading them.
type Counter interface {
	Store
	// Count returns the exact number of records that match q, with one tally for each
	// bucket that has any, in the order of [Tallies.Sorted]. It ignores q's cursor and limit.
	Count(ctx context.Context, q Query) ([]Tally, error)
}

// Bucket is the labels by which records are counted: why they need attention, and
// the queue, account or route that they share.
type Bucket struct {
	State, Group, Provider, Route string
}

// Tally is the number of records in a bucket.
type Tally struct {
	Bucket
	Records int64
	// Oldest is the earliest Created among them. It is zero if none has one.
	Oldest time.Time
	// FirstID is the least of their IDs, for a caller that wants an example.
	FirstID string
}

// Count is [Counter.Count] for any store. One that is no Counter is listed in full.
func Count(ctx context.Context, st Store, q Query) ([]Tally, error) {
	if counter, ok := st.(Counter); ok {
		return counter.Count(ctx, q)
	}
	var tallies Tallies
	for record, err := range All(ctx, st, q.Unpaged()) {
		if err != nil {
			return nil, err
		}
		tallies.Add(record.Tally())
	}
	return tallies.Sorted(), nil
}

// Unpaged returns q with no cursor and the largest limit, as a count reads it.
func (q *Query) Unpaged() Query {
	whole := *q
	whole.After = Cursor{}
	whole.Limit = MaxPage
	return whole
}

// Tally returns the count of r alone.
func (r *Record) Tally() Tally {
	bucket := Bucket{State: r.State, Group: r.Group, Provider: r.Provider, Route: r.Route}
	return Tally{Bucket: bucket, Records: 1, Oldest: r.Created, FirstID: r.ID}
}

// Tallies adds up counts by bucket. The zero value is empty.
type Tallies struct{ byBucket map[Bucket]Tally }

// Add adds more to the count of its bucket.
func (t *Tallies) Add(more Tally) {
	if t.byBucket == nil {
		t.byBucket = map[Bucket]Tally{}
	}
	if sum, ok := t.byBucket[more.Bucket]; ok {
		more.Records += sum.Records
		more.FirstID = min(more.FirstID, sum.FirstID)
		if more.Oldest.IsZero() || !sum.Oldest.IsZero() && sum.Oldest.Before(more.Oldest) {
			more.Oldest = sum.Oldest
		}
	}
	t.byBucket[more.Bucket] = more
}

// Sorted returns the counts in the byte order of State, Group, Provider and Route.
func (t *Tallies) Sorted() []Tally {
	return slices.SortedFunc(maps.Values(t.byBucket), func(a, b Tally) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(a.Group, b.Group),
			cmp.Compare(a.Provider, b.Provider), cmp.Compare(a.Route, b.Route))
	})
}
