// Package backfill brings the records of stored format 1 into the lists of format 2.
//
// A migration changes only a store's schema, because a record's labels and its creation time
// are in its body, which may be encrypted. So a running instance reads each old record, and
// rewrites it through a function of the package that owns its kind. Progress is kept in the
// store, so a pass survives a kill, and instances do not repeat each other's work.
package backfill

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/store"
)

// pause is how long a pass waits after a failure, and between looks at another instance's progress.
const pause = 5 * time.Second

// Upgrade returns a record of format 1, which has no Created time, with the labels, the Created
// time and the body that it has in format 2. If it leaves Created zero, the time of the last
// write is used. It runs concurrently, and may run more than once for a record.
//
// It returns a [store.ErrUnreadable] to skip a record. Any other error pauses the pass.
type Upgrade func(ctx context.Context, old store.Record) (store.Record, error)

// Job is the backfill of one kind.
type Job struct {
	Kind    store.Kind
	Upgrade Upgrade
}

// Start is [Run] in the background. stop ends it, and waits for that.
func Start(st store.Store, logger *slog.Logger, jobs ...Job) (stop func()) {
	if !mayHoldFormat1(st) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { Run(ctx, st, logger, jobs...) })
	return func() {
		cancel()
		running.Wait()
	}
}

// Run does the jobs in turn, and returns when all are finished or ctx ends. It waits out a store
// that fails, and gives up on one that is closed. A finished job costs one read. logger may be nil.
func Run(ctx context.Context, st store.Store, logger *slog.Logger, jobs ...Job) {
	if !mayHoldFormat1(st) {
		return
	}
	for _, job := range jobs {
		p := pass{Job: job, store: st, logger: cmp.Or(logger, slog.Default()).With("kind", job.Kind), pageSize: smallestPage}
		p.run(ctx)
	}
}

// Incomplete reports whether lists by time or by label may still lack records of any of these kinds.
func Incomplete(ctx context.Context, st store.Store, kinds ...store.Kind) (bool, error) {
	if !mayHoldFormat1(st) {
		return false, nil
	}
	for _, kind := range kinds {
		saved, err := load(ctx, st, kind)
		if err != nil || saved.Skipped > 0 {
			return err == nil, err
		}
		if saved.Finished {
			continue
		}
		remaining, err := st.List(ctx, store.Query{Kind: kind, After: store.Cursor{ID: saved.After}, Limit: smallestPage})
		if err != nil {
			return false, err
		}
		if len(remaining) == smallestPage || slices.ContainsFunc(remaining, isFormat1) {
			return true, nil
		}
	}
	return false, nil
}

func isFormat1(r store.Record) bool { return r.Created.IsZero() }

// mayHoldFormat1 is false for a store in memory, which no earlier release has written.
func mayHoldFormat1(st store.Store) bool {
	_, local := st.(store.Local)
	return !local
}
