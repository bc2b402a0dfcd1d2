package sqlitestore

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const sameBodySQL = "SELECT coalesce(body, x'') = coalesce(?, x'') FROM " + table + " WHERE rowid = ?"

// rewrite is one call of [Store.Rewrite].
type rewrite struct {
	record store.Record
	was    []byte

	done    chan struct{}
	applied bool
	err     error
}

// rewriteQueue lets concurrent rewrites share a commit, as a pass over every record needs.
type rewriteQueue struct {
	mu      sync.Mutex
	waiting []*rewrite
	// draining says that a goroutine is at work on the queue.
	draining bool
}

// Rewrite implements [store.Rewriter].
func (s *Store) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	write := r.AsWrite()
	if err := write.Validate(); err != nil {
		return false, err
	}
	if ctx.Err() != nil {
		return false, batch.Withdrawn(ctx)
	}
	call := &rewrite{record: r, was: was, done: make(chan struct{})}
	if s.rewrites.add(call) {
		go s.drainRewrites()
	}
	<-call.done
	return call.applied && call.err == nil, call.err
}

// add queues a call, and reports whether the queue needs a goroutine to drain it.
func (q *rewriteQueue) add(call *rewrite) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, call)
	idle := !q.draining
	q.draining = true
	return idle
}

// take returns the calls for one commit, or none if the draining is over.
func (q *rewriteQueue) take() []*rewrite {
	q.mu.Lock()
	defer q.mu.Unlock()
	n, size := 0, 0
	for n < min(len(q.waiting), batch.MaxWrites) && size < batch.MaxBytes {
		size += len(q.waiting[n].record.Body)
		n++
	}
	calls := q.waiting[:n]
	q.waiting = slices.Clone(q.waiting[n:])
	q.draining = n > 0
	return calls
}

func (s *Store) drainRewrites() {
	w := s.writer
	for calls := s.rewrites.take(); len(calls) > 0; calls = s.rewrites.take() {
		err := w.transact(context.Background(), func(now time.Time) (err error) {
			for i := 0; i < len(calls) && err == nil; i++ {
				calls[i].applied, err = w.rewrite(&calls[i].record, calls[i].was, now)
			}
			return err
		})
		for _, call := range calls {
			call.err = err
			close(call.done)
		}
	}
}

func (w *writer) rewrite(r *store.Record, was []byte, now time.Time) (bool, error) {
	stored, err := w.find(r.Key)
	if err != nil || stored.versionAt(now) != r.Version {
		return false, err
	}
	same, err := w.number(sameBodySQL, blob(was), integer(stored.rowID))
	if err != nil || same == 0 {
		return false, err
	}
	next := stored.Record
	next.Labels, next.Created, next.Body = r.Labels, r.Created, r.Body
	return true, w.replace(&stored, &next)
}
