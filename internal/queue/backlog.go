package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// LongWait is how long a message waits before an operator should know of it.
const LongWait = 15 * time.Minute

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
		if r, err = q.destinations.read(ctx); err != nil {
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
			key = Backlog{Destination: r.resolve(g.Destination)}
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
	for _, name := range q.destinations.latest.Load().Names {
		backlog := Backlog{Destination: name}
		if i, found := slices.BinarySearchFunc(backlogs, backlog, compareBacklogs); found {
			backlog = backlogs[i]
		}
		all = append(all, backlog)
	}
	return all, nil
}

// Removal says what becomes of a destination's backlog. At most one of MoveTo and Discard is set.
type Removal struct {
	// MoveTo is the destination that gets the backlog, and later messages with the same address.
	MoveTo string
	// Discard gives the backlog up. Each message records By and Reason, and can still be retried.
	Discard    bool
	By, Reason string
}

// CheckRemoval returns the error with which RemoveDestination would refuse, and changes nothing.
func (q *Queue) CheckRemoval(ctx context.Context, name string, removal Removal) error {
	known, err := q.Destinations(ctx)
	if err != nil {
		return err
	}
	index := func(name string) int {
		return slices.IndexFunc(known, func(b Backlog) bool { return b.Destination == name })
	}
	switch i := index(name); {
	case i < 0:
		return fmt.Errorf("%w: the store knows no destination named %q", operator.ErrNotFound, name)
	case removal.Discard && removal.MoveTo != "":
		return operator.Refuse("a backlog is moved or discarded, not both")
	case removal.MoveTo == name:
		return operator.Refuse("a backlog cannot move to its own destination")
	case removal.MoveTo != "" && index(removal.MoveTo) < 0:
		return operator.Refuse(fmt.Sprintf("the store knows no destination named %q to move to", removal.MoveTo))
	case known[i].Messages > 0 && !removal.Discard && removal.MoveTo == "":
		return &BacklogError{known[i]}
	}
	return nil
}

// BacklogError is the [operator.ErrRefused] for a removal that does not say what becomes of a backlog.
type BacklogError struct{ Backlog }

func (e *BacklogError) Error() string {
	return fmt.Sprintf("%v: the destination %q has a backlog of %d", operator.ErrRefused, e.Destination, e.Messages)
}

func (*BacklogError) Unwrap() error { return operator.ErrRefused }

// RemoveDestination makes the store forget a destination. An instance that still has it adds it again.
func (q *Queue) RemoveDestination(ctx context.Context, name string, removal Removal) error {
	if err := q.CheckRemoval(ctx, name, removal); err != nil {
		return err
	}
	if removal.Discard {
		if err := q.discardBacklog(ctx, name, removal); err != nil {
			return err
		}
	}
	_, err := q.destinations.update(ctx, func(r *registry) error {
		if removal.MoveTo != "" && !slices.Contains(r.Names, removal.MoveTo) {
			return operator.ErrChanged
		}
		r.remove(name, removal.MoveTo)
		return nil
	})
	return err
}

func (q *Queue) discardBacklog(ctx context.Context, name string, removal Removal) error {
	r := q.destinations.latest.Load()
	return q.each(ctx, queued, func(ctx context.Context, m *Message) (err error) {
		// An instance may make a message due while this runs, which changes its version.
		for m != nil && m.End == "" && r.resolve(m.Destination) == name {
			err = q.Discard(ctx, m, removal.By, removal.Reason)
			if !errors.Is(err, operator.ErrChanged) {
				return err
			}
			m, err = q.Get(ctx, m.ID)
		}
		return err
	})
}
