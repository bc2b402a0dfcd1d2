package redisstore

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

const (
	// readers is how many reads of one listing are under way at once.
	readers = 32

	// lookaheadLife bounds how old the IDs of a later page can be.
	lookaheadLife = time.Minute
)

// candidates are the next positions of a listing where a match may be, in order.
type candidates struct {
	positions []store.Cursor
	// complete says that there are no more after these.
	complete bool
	// found is when a scan found them.
	found time.Time
}

// List implements [store.Store]. A query that is Overdue, Newest or about attention reads an
// index, and then the records that it names. Any other scans every key in short steps, so its
// time grows with the store. In the order of IDs one scan serves many pages, which may
// therefore miss a record created since the listing began.
//
// A record that cannot be read is listed with no body, so that it hides no others.
// A query by label fails on it, as it may be a match.
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := s.ready(q.Validate()); err != nil {
		return nil, err
	}
	switch {
	case q.Overdue && q.Newest:
		return s.listDueByCreation(ctx, q)
	case q.Overdue:
		return s.fill(ctx, q, &candidates{}, s.readDue)
	case q.Newest:
		return s.fill(ctx, q, &candidates{}, s.readNewest)
	}
	scan := s.scanIDs
	if needsAttention(&q) {
		scan = s.scanAttention
	}
	next := s.ahead.take(q)
	page, err := s.fill(ctx, q, &next, scan)
	if len(page) == q.Limit {
		q.After = page[len(page)-1].Cursor()
		s.ahead.keep(q, next)
	}
	return page, err
}

// listDueByCreation sorts the records that are due, which are far fewer than those with a creation time.
func (s *Store) listDueByCreation(ctx context.Context, q store.Query) (page []store.Record, err error) {
	byDue := q.Unpaged()
	byDue.Newest = false
	byCreation := q
	byCreation.Overdue = false
	for record, err := range store.All(ctx, s, byDue) {
		if err != nil {
			return nil, err
		}
		// A lease that is renewed meanwhile moves its record on, so it may come twice.
		seen := slices.ContainsFunc(page, func(r store.Record) bool { return r.ID == record.ID })
		if !seen && byCreation.Matches(&record, record.Updated) {
			page = q.Page(append(page, record))
		}
	}
	return page, nil
}

// fill returns q's page. It reads the records at the next candidates, which it uses up, and finds
// more when it needs them.
func (s *Store) fill(
	ctx context.Context, q store.Query, next *candidates, find func(context.Context, *store.Query) (candidates, error),
) (page []store.Record, err error) {
	for len(page) < q.Limit && (len(next.positions) > 0 || !next.complete) {
		if len(next.positions) == 0 {
			*next, err = find(ctx, &q)
			if err != nil {
				return nil, err
			}
		}
		results, err := s.readAt(ctx, &q, next.positions[:min(len(next.positions), max(q.Limit-len(page), readers))])
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(results) && len(page) < q.Limit; i++ {
			r, position := &results[i], next.positions[0]
			// A record that has moved in the order belongs at its new position.
			moved := q.Overdue && !r.Due.Equal(position.Due) || q.Newest && !r.Created.Equal(position.Created)
			if !moved && q.Matches(&r.Record, r.Now) {
				page = append(page, r.Record)
			}
			q.After = position
			next.positions = next.positions[1:]
		}
	}
	return page, nil
}

func (s *Store) readAt(ctx context.Context, q *store.Query, positions []store.Cursor) ([]store.Result, error) {
	results := make([]store.Result, len(positions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for i, at := range positions {
		group.Go(func() (err error) {
			key := store.Key{Kind: q.Kind, ID: at.ID}
			results[i], err = s.Get(ctx, key)
			if err == nil && !results[i].Found() {
				results[i], err = s.getAndUnindex(ctx, key)
			}
			if errors.Is(err, store.ErrUnreadable) && q.Labels == (store.Labels{}) {
				results[i] = store.Result{Record: store.Record{Key: key, Version: noVersion, Due: at.Due, Created: at.Created}, Now: at.Due}
				return nil
			}
			return err
		})
	}
	return results, group.Wait()
}

// lookahead keeps what is left of the last scan for the page that follows, so
// that paging does not scan once a page.
type lookahead struct {
	mu    sync.Mutex
	query store.Query
	rest  candidates
}

func (l *lookahead) take(q store.Query) (rest candidates) {
	l.mu.Lock()
	defer l.mu.Unlock()
	q.After = store.Cursor{ID: q.After.ID} // A scan goes by ID alone.
	if q == l.query && time.Since(l.rest.found) < lookaheadLife {
		rest, l.rest = l.rest, candidates{}
	}
	return rest
}

func (l *lookahead) keep(q store.Query, rest candidates) {
	l.mu.Lock()
	defer l.mu.Unlock()
	q.After = store.Cursor{ID: q.After.ID}
	l.query, l.rest = q, rest
}
