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
)

// shard is the records whose IDs hash alike, under one lock.
type shard struct {
	sync.Mutex
	entries map[store.Key]*entry
	// scheduled holds the entries that have a due time, in no order.
	scheduled []keyedEntry
	// nextExpiry is no later than any entry's, so most sweeps have nothing to do.
	nextExpiry int64
	bytes      *atomic.Int64
}

type keyedEntry struct {
	key   store.Key
	entry *entry
}

// entry is a record in less than half of a store.Record's space. Its times are
// Unix nanoseconds. A nil entry is an absent record.
type entry struct {
	body                  []byte
	labels                *store.Labels
	version               store.Version
	updated, due, expires int64
	size                  int64
	// slot is the entry's index in scheduled, if it has a due time.
	slot int
}

func (s *shard) init(bytes *atomic.Int64) {
	s.entries, s.nextExpiry, s.bytes = map[store.Key]*entry{}, never, bytes
}

// set applies w over e, the entry that the map holds for its key.
func (s *shard) set(e *entry, w *store.Write, now time.Time) {
	if e == nil {
		e = &entry{due: never}
		s.entries[w.Key] = e
	}
	s.bytes.Add(size(w) - e.size)
	e.body, e.labels, e.version, e.size = w.Body, nil, w.Version, size(w)
	if w.Labels != (store.Labels{}) {
		e.labels = new(w.Labels)
	}
	e.updated = now.UnixNano()
	e.expires = after(e.updated, w.TTL)
	s.nextExpiry = min(s.nextExpiry, e.expires)
	s.schedule(w.Key, e, after(e.updated, w.DueIn))
}

func (s *shard) schedule(key store.Key, e *entry, due int64) {
	switch {
	case e.due == never && due != never:
		e.slot = len(s.scheduled)
		s.scheduled = append(s.scheduled, keyedEntry{key, e})
	case e.due != never && due == never:
		last := len(s.scheduled) - 1
		s.scheduled[e.slot] = s.scheduled[last]
		s.scheduled[e.slot].entry.slot = e.slot
		s.scheduled[last] = keyedEntry{}
		s.scheduled = s.scheduled[:last]
	}
	e.due = due
}

func (s *shard) appendMatches(matches []store.Record, q *store.Query, now time.Time) []store.Record {
	consider := func(key store.Key, e *entry) {
		if result := e.result(key, now); q.Matches(&result.Record, now) {
			matches = append(matches, result.Record)
		}
	}
	if q.Overdue {
		for _, scheduled := range s.scheduled {
			consider(scheduled.key, scheduled.entry)
		}
		return matches
	}
	for key, e := range s.entries {
		consider(key, e)
	}
	return matches
}

func (s *shard) sweep() {
	s.Lock()
	defer s.Unlock()
	now := time.Now().UnixNano()
	if now < s.nextExpiry {
		return
	}
	s.nextExpiry = never
	for key, e := range s.entries {
		if e.expires > now {
			s.nextExpiry = min(s.nextExpiry, e.expires)
			continue
		}
		s.schedule(key, e, never)
		s.bytes.Add(-e.size)
		delete(s.entries, key)
	}
}

func (e *entry) versionAt(now time.Time) store.Version {
	if e == nil || e.expires <= now.UnixNano() {
		return 0
	}
	return e.version
}

func (e *entry) dueAt(now time.Time) bool { return e.versionAt(now) != 0 && e.due <= now.UnixNano() }

func (e *entry) result(key store.Key, now time.Time) store.Result {
	if e.versionAt(now) == 0 {
		return store.Result{Now: now}
	}
	result := store.Result{Now: now, Record: store.Record{
		Key: key, Version: e.version, Body: e.body,
		Updated: toTime(e.updated), Due: toTime(e.due), Expires: toTime(e.expires),
	}}
	if e.labels != nil {
		result.Labels = *e.labels
	}
	return result
}

func size(w *store.Write) int64 {
	return int64(entryOverhead + len(w.ID) + len(w.Body) + len(w.Group) + len(w.State) + len(w.Reference) + len(w.ProviderID))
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
