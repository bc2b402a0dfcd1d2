package redisstore

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

const (
	// scanStep is about a millisecond of a server's time.
	scanStep = 1000
	// scanKeeps is how many IDs one scan keeps, which bounds its memory.
	scanKeeps = 100_000
)

// shortlist keeps the first IDs after a cursor, of all that it is offered.
type shortlist struct {
	after string
	size  int

	mu  sync.Mutex
	ids []string
	// last is set once the list has been full.
	last string
}

func (l *shortlist) offer(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if id <= l.after || l.last != "" && id > l.last {
		return
	}
	l.ids = append(l.ids, id)
	if len(l.ids) >= 2*l.size {
		l.trim()
	}
}

func (l *shortlist) trim() {
	slices.Sort(l.ids)
	l.ids = slices.Compact(l.ids) // A scan may return a key twice.
	if len(l.ids) >= l.size {
		l.ids = l.ids[:l.size]
		l.last = l.ids[l.size-1]
	}
}

func (l *shortlist) candidates() candidates {
	l.trim()
	next := candidates{complete: l.last == "", found: time.Now()}
	for _, id := range l.ids {
		next.positions = append(next.positions, store.Cursor{ID: id})
	}
	return next
}

// scanIDs finds the candidates of a listing by ID among all the keys.
func (s *Store) scanIDs(ctx context.Context, q *store.Query) (candidates, error) {
	list := shortlist{after: q.After.ID, size: scanKeeps}
	err := s.scanKeys(ctx, q.Kind, q.IDPrefix, func(key store.Key) { list.offer(key.ID) })
	return list.candidates(), err
}

// scanAttention finds the candidates of a listing by ID among the records that have a State.
func (s *Store) scanAttention(ctx context.Context, q *store.Query) (candidates, error) {
	list := shortlist{after: q.After.ID, size: scanKeeps}
	err := s.eachBucket(ctx, func(ctx context.Context, bucket byte) error {
		index := s.keys.index(q.Kind, byAttention, bucket)
		for cursor := uint64(0); ; {
			step, err := s.client.Do(ctx, s.client.B().Zscan().Key(index).Cursor(cursor).Count(scanStep).Build()).AsScanEntry()
			for memberAndScore := range slices.Chunk(step.Elements, 2) {
				list.offer(memberAndScore[0])
			}
			cursor = step.Cursor
			if err != nil || cursor == 0 {
				return err
			}
		}
	})
	return list.candidates(), err
}

// Kinds implements [store.Catalog]. It scans every key.
func (s *Store) Kinds(ctx context.Context) ([]store.Kind, error) {
	if err := s.ready(nil); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	kinds := map[store.Kind]bool{}
	err := s.scanKeys(ctx, anyKind, "", func(key store.Key) {
		mu.Lock()
		defer mu.Unlock()
		kinds[key.Kind] = true
	})
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(kinds)), nil
}

// scanKeys walks the keys of every master at once, and calls found for each record.
func (s *Store) scanKeys(ctx context.Context, kind store.Kind, idPrefix string, found func(store.Key)) error {
	masters, err := s.masters(ctx)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, master := range masters {
		group.Go(func() error {
			return master.scan(ctx, s.keys.pattern(kind, idPrefix), func(redisKey string) {
				if key := s.keys.parse(redisKey); key != markerKey && key.Validate() == nil {
					found(key)
				}
			})
		})
	}
	if err := group.Wait(); err != nil {
		return s.explain(err)
	}
	return nil
}

func (m master) scan(ctx context.Context, pattern string, found func(redisKey string)) error {
	for cursor := uint64(0); ; {
		limited, cancel := context.WithTimeout(ctx, replyTimeout)
		step, err := m.Do(limited, m.B().Scan().Cursor(cursor).Match(pattern).Count(scanStep).Build()).AsScanEntry()
		cancel()
		if err != nil {
			return err
		}
		for _, key := range step.Elements {
			found(key)
		}
		cursor = step.Cursor
		if cursor == 0 {
			return m.checkSlotsStayed(ctx)
		}
	}
}
