package store

import (
	"context"
	"errors"
	"iter"
)

// ErrNotEmpty means that an [Importer] holds records already.
var ErrNotEmpty = errors.New("the store is not empty")

// Snapshotter is a Store that can be read whole as it was at one moment, while others write to it.
type Snapshotter interface {
	Store
	// Snapshot yields every record that has not expired, in any order. It ends at the first error.
	Snapshot(ctx context.Context) iter.Seq2[Record, error]
}

// Importer is a Store that can be filled with another's records.
type Importer interface {
	Snapshotter
	// Import stores every record exactly as it is, with its times, or else none. It stops at the first
	// error that records yields. The store must be empty, or the error is [ErrNotEmpty].
	Import(ctx context.Context, records iter.Seq2[Record, error]) error
}

// Snapshot is [Snapshotter.Snapshot]. Any other store is read page by page, which suits one that is no
// [Database], since none of its records depends on another.
func Snapshot(ctx context.Context, st Store) iter.Seq2[Record, error] {
	if snapshotter, ok := st.(Snapshotter); ok {
		return snapshotter.Snapshot(ctx)
	}
	return func(yield func(Record, error) bool) {
		kinds, err := Kinds(ctx, st)
		if err != nil {
			yield(Record{}, err)
		}
		for _, kind := range kinds {
			for record, err := range All(ctx, st, Query{Kind: kind}) {
				if !yield(record, err) || err != nil {
					return
				}
			}
		}
	}
}
