// Package store is the contract between idem and whatever keeps its records.
//
// A store holds opaque records and offers compare-and-set. All logic lives
// above it: read, decide, write if unchanged, and on a conflict decide again.
// Every implementation passes the suite in package storetest.
package store

import (
	"context"
	"time"
)

// Store is all that the guard needs.
//
// Each call is linearizable, and returns within a few seconds even when its
// context has no deadline. A record past its expiry is absent to every call,
// whether or not it has been swept yet, even while a write that extends it is
// being synced.
type Store interface {
	// Get returns the record under key. Its Version is zero if there is none.
	Get(ctx context.Context, key Key) (Result, error)

	// Put applies w if the stored version is w.Expect, and returns whatever the
	// store holds afterwards, so w is in force if the result has w's Version.
	// A result never shows a write that a crash could still undo.
	//
	// After an error the write may or may not have happened, and may still
	// happen, unless [NotWritten] says otherwise. Repeating the call is safe and
	// tells which.
	Put(ctx context.Context, w Write) (Result, error)

	// List returns one page of the records that match q. In a store with no indexes, a
	// query that is not Overdue may be slow, and may miss the newest records.
	List(ctx context.Context, q Query) ([]Record, error)
}

// Local marks a Store in this process's memory, whose reads cost next to nothing.
type Local interface {
	Store
	Local()
}

// Result is a record as the store holds it, and the store's clock at that
// moment. If the record is absent, only Now is set.
type Result struct {
	Record
	Now time.Time
}

// Found reports whether there is a record.
func (r *Result) Found() bool { return r.Version != 0 }

// Overdue reports whether the record's due time has come.
func (r *Result) Overdue() bool { return r.DueBy(r.Now) }
