package batch

import (
	"context"

	"github.com/idem/idem/store"
)

// FirstReader lets concurrent lists share one query, if each asks only for the first record that has a
// Reference. A queue asks that for every message, to find whose turn it is.
type FirstReader struct{ reader *Reader }

// NewFirstReader is like [NewReader]. Each key that read gets has a Reference in place of its ID, and
// read replaces it with the key of the record that it finds. It must pass over records that have expired.
func NewFirstReader(queries int, read Read) *FirstReader {
	return &FirstReader{NewReader(queries, read)}
}

// Answers reports whether q is such a list.
func (*FirstReader) Answers(q store.Query) bool {
	first := store.Query{Kind: q.Kind, Labels: store.Labels{Reference: q.Reference}, Limit: 1}
	return q == first && q.Reference != "" && q.Kind != store.KindRequest
}

// List is [store.Store.List] for a query that it [FirstReader.Answers].
func (r *FirstReader) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	result, err := r.reader.Get(ctx, store.Key{Kind: q.Kind, ID: q.Reference})
	if err != nil || !result.Found() {
		return nil, err
	}
	return []store.Record{result.Record}, nil
}

// Close refuses new calls and waits for those already accepted.
func (r *FirstReader) Close() { r.reader.Close() }
