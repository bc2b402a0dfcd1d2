package redisstore

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/rueidis"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

const (
	// scanStep is about a millisecond of a server's time.
	scanStep = 1000
	// scanKeeps is how many IDs one scan keeps, which bounds its memory.
	scanKeeps = 100_000
)

var (
	//go:embed due.lua
	dueSource string
	dueScript = rueidis.NewLuaScript(dueSource)
)

// candidates are the next places of a listing where a match may be, in order.
type candidates struct {
	places []store.Cursor
	// complete says that there are no more after these.
	complete bool
	found    time.Time
}

// shortlist keeps the first places after a cursor, of all that it is offered.
type shortlist struct {
	after store.Cursor
	size  int

	mu     sync.Mutex
	places []store.Cursor
	// last is set once the list has been full.
	last *store.Cursor
}

func inOrder(a, b store.Cursor) int { return cmp.Or(a.Due.Compare(b.Due), strings.Compare(a.ID, b.ID)) }

func (l *shortlist) offer(place store.Cursor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if inOrder(place, l.after) <= 0 || l.last != nil && inOrder(place, *l.last) > 0 {
		return
	}
	if l.places = append(l.places, place); len(l.places) >= 2*l.size {
		l.trim()
	}
}

func (l *shortlist) trim() {
	slices.SortFunc(l.places, inOrder)
	// A scan may return a key twice.
	l.places = slices.CompactFunc(l.places, func(a, b store.Cursor) bool { return inOrder(a, b) == 0 })
	if len(l.places) >= l.size {
		l.places = l.places[:l.size]
		l.last = new(l.places[l.size-1])
	}
}

func (l *shortlist) candidates() candidates {
	l.trim()
	return candidates{places: l.places, complete: l.last == nil, found: time.Now()}
}

// scanIDs walks the keys of every master.
func (s *Store) scanIDs(ctx context.Context, q store.Query) (candidates, error) {
	masters, err := s.masters(ctx)
	if err != nil {
		return candidates{}, err
	}
	list := shortlist{after: store.Cursor{ID: q.After.ID}, size: scanKeeps}
	pattern := s.keys.pattern(q.Kind, q.IDPrefix)
	group, ctx := errgroup.WithContext(ctx)
	for _, master := range masters {
		group.Go(func() error {
			if err := list.scan(ctx, master, pattern); err != nil {
				return s.explain(err)
			}
			return nil
		})
	}
	err = group.Wait()
	return list.candidates(), err
}

func (l *shortlist) scan(ctx context.Context, m master, pattern string) error {
	for cursor := uint64(0); ; {
		limited, cancel := context.WithTimeout(ctx, replyTimeout)
		step, err := m.Do(limited, m.B().Scan().Cursor(cursor).Match(pattern).Count(scanStep).Build()).AsScanEntry()
		cancel()
		if err != nil {
			return err
		}
		for _, key := range step.Elements {
			l.offer(store.Cursor{ID: idOf(key)}) // an index has no ID, so it is after no cursor
		}
		if cursor = step.Cursor; cursor == 0 {
			return m.unmoved(ctx)
		}
	}
}

// readDue merges the start of every bucket's due index.
func (s *Store) readDue(ctx context.Context, q store.Query) (candidates, error) {
	list := shortlist{after: q.After, size: q.Limit}
	args := []string{strconv.FormatInt(q.After.Due.UnixMilli(), 10), strconv.Itoa(list.size), strconv.FormatBool(q.OrLater)}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for bucket := range buckets {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, replyTimeout)
			defer cancel()
			index := string(s.keys.appendIndex(nil, q.Kind, byte(bucket)))
			entries, err := dueScript.Exec(ctx, s.client, []string{index}, args).AsZScores()
			if err != nil {
				return s.explain(err)
			}
			for _, entry := range entries {
				list.offer(store.Cursor{Due: time.UnixMilli(int64(entry.Score)), ID: idOf(entry.Member)})
			}
			return nil
		})
	}
	err := group.Wait()
	return list.candidates(), err
}
