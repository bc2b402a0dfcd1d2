package store

import (
	"math/rand/v2"
	"time"
)

// Kind is a family of records, such as requests. It is 1 to 16 lower-case
// letters.
type Kind string

// KindRequest is the kind of the guard's records. They are many and short-lived, so a
// store may keep them apart, and index the finished ones only by ID and time.
const KindRequest Kind = "req"

// Key names one record.
type Key struct {
	Kind Kind
	ID   string
}

func (k Key) String() string { return string(k.Kind) + ":" + k.ID }

// Version fences writers. The writer picks it at random, and so can recognise
// its own write after a lost acknowledgement. Zero stands for "absent".
type Version int64

// NewVersion returns a random version above zero.
func NewVersion() Version { return Version(rand.Int64N(1<<63-1) + 1) }

// Record is what a store holds. Updated, Due and Expires come from the store's
// clock, to the millisecond or better.
type Record struct {
	Key
	Labels
	Version Version
	// Body may be shared with the store: do not change it.
	Body []byte
	// Created is what the last write gave, to the microsecond. It orders lists by time.
	Created time.Time
	// Updated is the time of the last Put or Commit.
	Updated time.Time
	// Due is when the record next needs work, or its lease ends. Zero is never.
	Due time.Time
	// Expires is when the record becomes absent. Zero is never.
	Expires time.Time
}

// DueBy reports whether the record is due at now.
func (r *Record) DueBy(now time.Time) bool { return !r.Due.IsZero() && !r.Due.After(now) }

// ExpiredBy reports whether the record is absent at now.
func (r *Record) ExpiredBy(now time.Time) bool { return !r.Expires.IsZero() && !r.Expires.After(now) }
