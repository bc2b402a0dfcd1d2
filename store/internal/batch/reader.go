package batch

import (
	"context"

	"github.com/idem/idem/store"
)

// Reader lets concurrent Gets share one query.
type Reader struct{ batcher *Batcher }

// NewReader returns a Reader that has at most so many queries under way at once. read sets each
// call's Result to what is stored under its head's key.
func NewReader(queries int, read Apply) *Reader { return &Reader{New(queries, read)} }

// Get is [store.Store.Get].
func (r *Reader) Get(ctx context.Context, key store.Key) (store.Result, error) {
	// As a create, it shares its answer with the others that wait for the same key.
	return r.batcher.Commit(ctx, store.Write{Key: key, Version: store.NewVersion()})
}

// Close refuses new calls and waits for those already accepted.
func (r *Reader) Close() { r.batcher.Close() }
