package store

import (
	"context"
	"time"
)

// Database is a Store that can also write several records at once and hand out
// work.
type Database interface {
	Store

	// Commit is Put for head. If head is applied, so is every other write, in
	// the same atomic step and whatever its Expect: the head's version guards
	// them all. No key may appear twice.
	Commit(ctx context.Context, head Write, also ...Write) (Result, error)

	// Lease takes up to n due records of a kind, longest due first, and returns
	// them with a new version and due again after d. No two calls get the same
	// record within d.
	Lease(ctx context.Context, kind Kind, n int, d time.Duration) ([]Record, error)
}
