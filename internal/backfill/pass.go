package backfill

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

const (
	// A page's records are rewritten at once, so that they share syncs. It grows while they are small.
	smallestPage = 16
	largestPage  = 512
	pageBytes    = 4 << 20

	reportEvery = 10 * time.Second
)

// pass is one instance's work on one job.
type pass struct {
	Job
	store  store.Store
	logger *slog.Logger

	pageSize int
	reported time.Time
	// begun says that the pass has read the saved progress once.
	begun bool
	// watched is the version of another instance's progress when it was last seen, if one is ahead.
	watched store.Version
}

func (p *pass) run(ctx context.Context) {
	for {
		err := p.resume(ctx)
		if err == nil || ctx.Err() != nil || errors.Is(err, store.ErrClosed) {
			return
		}
		if !errors.Is(err, errOvertaken) {
			p.logger.WarnContext(ctx, "indexing the records of an earlier release has paused", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// resume goes on from the saved progress to the end, unless another instance is doing so.
func (p *pass) resume(ctx context.Context) error {
	saved, err := load(ctx, p.store, p.Kind)
	if err != nil {
		return err
	}
	if p.watched != 0 && p.watched != saved.version && !saved.Finished {
		p.watched = saved.version
		return errOvertaken
	}
	if !p.begun && saved.Skipped > 0 {
		// This instance may have a key that the last one lacked.
		saved = progress{Rewritten: saved.Rewritten, version: saved.version}
	}
	p.begun = true
	p.watched = 0

	for !saved.Finished {
		err := p.advance(ctx, &saved)
		if errors.Is(err, errOvertaken) {
			p.watched = saved.version
		}
		if err != nil {
			return err
		}
		p.report(ctx, &saved)
	}
	return nil
}

// advance upgrades the next page, and saves the progress.
func (p *pass) advance(ctx context.Context, saved *progress) error {
	page, err := p.store.List(ctx, store.Query{Kind: p.Kind, After: store.Cursor{ID: saved.After}, Limit: p.pageSize})
	if err != nil {
		return err
	}
	saved.Finished = len(page) < p.pageSize
	size := 0
	for i := range page {
		saved.After = page[i].ID
		size += len(page[i].Body)
	}
	p.pageSize = max(smallestPage, min(2*p.pageSize, largestPage, p.pageSize*pageBytes/max(size, 1)))

	var rewritten, skipped atomic.Int64
	var group errgroup.Group
	for _, old := range slices.DeleteFunc(page, func(r store.Record) bool { return !isFormat1(r) }) {
		group.Go(func() error {
			done, err := p.upgrade(ctx, old)
			if done {
				rewritten.Add(1)
			}
			if errors.Is(err, store.ErrUnreadable) || errors.Is(err, errors.ErrUnsupported) {
				skipped.Add(1)
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	saved.Rewritten += rewritten.Load()
	saved.Skipped += skipped.Load()
	return saved.save(ctx, p.store, p.Kind)
}

// upgrade rewrites one record, unless other work upgrades or removes it first.
func (p *pass) upgrade(ctx context.Context, old store.Record) (rewritten bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: upgrading %s panicked: %v", store.ErrUnreadable, old.Key, cause)
			p.logger.ErrorContext(ctx, "a record of an earlier release could not be indexed", "error", err)
		}
	}()
	for {
		upgraded, err := p.Upgrade(ctx, old)
		if err != nil {
			return false, err
		}
		next := old
		next.Labels, next.Created, next.Body = upgraded.Labels, upgraded.Created, upgraded.Body
		if next.Created.Unix() <= 0 {
			next.Created = old.Updated
		}
		rewritten, err := store.Rewrite(ctx, p.store, next, old.Body)
		if errors.Is(err, store.ErrInvalid) {
			return false, fmt.Errorf("%w: %w", store.ErrUnreadable, err) // No later try could do better.
		}
		if rewritten || err != nil {
			return rewritten, err
		}
		current, err := p.store.Get(ctx, old.Key)
		if err != nil || !current.Found() || !isFormat1(current.Record) {
			return false, err
		}
		old = current.Record
	}
}

// report logs the progress now and then. It says nothing of a store that has no old records.
func (p *pass) report(ctx context.Context, saved *progress) {
	switch {
	case saved.Finished && saved.Skipped > 0:
		p.logger.WarnContext(ctx, "lists lack some records of an earlier release, which are damaged or need a key that is not in store_keys",
			"indexed", saved.Rewritten, "skipped", saved.Skipped)
	case saved.Finished && saved.Rewritten > 0:
		p.logger.InfoContext(ctx, "indexed the records of an earlier release", "indexed", saved.Rewritten)
	case saved.Rewritten > 0 && time.Since(p.reported) >= reportEvery:
		p.logger.InfoContext(ctx, "indexing the records of an earlier release", "indexed", saved.Rewritten)
		p.reported = time.Now()
	}
}
