package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
)

// Rewriter is a Store that can change how a record is encoded or labelled without
// disturbing whoever is working on it.
type Rewriter interface {
	Store
	// Rewrite stores the labels, Created and Body of r if the record still has r's
	// version and the body was, and reports whether it did. The version, Updated, Due and
	// Expires stay as they are stored, so a lease that was renewed meanwhile stays renewed.
	Rewrite(ctx context.Context, r Record, was []byte) (bool, error)
}

// Rewrite is [Rewriter.Rewrite] for any store. In one that is no Rewriter it moves
// Updated, and it returns an [errors.ErrUnsupported] for a record that has a due
// time, since a Put could undo the renewal of a lease.
func Rewrite(ctx context.Context, st Store, r Record, was []byte) (bool, error) {
	if rewriter, ok := st.(Rewriter); ok {
		return rewriter.Rewrite(ctx, r, was)
	}
	stored, err := st.Get(ctx, r.Key)
	if err != nil || stored.Version != r.Version || !bytes.Equal(stored.Body, was) {
		return false, err
	}
	if !stored.Due.IsZero() {
		return false, fmt.Errorf("%w: the store cannot rewrite %s while it is unfinished", errors.ErrUnsupported, r.Key)
	}
	w := r.AsWrite()
	if !stored.Expires.IsZero() {
		w.TTL = stored.Expires.Sub(stored.Now)
	}
	result, err := st.Put(ctx, w)
	return err == nil && result.Version == r.Version, err
}

// AsWrite returns the write that keeps r's version, labels, Created and body. It
// sets no due time and no expiry.
func (r *Record) AsWrite() Write {
	return Write{Key: r.Key, Labels: r.Labels, Expect: r.Version, Version: r.Version, Body: r.Body, Created: r.Created}
}
