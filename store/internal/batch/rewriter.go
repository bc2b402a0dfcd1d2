package batch

import (
	"context"

	"github.com/idem/idem/store"
)

// Rewriter lets concurrent rewrites share one commit.
type Rewriter struct{ batcher *Batcher }

// NewRewriter returns a Rewriter that has one batch under way at a time. For each call
// whose record still has the write's version and the body Was, apply stores the
// write's labels, creation time and body, and sets the Version of the call's Result.
func NewRewriter(apply Apply) *Rewriter { return &Rewriter{New(1, apply)} }

// Rewrite is [store.Rewriter.Rewrite].
func (r *Rewriter) Rewrite(ctx context.Context, record store.Record, was []byte) (bool, error) {
	result, err := r.batcher.call(ctx, &Call{First: record.AsWrite(), Was: was})
	return err == nil && result.Version == record.Version, err
}

// Close refuses new calls and waits for those already accepted.
func (r *Rewriter) Close() { r.batcher.Close() }
