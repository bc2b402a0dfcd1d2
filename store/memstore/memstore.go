// Package memstore keeps records in memory, for tests and trials. They are lost
// when the process ends.
package memstore

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/store"
)

const (
	// DefaultMaxBytes holds over a million small responses.
	DefaultMaxBytes = 1 << 30

	shardCount    = 256
	sweepInterval = time.Minute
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
	space    space
	index    index
	schedule schedule
	open     context.Context
	close    context.CancelFunc
}

var (
	_ store.Database = (*Store)(nil)
	_ store.Counter  = (*Store)(nil)
	_ store.Rewriter = (*Store)(nil)
	_ store.Local    = (*Store)(nil)
)

// New returns an empty store. Close it to end its sweeper.
func New(config Config) *Store {
	s := &Store{seed: maphash.MakeSeed(), index: index{ids: map[indexKey][]string{}}}
	s.space.limit = cmp.Or(config.MaxBytes, DefaultMaxBytes)
	for i := range s.shards {
		s.shards[i].init(&s.space, &s.index, &s.schedule.isOutdated)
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

// Local implements [store.Local].
func (*Store) Local() {}

// Bytes returns the size of the records held, as MaxBytes counts it.
func (s *Store) Bytes() (total int64) {
	for i := range s.shards {
		s.shards[i].Lock()
		total += s.shards[i].unreported
		s.shards[i].Unlock()
	}
	return total + s.space.used.Load()
}

// Get implements [store.Store].
func (s *Store) Get(_ context.Context, key store.Key) (result store.Result, err error) {
	hash := s.hash(key)
	shard := s.shard(hash)
	shard.Lock()
	shard.find(hash, key).read(&result, time.Now())
	shard.Unlock()
	if !result.Found() { // a key that is stored is valid
		err = key.Validate()
	}
	return result, s.ready(err)
}

// Put implements [store.Store].
func (s *Store) Put(_ context.Context, w store.Write) (result store.Result, err error) {
	if err := s.ready(w.Validate()); err != nil {
		return result, err
	}
	hash := s.hash(w.Key)
	s.shard(hash).Lock()
	defer s.shard(hash).Unlock()
	err = s.apply(&result, hash, &w, nil)
	return result, err
}

// Commit implements [store.Database].
func (s *Store) Commit(_ context.Context, first store.Write, also ...store.Write) (result store.Result, err error) {
	if err := s.ready(store.ValidateCommit(&first, also)); err != nil {
		return result, err
	}
	indexes := []uint64{s.hash(first.Key) % shardCount}
	for i := range also {
		indexes = append(indexes, s.hash(also[i].Key)%shardCount)
	}
	slices.Sort(indexes) // one locking order, so no deadlock
	for _, i := range slices.Compact(indexes) {
		s.shards[i].Lock()
		defer s.shards[i].Unlock()
	}
	err = s.apply(&result, s.hash(first.Key), &first, also)
	return result, err
}

// apply needs the shards of all its writes locked.
func (s *Store) apply(result *store.Result, hash uint64, first *store.Write, also []store.Write) error {
	now := time.Now()
	current := s.shard(hash).find(hash, first.Key)
	if current.versionAt(now) != first.Expect {
		current.read(result, now)
		return nil
	}
	if first.Expect == 0 && s.space.used.Load()+size(first) > s.space.limit {
		return fmt.Errorf("%w: the memory store is at its limit of %d bytes", store.ErrFull, s.space.limit)
	}
	s.shard(hash).set(hash, current, first, now).read(result, now)
	for i := range also {
		hash := s.hash(also[i].Key)
		s.shard(hash).set(hash, s.shard(hash).find(hash, also[i].Key), &also[i], now)
	}
	return nil
}

// List implements [store.Store]. It reads every record, unless q is Overdue or has
// a Reference or a ProviderID.
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := s.ready(q.Validate()); err != nil {
		return nil, err
	}
	if key, ok := indexKeyFor(&q); ok {
		return s.listIndexed(ctx, &q, key)
	}
	var page []store.Record
	for i := range s.shards {
		s.shards[i].visit(&q, func(r store.Record) { page = append(page, r) })
		if len(page) > 2*q.Limit {
			page = q.Page(page)
		}
	}
	return q.Page(page), nil
}

func (s *Store) listIndexed(ctx context.Context, q *store.Query, key indexKey) (matches []store.Record, err error) {
	inOrder := !q.Newest && !q.Overdue
	after := ""
	if inOrder {
		after = q.After.ID
	}
	for id := s.index.next(key, after); id != ""; id = s.index.next(key, id) {
		stored, err := s.Get(ctx, store.Key{Kind: q.Kind, ID: id})
		if err != nil {
			return nil, err
		}
		if q.Matches(&stored.Record, stored.Now) {
			matches = append(matches, stored.Record)
		}
		if inOrder && len(matches) == q.Limit {
			break
		}
	}
	return q.Page(matches), nil
}

// Count implements [store.Counter].
func (s *Store) Count(_ context.Context, q store.Query) ([]store.Tally, error) {
	q = q.Unpaged()
	if err := s.ready(q.Validate()); err != nil {
		return nil, err
	}
	var tallies store.Tallies
	for i := range s.shards {
		s.shards[i].visit(&q, func(r store.Record) { tallies.Add(r.Tally()) })
	}
	return tallies.Sorted(), nil
}

// Kinds implements [store.Catalog].
func (s *Store) Kinds(context.Context) ([]store.Kind, error) {
	kinds := map[store.Kind]bool{}
	for i := range s.shards {
		s.shards[i].addKinds(kinds)
	}
	return slices.Sorted(maps.Keys(kinds)), s.ready(nil)
}

// Rewrite implements [store.Rewriter].
func (s *Store) Rewrite(_ context.Context, r store.Record, was []byte) (bool, error) {
	w := r.AsWrite()
	if err := s.ready(w.Validate()); err != nil {
		return false, err
	}
	hash := s.hash(r.Key)
	shard := s.shard(hash)
	shard.Lock()
	defer shard.Unlock()
	e := shard.find(hash, r.Key)
	if e.versionAt(time.Now()) != r.Version || !bytes.Equal(e.body, was) {
		return false, nil
	}
	shard.fill(e, &w)
	shard.schedule(e, e.due) // Its group may have changed.
	return true, nil
}

func (s *Store) hash(key store.Key) uint64 { return maphash.String(s.seed, key.ID) }

func (s *Store) shard(hash uint64) *shard { return &s.shards[hash%shardCount] }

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
			now := time.Now().UnixNano()
			for i := range s.shards {
				s.shards[i].sweep(now)
			}
		}
	}
}
