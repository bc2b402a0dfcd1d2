package batch

import (
	"context"
	"slices"
	"time"

	"github.com/idem/idem/store"
)

// Read fills in each record, of which only the key is set, and reads none before an earlier one. It leaves
// alone one that is absent, and returns the store's time from just before. No key appears twice.
// A record whose body is over the limit is [LeftOut].
type Read func(records []*store.Record, bodyLimit int) (now time.Time, err error)

// Reader lets concurrent reads share one query.
type Reader struct{ batcher *Batcher }

// NewReader returns a Reader that has at most so many queries under way at once.
func NewReader(queries int, read Read) *Reader {
	b := New(queries, read.apply)
	b.syncs = false
	return &Reader{b}
}

func (read Read) apply(calls []*Call) error {
	results, records := make([]*store.Result, 0, len(calls)), make([]*store.Record, 0, len(calls))
	add := func(result *store.Result, key store.Key) {
		result.Key = key
		results = append(results, result)
		records = append(records, &result.Record)
	}
	for _, c := range calls {
		add(&c.Result, c.First.Key)
		for i := range c.others {
			add(&c.others[i], c.Also[i].Key)
		}
	}
	now, err := read(records, BodyLimit(calls))
	for _, result := range results {
		result.Now = now
		switch {
		case !result.Found() || result.ExpiredBy(now):
			result.Record = store.Record{}
		case result.Updated.After(now):
			result.Now = result.Updated
		}
	}
	return err
}

// asked is a read in the batcher's terms. As a create, it shares its answer with the others that
// wait for the same key.
func asked(key store.Key) store.Write { return store.Write{Key: key, Version: store.NewVersion()} }

// Get is [store.Store.Get].
func (r *Reader) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return r.batcher.Commit(ctx, asked(key))
}

// GetAll is [store.Gatherer.GetAll].
func (r *Reader) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	also, others := make([]store.Write, len(more)), make([]store.Result, len(more), 1+len(more))
	for i, key := range more {
		also[i] = asked(key)
	}
	result, err := r.batcher.call(ctx, &Call{First: asked(first), Also: also, others: others})
	if err != nil {
		return nil, err
	}
	return slices.Insert(others, 0, result), nil
}

// Close refuses new calls and waits for those already accepted.
func (r *Reader) Close() { r.batcher.Close() }
