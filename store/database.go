package store

import (
	"context"
	"fmt"
	"time"
)

// Database is a Store that can also write several records at once and hand out
// work.
//
// A record that has a due time waits in the group that its Group label names.
// Records with no such label make up the group "".
type Database interface {
	Store
	Catalog

	// Commit is Put for its first write. If that is applied, so is every other, in
	// the same atomic step and whatever its Expect: the first record's version guards
	// them all. No key may appear twice.
	Commit(ctx context.Context, first Write, also ...Write) (Result, error)

	// Schedule tells when each group of every kind next has work. It writes nothing,
	// and its cost grows with the number of groups, not of records. It may leave
	// out the guard's requests, which nobody leases.
	Schedule(ctx context.Context) (Schedule, error)

	// Lease takes due records of a kind: from each quota's group, up to its limit,
	// longest due first. It returns them with a new version and due again after d.
	// No two calls get the same record within d.
	Lease(ctx context.Context, kind Kind, quotas []Quota, d time.Duration) ([]Record, error)
}

// Schedule is the work that a [Database] holds.
type Schedule struct {
	// Now is the store's clock. It need not be set if there are no groups.
	Now time.Time
	// Groups are those in which a record has a due time, in no order.
	Groups []GroupDue
}

// GroupDue is the earliest due time among the records of one group. A record that has
// expired may count until it is swept.
type GroupDue struct {
	Kind  Kind
	Group string
	Due   time.Time
}

// Quota is how many records a lease may take from one group.
type Quota struct {
	Group string
	// Limit is from 1 to [MaxPage].
	Limit int
}

// ValidateLease returns an [ErrInvalid] if these cannot be the arguments of [Database.Lease].
func ValidateLease(kind Kind, quotas []Quota, d time.Duration) error {
	if kind == KindRequest {
		return fmt.Errorf("%w: requests are not leased", ErrInvalid)
	}
	if d <= 0 {
		return fmt.Errorf("%w: a lease needs a duration above zero", ErrInvalid)
	}
	seen := make(map[string]bool, len(quotas))
	for _, quota := range quotas {
		if seen[quota.Group] {
			return fmt.Errorf("%w: one lease names the group %q twice", ErrInvalid, quota.Group)
		}
		seen[quota.Group] = true
		query := Query{Kind: kind, Labels: Labels{Group: quota.Group}, Limit: quota.Limit}
		if err := query.Validate(); err != nil {
			return err
		}
	}
	return kind.Validate()
}
