// Package memstore keeps records in memory, for tests and trials. They are lost
// when the process ends.
package memstore

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"sync/atomic"
	"time"

	"github.com/idem/idem/store"
)

const (
	// DefaultMaxBytes holds about two million small responses.
	DefaultMaxBytes = 1 << 30

	shardCount    = 256
	sweepInterval = 10 * time.Second
)

// Config sets up a [Store].
type Config struct {
	// MaxBytes bounds the records held. A full store refuses new records with
	// [store.ErrFull] and never evicts. It still takes updates, so that work
	// under way can finish. The default is [DefaultMaxBytes].
	MaxBytes int64
}

// Store is a [store.Database] in memory.
type Store struct {
	shards   [shardCount]shard
	seed     maphash.Seed
	maxBytes int64
	bytes    atomic.Int64
	open     context.Context
	close    context.CancelFunc
}

var _ store.Database = (*Store)(nil)

// New returns an empty store. Close it to end its sweeper.
func New(config Config) *Store {
	s := &Store{seed: maphash.MakeSeed(), maxBytes: cmp.Or(config.MaxBytes, DefaultMaxBytes)}
	for i := range s.shards {
		s.shards[i].init(&s.bytes)
	}
	s.open, s.close = context.WithCancel(context.Background())
	go s.sweep()
	return s
}

// Close makes every later call fail with [store.ErrClosed].
func (s *Store) Close() error {
	s.close()
	return nil
}

// Bytes returns the size of the records held, as MaxBytes counts it.
func (s *Store) Bytes() int64 { return s.bytes.Load() }

// Get implements [store.Store].
func (s *Store) Get(_ context.Context, key store.Key) (store.Result, error) {
	if err := s.ready(key.Validate()); err != nil {
		return store.Result{}, err
	}
	shard := &s.shards[s.index(key)]
	shard.Lock()
	defer shard.Unlock()
	now := time.Now()
	return shard.entries[key].result(key, now), nil
}

// Put implements [store.Store].
func (s *Store) Put(_ context.Context, w store.Write) (store.Result, error) {
	if err := s.ready(w.Validate()); err != nil {
		return store.Result{}, err
	}
	shard := &s.shards[s.index(w.Key)]
	shard.Lock()
	defer shard.Unlock()
	return s.apply(shard, &w, nil)
}

// Commit implements [store.Database].
func (s *Store) Commit(_ context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	if err := s.ready(store.ValidateCommit(&head, also)); err != nil {
		return store.Result{}, err
	}
	indexes := []int{s.index(head.Key)}
	for i := range also {
		indexes = append(indexes, s.index(also[i].Key))
	}
	slices.Sort(indexes) // one locking order, so no deadlock
	for _, i := range slices.Compact(indexes) {
		s.shards[i].Lock()
		defer s.shards[i].Unlock()
	}
	return s.apply(&s.shards[s.index(head.Key)], &head, also)
}

// apply needs the shards of all its writes locked.
func (s *Store) apply(shard *shard, head *store.Write, also []store.Write) (store.Result, error) {
	now := time.Now()
	current := shard.entries[head.Key]
	if current.versionAt(now) != head.Expect {
		return current.result(head.Key, now), nil
	}
	if head.Expect == 0 && s.bytes.Load()+size(head) > s.maxBytes {
		return store.Result{}, fmt.Errorf("%w: the memory store is at its limit of %d bytes", store.ErrFull, s.maxBytes)
	}
	shard.set(current, head, now)
	for i := range also {
		other := &s.shards[s.index(also[i].Key)]
		other.set(other.entries[also[i].Key], &also[i], now)
	}
	return store.Result{Record: head.At(now), Now: now}, nil
}

// List implements [store.Store]. Unless q is Overdue, it reads every record.
func (s *Store) List(_ context.Context, q store.Query) ([]store.Record, error) {
	if err := s.ready(q.Validate()); err != nil {
		return nil, err
	}
	var page []store.Record
	for i := range s.shards {
		shard := &s.shards[i]
		shard.Lock()
		page = shard.appendMatches(page, &q, time.Now())
		shard.Unlock()
		if len(page) > 2*q.Limit {
			page = q.Page(page)
		}
	}
	return q.Page(page), nil
}

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) ([]store.Record, error) {
	due, err := s.List(ctx, store.Query{Kind: kind, Overdue: true, Limit: n})
	leased := due[:0]
	for _, record := range due {
		shard := &s.shards[s.index(record.Key)]
		shard.Lock()
		now := time.Now()
		// Since the listing, another call may have leased, renewed or rewritten it.
		if e := shard.entries[record.Key]; e.dueAt(now) {
			e.version, e.due = store.NewVersion(), now.Add(d).UnixNano()
			leased = append(leased, e.result(record.Key, now).Record)
		}
		shard.Unlock()
	}
	return leased, err
}

func (s *Store) index(key store.Key) int { return int(maphash.String(s.seed, key.ID) % shardCount) }

func (s *Store) ready(invalid error) error {
	if s.open.Err() != nil {
		return store.ErrClosed
	}
	return invalid
}

// sweep frees expired records, with one shard locked at a time.
func (s *Store) sweep() {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.open.Done():
			return
		case <-ticker.C:
			for i := range s.shards {
				s.shards[i].sweep()
			}
		}
	}
}
