// Package scan finds an object by idem's reference at a provider that can only list objects by
// time. All lookups of one account share their listings, so that after an outage one listing serves
// every unknown payment.
//
// Time is cut into periods, and each period is listed by itself. A listing is an index from
// references to IDs, never to states: the caller reads what it has found afresh. A finished listing
// is kept for a while, so a lookup can miss an object that is newer. That is safe, because finding
// nothing never proves anything.
package scan

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ClockSlack is how far a provider's clock may be from the store's.
const ClockSlack = 5 * time.Minute

const (
	// keepPerPage makes repeated listings of one period cost at most a call a second.
	keepPerPage = time.Second
	// longestKeep bounds how long a finished listing is used, and how long an unfinished one waits
	// for a lookup to continue it.
	longestKeep = 10 * time.Minute
	// maxPages bounds the memory of one listing.
	maxPages = 1000
)

// ErrTooLong means that a lookup has stopped before the end of a listing.
var ErrTooLong = errors.New("the list is too long to read")

// Entry is an object in a listing.
type Entry[ID any] struct {
	Reference string
	ID        ID
	// Tentative says that a later object with the same reference would replace this one.
	Tentative bool
}

// Page is one reply of a listing. Next is the cursor of the next page, or empty after the last.
type Page[ID any] struct {
	Entries []Entry[ID]
	Next    string
}

// Scanner lists one kind of object of one account. It is safe for concurrent use.
type Scanner[ID any] struct {
	// Period is the length of time that one listing covers.
	Period time.Duration
	// PagesPerFind, if it is set, stops a lookup that has a quicker way than a long listing. The
	// next lookup continues where it stopped.
	PagesPerFind int
	// Read returns a page of the objects that were made between two times. The first has no cursor.
	Read func(ctx context.Context, from, to time.Time, cursor string) (Page[ID], error)

	mu sync.Mutex
	// listings are by the Unix time at which their periods start.
	listings map[int64]*listing[ID]
}

type listing[ID any] struct {
	from, to time.Time
	began    time.Time
	expiry   *time.Timer

	// lock guards the rest. It is a channel so that a lookup can stop waiting for it.
	lock    chan struct{}
	entries map[string]Entry[ID]
	cursor  string
	pages   int
	done    bool
}

// search is the progress of one call of Find.
type search[ID any] struct {
	reference string
	// notBefore excludes the listings that began earlier.
	notBefore time.Time
	pages     int
	entry     Entry[ID]
	found     bool
}

func (s *search[ID]) satisfied() bool { return s.found && !s.entry.Tentative }

// Find returns the ID of the object that has the reference, and was made between two times by the
// store's clock.
func (s *Scanner[ID]) Find(ctx context.Context, reference string, from, to time.Time) (id ID, found bool, err error) {
	if reference == "" {
		return id, false, nil
	}
	began := time.Now()
	result, err := s.search(ctx, &search[ID]{reference: reference}, from, to)
	if err == nil && result.entry.Tentative {
		// An older listing may lack the object that has replaced it.
		result, err = s.search(ctx, &search[ID]{reference: reference, notBefore: began}, from, to)
	}
	if err != nil {
		return id, false, err
	}
	return result.entry.ID, result.found, nil
}

func (s *Scanner[ID]) search(ctx context.Context, search *search[ID], from, to time.Time) (*search[ID], error) {
	last := earlier(to, time.Now()).Add(ClockSlack)
	for start := from.Add(-ClockSlack).Truncate(s.Period); start.Before(last) && !search.satisfied(); start = start.Add(s.Period) {
		l := s.listingAt(start, search.notBefore)
		for more := true; more; {
			var err error
			more, err = s.step(ctx, l, search)
			if err != nil {
				return nil, err
			}
		}
	}
	return search, nil
}

func (s *Scanner[ID]) listingAt(start, notBefore time.Time) *listing[ID] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l := s.listings[start.Unix()]; l != nil && !l.began.Before(notBefore) {
		return l
	}
	now := time.Now()
	l := &listing[ID]{
		from: start, to: earlier(start.Add(s.Period), now.Add(ClockSlack)), began: now,
		lock: make(chan struct{}, 1), entries: map[string]Entry[ID]{},
	}
	l.expiry = time.AfterFunc(longestKeep, func() { s.forget(l) })
	if s.listings == nil {
		s.listings = map[int64]*listing[ID]{}
	}
	s.listings[start.Unix()] = l
	return l
}

func (s *Scanner[ID]) forget(l *listing[ID]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listings[l.from.Unix()] == l {
		delete(s.listings, l.from.Unix())
	}
}

// step looks in what has been listed, and reads one more page if it must. It reports whether the
// search has more to do in this listing.
func (s *Scanner[ID]) step(ctx context.Context, l *listing[ID], search *search[ID]) (more bool, err error) {
	select {
	case l.lock <- struct{}{}:
		defer func() { <-l.lock }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	if entry, found := l.entries[search.reference]; found {
		search.entry, search.found = entry, true
	}
	if search.satisfied() || l.done {
		return false, nil
	}
	if l.pages >= maxPages || s.PagesPerFind > 0 && search.pages >= s.PagesPerFind {
		return false, ErrTooLong
	}
	page, err := s.Read(ctx, l.from, l.to, l.cursor)
	if err != nil {
		// The listing expires unless a page is read in time, so a cursor that has expired is not kept.
		return false, err
	}
	search.pages++
	l.add(page)
	return true, nil
}

func (l *listing[ID]) add(page Page[ID]) {
	for _, entry := range page.Entries {
		if known, found := l.entries[entry.Reference]; entry.Reference != "" && (!found || known.Tentative) {
			l.entries[entry.Reference] = entry
		}
	}
	l.pages++
	l.cursor, l.done = page.Next, page.Next == ""
	l.expiry.Reset(l.keepFor())
}

// keepFor is longer for a listing that cost more, and for a period that has long been over.
func (l *listing[ID]) keepFor() time.Duration {
	if !l.done {
		return longestKeep
	}
	return min(max(time.Duration(l.pages)*keepPerPage, l.began.Sub(l.to)/10), longestKeep)
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
