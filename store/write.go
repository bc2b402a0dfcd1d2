package store

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	// MaxText is the most bytes in an ID or a label, which every database can
	// index.
	MaxText = 1024

	// AtOnce is the DueIn of a record that is due immediately.
	AtOnce time.Duration = -1

	maxKind  = 16
	lastYear = 2200
)

// Write replaces a whole record.
type Write struct {
	Key
	Labels
	// Expect is the version that must be stored. Zero creates the record.
	Expect Version
	// Version is the record's version afterwards. It may equal Expect, which
	// renews a lease without fencing its holder.
	Version Version
	// Body may be kept by the store: do not change it afterwards.
	Body []byte
	// Created is when the thing that the record describes began. Give it on every
	// write: a record that has none is in no list by time.
	Created time.Time
	// DueIn sets Due from the store's clock. Zero is never.
	DueIn time.Duration
	// TTL sets Expires from the store's clock. Zero is never.
	TTL time.Duration
}

// At returns the record that w leaves when a store applies it at now.
func (w *Write) At(now time.Time) Record {
	r := Record{Key: w.Key, Labels: w.Labels, Version: w.Version, Body: w.Body, Updated: now}
	r.Created = w.Created.Truncate(time.Microsecond)
	if w.DueIn != 0 {
		r.Due = now.Add(max(w.DueIn, 0))
	}
	if w.TTL != 0 {
		r.Expires = now.Add(w.TTL)
	}
	return r
}

// Validate returns an [ErrInvalid] if some store could not hold w. Stores call
// it first, so that all of them refuse the same writes.
func (w *Write) Validate() error {
	if err := w.Key.Validate(); err != nil {
		return err
	}
	switch {
	case w.Version <= 0 || w.Expect < 0:
		return fmt.Errorf("%w: take versions from NewVersion", ErrInvalid)
	case w.TTL < 0:
		return fmt.Errorf("%w: the TTL is negative", ErrInvalid)
	}
	return cmp.Or(validateCreated(w.Created), w.validate())
}

// ValidateCommit is Validate for the arguments of [Database.Commit].
func ValidateCommit(first *Write, also []Write) error {
	if err := first.Validate(); err != nil || len(also) == 0 {
		return err
	}
	seen := map[Key]bool{first.Key: true}
	for i := range also {
		if err := also[i].Validate(); err != nil {
			return err
		}
		if seen[also[i].Key] {
			return fmt.Errorf("%w: one call names %q twice", ErrInvalid, also[i].Key)
		}
		seen[also[i].Key] = true
	}
	return nil
}

// Validate returns an [ErrInvalid] if no record can have this key.
func (k Key) Validate() error {
	if k.ID == "" || !indexable(k.ID) {
		return fmt.Errorf("%w: an ID is 1 to %d bytes of UTF-8 without NUL", ErrInvalid, MaxText)
	}
	return k.Kind.Validate()
}

// Validate returns an [ErrInvalid] if no record can have this kind.
func (k Kind) Validate() error {
	valid := k != "" && len(k) <= maxKind
	for i := 0; valid && i < len(k); i++ {
		valid = 'a' <= k[i] && k[i] <= 'z'
	}
	if !valid {
		return fmt.Errorf("%w: a kind is 1 to %d lower-case letters, not %q", ErrInvalid, maxKind, string(k))
	}
	return nil
}

// validateCreated keeps a time within what every store can hold as one integer.
func validateCreated(t time.Time) error {
	if t.IsZero() || t.Unix() > 0 && t.UTC().Year() <= lastYear {
		return nil
	}
	return fmt.Errorf("%w: a record is created between 1970 and %d, not at %v", ErrInvalid, lastYear, t)
}

func indexable(s string) bool {
	return s == "" || len(s) <= MaxText && strings.IndexByte(s, 0) < 0 && utf8.ValidString(s)
}
