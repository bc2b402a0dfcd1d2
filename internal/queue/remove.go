package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/idem/idem/internal/operator"
)

// Removal says what becomes of a destination's backlog. At most one of MoveTo and Discard is set.
type Removal struct {
	// MoveTo is the destination that gets the backlog.
	MoveTo string
	// Discard gives the backlog up. Each message records By and Reason, and can still be retried.
	Discard    bool
	By, Reason string
}

// RemoveDestination makes the store forget a destination in each of the queues that has it. If any of
// them refuses at the start, none changes. An instance that still has the destination adds it again.
func RemoveDestination(ctx context.Context, queues []*Queue, name string, removal Removal) error {
	var having []*Queue
	for _, q := range queues {
		has, err := q.checkRemoval(ctx, name, removal)
		if err != nil {
			return err
		}
		if has {
			having = append(having, q)
		}
	}
	if len(having) == 0 {
		return fmt.Errorf("%w: the store knows no destination named %q", operator.ErrNotFound, name)
	}
	for _, q := range having {
		if err := q.remove(ctx, name, removal); err != nil {
			return err
		}
	}
	return nil
}

// checkRemoval reports whether the queue has the destination.
func (q *Queue) checkRemoval(ctx context.Context, name string, removal Removal) (bool, error) {
	known, err := q.Destinations(ctx)
	index := func(name string) int {
		return slices.IndexFunc(known, func(b Backlog) bool { return b.Destination == name })
	}
	i := index(name)
	switch {
	case i < 0:
		return false, err
	case removal.Discard && removal.MoveTo != "":
		return true, operator.Refuse("a backlog is moved or discarded, not both")
	case removal.MoveTo == name:
		return true, operator.Refuse("a backlog cannot move to its own destination")
	case removal.MoveTo != "" && index(removal.MoveTo) < 0:
		return true, operator.Refuse(fmt.Sprintf("the %s queue has no destination named %q to move to", q.Name(), removal.MoveTo))
	case known[i].Messages > 0 && removal.MoveTo != "" && !q.FilterNamed(removal.MoveTo).canTakeOver(q.FilterNamed(name)):
		return true, operator.Refuse(fmt.Sprintf("%q takes only one provider's own requests, and %q may have other events", removal.MoveTo, name))
	case known[i].Messages > 0 && !removal.Discard && removal.MoveTo == "":
		return true, &BacklogError{known[i]}
	}
	return true, nil
}

// BacklogError is the [operator.ErrRefused] for a removal that does not say what becomes of a backlog.
type BacklogError struct{ Backlog }

func (e *BacklogError) Error() string {
	return fmt.Sprintf("%v: the destination %q has a backlog of %d", operator.ErrRefused, e.Destination, e.Messages)
}

func (*BacklogError) Unwrap() error { return operator.ErrRefused }

func (q *Queue) remove(ctx context.Context, name string, removal Removal) error {
	if removal.Discard {
		if err := q.discardBacklog(ctx, name, removal); err != nil {
			return err
		}
	}
	_, err := q.destinations.update(ctx, func(r *registry) error {
		gone, moveTo := r.named(name), r.named(removal.MoveTo)
		if gone == nil || removal.MoveTo != "" && moveTo == nil {
			return operator.ErrChanged
		}
		r.remove(gone, moveTo)
		return nil
	})
	return err
}

func (q *Queue) discardBacklog(ctx context.Context, name string, removal Removal) error {
	r := q.destinations.known()
	return q.each(ctx, queued, func(ctx context.Context, m *Message) (err error) {
		// An instance may make a message due while this runs, which changes its version.
		for m != nil && m.End == "" && r.nameOf(m.Destination) == name {
			err = q.Discard(ctx, m, removal.By, removal.Reason)
			if !errors.Is(err, operator.ErrChanged) {
				return err
			}
			m, err = q.Get(ctx, m.ID)
		}
		return err
	})
}
