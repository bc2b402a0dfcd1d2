package memstore

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/store"
)

const (
	never = math.MaxInt64

	// entryOverhead is about what an entry and its slot in the map take.
	entryOverhead = 160
	// labelsOverhead is the size of a store.Labels.
	labelsOverhead = 160
)

// space is the store's size, to within a hundredth of its limit. Counting every
// write here would make all processors fight over one word.
type space struct {
	limit int64
	used  atomic.Int64
}

// shard is the records whose IDs hash alike, under one lock.
type shard struct {
	sync.Mutex
	// entries maps the hash of an ID to a chain of entries. Unlike a map by key,
	// it grows without reading any of them.
	entries map[uint64]*entry
	// scheduled holds the entries that have a due time, in no order.
	scheduled []*entry
	// busy lets a poll skip the lock of a shard that has none.
	busy atomic.Bool
	// rescheduled is the store's.
	rescheduled *atomic.Bool
	// nextExpiry is no later than any entry's, so most sweeps have nothing to do.
	nextExpiry   int64
	index        *index
	space        *space
	unreported   int64
	recentLabels [4]*store.Labels
}

// entry is a record in half of a store.Record's space. Its times are Unix
// nanoseconds. A nil entry is an absent record.
type entry struct {
	key              store.Key
	body             []byte
	labels           *store.Labels
	caller           string
	next             *entry
	version          store.Version
	created, updated int64
	due, expires     int64
	// slot is the entry's index in scheduled, if it has a due time.
	slot, size int32
}

func (s *shard) init(space *space, index *index, rescheduled *atomic.Bool) {
	*s = shard{entries: map[uint64]*entry{}, nextExpiry: never, space: space, index: index, rescheduled: rescheduled}
}

func (s *shard) find(hash uint64, key store.Key) *entry {
	e := s.entries[hash]
	for e != nil && e.key != key {
		e = e.next
	}
	return e
}

// set applies w over e, which find returned for its key.
func (s *shard) set(hash uint64, e *entry, w *store.Write, now time.Time) *entry {
	if e == nil {
		e = &entry{key: w.Key, next: s.entries[hash], due: never}
		s.entries[hash] = e
	}
	s.fill(e, w)
	e.version = w.Version
	e.updated = now.UnixNano()
	e.expires = after(e.updated, w.TTL)
	s.nextExpiry = min(s.nextExpiry, e.expires)
	s.schedule(e, after(e.updated, w.DueIn))
	return e
}

// fill gives e the body, the labels and the creation time of w.
func (s *shard) fill(e *entry, w *store.Write) {
	s.resize(e, size(w))
	e.body = w.Body
	s.index.relabel(e.key, e.labels, &w.Labels)
	e.labels, e.caller = s.share(w.Labels), w.Caller
	e.created = never
	if !w.Created.IsZero() {
		e.created = w.Created.UnixMicro() * int64(time.Microsecond)
	}
}

// share returns labels, less the caller, in memory that is never changed. Most requests differ in
// no other label, and a copy for each would cost a new key over a tenth more CPU.
func (s *shard) share(labels store.Labels) *store.Labels {
	labels.Caller = ""
	for _, recent := range s.recentLabels {
		if recent != nil && *recent == labels {
			return recent
		}
	}
	copy(s.recentLabels[1:], s.recentLabels[:])
	s.recentLabels[0] = new(labels)
	return s.recentLabels[0]
}

func (s *shard) resize(e *entry, size int64) {
	s.unreported += size - int64(e.size)
	e.size = int32(size)
	if slack := s.space.limit / 100 / shardCount; s.unreported > slack || s.unreported < -slack {
		s.space.used.Add(s.unreported)
		s.unreported = 0
	}
}

func (s *shard) schedule(e *entry, due int64) {
	switch {
	case e.due == never && due != never:
		e.slot = int32(len(s.scheduled))
		s.scheduled = append(s.scheduled, e)
	case e.due != never && due == never:
		last := len(s.scheduled) - 1
		s.scheduled[last].slot = e.slot
		s.scheduled[e.slot] = s.scheduled[last]
		s.scheduled[last] = nil
		s.scheduled = s.scheduled[:last]
	}
	e.due = due
	s.busy.Store(len(s.scheduled) > 0)
	if e.key.Kind != store.KindRequest {
		s.rescheduled.Store(true)
	}
}

// visit calls found for each record that matches q.
func (s *shard) visit(q *store.Query, found func(store.Record)) {
	if q.Overdue && !s.busy.Load() {
		return
	}
	s.Lock()
	defer s.Unlock()
	now := time.Now()
	consider := func(e *entry) {
		if e.key.Kind != q.Kind {
			return
		}
		var result store.Result
		e.read(&result, now)
		if q.Matches(&result.Record, now) {
			found(result.Record)
		}
	}
	if q.Overdue {
		for _, e := range s.scheduled {
			if q.OrLater || e.dueAt(now) {
				consider(e)
			}
		}
		return
	}
	for _, e := range s.entries {
		for ; e != nil; e = e.next {
			consider(e)
		}
	}
}

// addKinds adds the kinds of the shard's records to a set.
func (s *shard) addKinds(kinds map[store.Kind]bool) {
	s.Lock()
	defer s.Unlock()
	now := time.Now()
	for _, e := range s.entries {
		for ; e != nil; e = e.next {
			if e.versionAt(now) != 0 {
				kinds[e.key.Kind] = true
			}
		}
	}
}

func (s *shard) sweep(now int64) {
	s.Lock()
	defer s.Unlock()
	if now < s.nextExpiry {
		return
	}
	s.nextExpiry = never
	for hash, first := range s.entries {
		for link := &first; *link != nil; {
			e := *link
			if e.expires > now {
				s.nextExpiry = min(s.nextExpiry, e.expires)
				link = &e.next
			} else {
				s.index.relabel(e.key, e.labels, nil)
				s.schedule(e, never)
				s.resize(e, 0)
				*link = e.next
			}
		}
		s.entries[hash] = first
		if first == nil {
			delete(s.entries, hash)
		}
	}
}

func (e *entry) versionAt(now time.Time) store.Version {
	if e == nil || e.expires <= now.UnixNano() {
		return 0
	}
	return e.version
}

func (e *entry) dueAt(now time.Time) bool { return e.versionAt(now) != 0 && e.due <= now.UnixNano() }

// read fills in a zero result.
func (e *entry) read(result *store.Result, now time.Time) {
	result.Now = now
	result.Version = e.versionAt(now)
	if result.Version == 0 {
		return
	}
	result.Key = e.key
	result.Body = e.body
	result.Created = toTime(e.created)
	result.Updated, result.Due, result.Expires = toTime(e.updated), toTime(e.due), toTime(e.expires)
	if e.labels != nil {
		result.Labels = *e.labels
		result.Caller = e.caller
	}
}

func size(w *store.Write) int64 {
	n := entryOverhead + len(w.ID) + len(w.Body)
	if w.Labels != (store.Labels{}) {
		n += labelsOverhead + len(w.Group) + len(w.State) + len(w.Reference) + len(w.ProviderID) +
			len(w.Status) + len(w.Merchant) + len(w.Provider) + len(w.Route) + len(w.Caller) + len(w.Type)
	}
	return int64(n)
}

// after reads d as a write's DueIn or TTL does. A time too far off to count is never.
func after(now int64, d time.Duration) int64 {
	if d == 0 || int64(d) > never-now {
		return never
	}
	return now + int64(max(d, 0))
}

func toTime(nanoseconds int64) time.Time {
	if nanoseconds == never {
		return time.Time{}
	}
	return time.Unix(0, nanoseconds)
}
