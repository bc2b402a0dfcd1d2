package redisstore

import (
	"context"
	"errors"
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

// List implements [store.Store]. An Overdue query reads an index. Any other scans
// every key in short steps, so its time grows with the store. One scan serves many
// pages, which may therefore miss a record created since the listing began.
//
// A record that cannot be read is listed with no body, so that it hides no others.
// A query by label fails on it, as it may be a match.
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := s.ready(q.Validate()); err != nil {
		return nil, err
	}
	find := s.scanIDs
	if q.Overdue {
		find = s.readDue
	}
	var page []store.Record
	next := s.ahead.take(q)
	for len(page) < q.Limit && (len(next.places) > 0 || !next.complete) {
		var err error
		if len(next.places) == 0 {
			next, err = find(ctx, q)
		} else {
			n := min(len(next.places), q.Limit-len(page))
			page, err = s.appendMatches(ctx, page, &q, next.places[:n])
			q.After, next.places = next.places[n-1], next.places[n:]
		}
		if err != nil {
			return nil, err
		}
	}
	if !q.Overdue && len(page) == q.Limit {
		q.After = page[len(page)-1].Cursor()
		s.ahead.keep(q, next)
	}
	return page, nil
}

// appendMatches reads the records at places, and adds those that still belong there.
func (s *Store) appendMatches(ctx context.Context, page []store.Record, q *store.Query, places []store.Cursor) ([]store.Record, error) {
	results := make([]store.Result, len(places))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for i, place := range places {
		group.Go(func() (err error) {
			key := store.Key{Kind: q.Kind, ID: place.ID}
			results[i], err = s.getAndTidy(ctx, key)
			if errors.Is(err, store.ErrUnreadable) && q.Labels == (store.Labels{}) {
				results[i] = store.Result{Record: store.Record{Key: key, Version: noVersion, Due: place.Due}, Now: place.Due}
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := range results {
		if r := &results[i]; q.Matches(&r.Record, r.Now) && (!q.Overdue || r.Due.Equal(places[i].Due)) {
			page = append(page, r.Record)
		}
	}
	return page, nil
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
	q.After.Due = time.Time{} // a scan goes by ID alone
	if q == l.query && time.Since(l.rest.found) < lookaheadLife {
		rest, l.rest = l.rest, candidates{}
	}
	return rest
}

func (l *lookahead) keep(q store.Query, rest candidates) {
	l.mu.Lock()
	defer l.mu.Unlock()
	q.After.Due = time.Time{}
	l.query, l.rest = q, rest
}
