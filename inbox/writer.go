package inbox

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/idem/idem/store"
)

var errInterrupted = errors.New("the write of its resource was interrupted")

// resourceWriter adds events to their resources. Those that wait for the same resource share one
// commit, so that a burst neither fights over a record nor holds the workers for long.
type resourceWriter struct {
	in *Inbox

	mu      sync.Mutex
	waiting map[string]*resourceWaiters
}

// resourceWaiters are the arrivals of one resource on this instance.
type resourceWaiters struct {
	// users and next are guarded by the writer's mutex.
	users int
	next  *batch

	// turn guards stored, which is the resource's record as it was last seen. Most resources are
	// new, so it starts as absent, and a wrong guess is only a refused commit.
	turn   chan struct{}
	stored store.Result
}

type batch struct {
	arrivals []*arrival
	taken    bool
	err      error
}

// admit stores an arrival with its resource, and sets its admission.
func (w *resourceWriter) admit(ctx context.Context, a *arrival) error {
	r, b := w.join(a)
	defer w.leave(a, r)
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	if w.take(r, b) {
		b.err = errInterrupted // it stays if the commit panics
		b.err = w.commit(ctx, r, b.arrivals)
	}
	return b.err
}

func (w *resourceWriter) join(a *arrival) (*resourceWaiters, *batch) {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := w.waiting[a.resourceID]
	if r == nil {
		r = &resourceWaiters{turn: make(chan struct{}, 1), next: &batch{}}
		w.waiting[a.resourceID] = r
	}
	r.users++
	r.next.arrivals = append(r.next.arrivals, a)
	return r, r.next
}

// take closes a batch to newcomers. It reports false if another of its arrivals has done so.
func (w *resourceWriter) take(r *resourceWaiters, b *batch) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if b.taken {
		return false
	}
	b.taken = true
	r.next = &batch{}
	return true
}

func (w *resourceWriter) leave(a *arrival, r *resourceWaiters) {
	w.mu.Lock()
	defer w.mu.Unlock()
	r.users--
	if r.users == 0 {
		delete(w.waiting, a.resourceID)
	}
}

func (w *resourceWriter) commit(ctx context.Context, r *resourceWaiters, arrivals []*arrival) error {
	// Workers race, so the order of a batch says nothing. The provider's is better.
	slices.SortStableFunc(arrivals, func(a, b *arrival) int {
		return a.report.Position.compare(b.report.Position)
	})
	for {
		u, err := w.in.newUpdate(ctx, &r.stored, arrivals)
		if err != nil {
			return err
		}
		for _, a := range arrivals {
			if err := u.add(ctx, a); err != nil {
				return err
			}
		}
		if !u.changed {
			return nil
		}
		head, err := u.head(r.stored.Version)
		if err != nil {
			return err
		}
		stored, err := w.in.deliveries.Commit(ctx, head, u.overflow, u.deliveries...)
		if err != nil {
			return err
		}
		r.stored = stored
		if stored.Version == head.Version {
			r.stored.Record = head.At(stored.Now)
			return nil
		}
	}
}
