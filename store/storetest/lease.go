package storetest

import (
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var leaseChecks = []check{
	{"LeaseTakesDueRecords", leaseTakesDueRecords},
	{"LeaseFences", leaseFences},
	{"LeaseIsExclusive", leaseIsExclusive},
	{"LeaseInvalid", leaseInvalid},
}

func (s *subject) lease(n int, d time.Duration) []store.Record {
	s.Helper()
	leased, err := s.db.Lease(s.ctx, kind, n, d)
	require.NoError(s, err)
	return leased
}

func leaseTakesDueRecords(s *subject) {
	other := withDue(create("other"), store.AtOnce)
	other.Kind = otherKind
	untouched := []store.Record{s.apply(other), s.apply(create("never")), s.apply(withDue(create("later"), long))}
	s.waitPast(s.apply(withTTL(withDue(create("expired"), store.AtOnce), tick)).Expires)
	var due []store.Record
	for _, id := range []string{"c", "a", "b"} {
		r := s.apply(withDue(rich(create(id)), store.AtOnce))
		s.waitPast(r.Due)
		due = append(due, r)
	}

	before := s.now()
	leased := s.lease(2, long)
	require.Equal(s, []string{"c", "a"}, ids(leased))
	leased = append(leased, s.lease(10, long)...)
	require.Equal(s, []string{"c", "a", "b"}, ids(leased))
	require.Empty(s, s.lease(10, long))

	for i, got := range leased {
		want := due[i]
		require.Positive(s, got.Version)
		require.NotEqual(s, want.Version, got.Version)
		require.WithinRange(s, got.Due, before.Add(long), s.now().Add(long))
		want.Version, want.Due = got.Version, got.Due
		s.same(want, got)
	}
	for _, r := range append(untouched, leased...) {
		s.holds(r)
	}
}

func leaseFences(s *subject) {
	w := withDue(create("a"), store.AtOnce)
	s.apply(w)
	first := s.lease(1, brief)
	require.Len(s, first, 1)
	s.same(first[0], s.put(update(w)).Record)

	s.waitPast(first[0].Due)
	second := s.lease(1, long)
	require.Len(s, second, 1, "a lease that ends is handed out again")
	w.Version = first[0].Version
	s.same(second[0], s.put(update(w)).Record)
	w.Version = second[0].Version
	s.holds(s.apply(update(w)))
}

func leaseIsExclusive(s *subject) {
	writes := make([]store.Write, 200)
	for i := range writes {
		writes[i] = withDue(create(fmt.Sprint(i)), store.AtOnce)
	}
	all := s.putAll(writes)

	taken := make([][]store.Record, racers)
	s.together(racers, func(i int) error {
		for range writes {
			leased, err := s.db.Lease(s.ctx, kind, 3, long)
			if err != nil || len(leased) == 0 {
				return err
			}
			taken[i] = append(taken[i], leased...)
		}
		return nil
	})
	// A call may come back empty while others hold locks, and so stop too soon.
	leased := append(slices.Concat(taken...), s.lease(len(writes), long)...)
	require.Equal(s, slices.Sorted(slices.Values(ids(all))), slices.Sorted(slices.Values(ids(leased))))
	for _, r := range leased {
		s.holds(r)
	}
}

func leaseInvalid(s *subject) {
	due := s.apply(withDue(create("a"), store.AtOnce))
	for _, n := range []int{0, -1, store.MaxPage + 1} {
		_, err := s.db.Lease(s.ctx, kind, n, long)
		require.ErrorIs(s, err, store.ErrInvalid, "a lease of %d records", n)
	}
	_, err := s.db.Lease(s.ctx, "", 1, long)
	require.ErrorIs(s, err, store.ErrInvalid)
	s.holds(due)
}
