package memstore

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/store"
)

// schedule is the last result of [Store.Schedule], which spares an idle store a scan at each poll.
type schedule struct {
	sync.Mutex
	groups     []store.GroupDue
	isOutdated atomic.Bool
}

// Schedule implements [store.Database]. After a change, it reads every record that has a due time.
func (s *Store) Schedule(context.Context) (store.Schedule, error) {
	if err := s.ready(nil); err != nil {
		return store.Schedule{}, err
	}
	s.schedule.Lock()
	defer s.schedule.Unlock()
	if s.schedule.isOutdated.Swap(false) {
		s.schedule.groups = s.dueGroups()
	}
	return store.Schedule{Now: time.Now(), Groups: slices.Clone(s.schedule.groups)}, nil
}

func (s *Store) dueGroups() (groups []store.GroupDue) {
	type group struct {
		kind store.Kind
		name string
	}
	earliest := map[group]int64{}
	s.eachScheduled(func(e *entry) {
		g := group{e.key.Kind, e.group()}
		if due, ok := earliest[g]; g.kind != store.KindRequest && (!ok || e.due < due) {
			earliest[g] = e.due
		}
	})
	for g, due := range earliest {
		groups = append(groups, store.GroupDue{Kind: g.kind, Group: g.name, Due: toTime(due)})
	}
	return groups
}

// candidate is a record that was due when it was seen.
type candidate struct {
	key store.Key
	due int64
}

// Lease implements [store.Database].
func (s *Store) Lease(_ context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	if err := s.ready(store.ValidateLease(kind, quotas, d)); err != nil {
		return nil, err
	}
	var leased []store.Record
	for _, quota := range quotas {
		for _, c := range s.longestDue(kind, quota) {
			if record, ok := s.lease(c.key, quota.Group, d); ok {
				leased = append(leased, record)
			}
		}
	}
	return leased, nil
}

func (s *Store) longestDue(kind store.Kind, quota store.Quota) []candidate {
	var longest []candidate
	now := time.Now()
	s.eachScheduled(func(e *entry) {
		if e.key.Kind != kind || e.group() != quota.Group || !e.dueAt(now) {
			return
		}
		c := candidate{e.key, e.due}
		if len(longest) == quota.Limit && compareCandidates(c, longest[quota.Limit-1]) > 0 {
			return
		}
		i, _ := slices.BinarySearchFunc(longest, c, compareCandidates)
		longest = slices.Insert(longest, i, c)
		longest = longest[:min(len(longest), quota.Limit)]
	})
	return longest
}

func compareCandidates(a, b candidate) int {
	if a.due != b.due {
		return cmp.Compare(a.due, b.due)
	}
	return cmp.Compare(a.key.ID, b.key.ID)
}

// lease reports false if another call has leased, renewed or moved the record since it was seen.
func (s *Store) lease(key store.Key, group string, d time.Duration) (store.Record, bool) {
	hash := s.hash(key)
	shard := s.shard(hash)
	shard.Lock()
	defer shard.Unlock()
	now := time.Now()
	e := shard.find(hash, key)
	if !e.dueAt(now) || e.group() != group {
		return store.Record{}, false
	}
	e.version = store.NewVersion()
	shard.schedule(e, now.Add(d).UnixNano())
	var result store.Result
	e.read(&result, now)
	return result.Record, true
}

// eachScheduled calls visit for each entry that has a due time, with its shard locked.
func (s *Store) eachScheduled(visit func(*entry)) {
	for i := range s.shards {
		shard := &s.shards[i]
		if !shard.busy.Load() {
			continue
		}
		shard.Lock()
		for _, e := range shard.scheduled {
			visit(e)
		}
		shard.Unlock()
	}
}

func (e *entry) group() string {
	if e.labels == nil {
		return ""
	}
	return e.labels.Group
}
