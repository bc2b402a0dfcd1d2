package storetest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var leaseChecks = []check{
	{"LeaseTakesDueRecords", leaseTakesDueRecords},
	{"LeaseByGroup", leaseByGroup},
	{"LeaseFences", leaseFences},
	{"LeaseIsExclusive", leaseIsExclusive},
	{"LeaseInvalid", leaseInvalid},
	{"Schedule", scheduleHasEachGroup},
}

// lease takes records that have no group.
func (s *subject) lease(n int, d time.Duration) []store.Record {
	s.Helper()
	return s.leaseGroups(d, store.Quota{Limit: n})
}

// leaseGroups returns the records in the order of their IDs.
func (s *subject) leaseGroups(d time.Duration, quotas ...store.Quota) []store.Record {
	s.Helper()
	leased, err := s.db.Lease(s.ctx, kind, quotas, d)
	require.NoError(s, err)
	slices.SortFunc(leased, func(a, b store.Record) int { return cmp.Compare(a.ID, b.ID) })
	return leased
}

func inGroup(w store.Write, group string) store.Write {
	w.Group = group
	return w
}

func leaseTakesDueRecords(s *subject) {
	other := withDue(create("other"), store.AtOnce)
	other.Kind = otherKind
	untouched := []store.Record{s.apply(other), s.apply(create("never")), s.apply(withDue(create("later"), long))}
	s.waitPast(s.apply(withTTL(withDue(create("expired"), store.AtOnce), tick)).Expires)
	var due []store.Record
	for _, id := range []string{"c", "a", "b"} {
		r := s.apply(withDue(inGroup(rich(create(id)), ""), store.AtOnce))
		s.waitPast(r.Due)
		due = append(due, r)
	}

	before := s.now()
	leased := s.lease(2, long)
	require.Equal(s, []string{"a", "c"}, ids(leased))
	leased = append(leased, s.lease(10, long)...)
	require.Equal(s, []string{"a", "c", "b"}, ids(leased))
	require.Empty(s, s.lease(10, long))

	for _, got := range leased {
		want := due[slices.Index(ids(due), got.ID)]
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

func leaseByGroup(s *subject) {
	const odd = `b/"é, {NULL}`
	for _, r := range []struct{ id, group string }{
		{"a2", "a"}, {"b1", odd}, {"a3", "a"}, {"none", ""}, {"a1", "a"}, {"ab1", "ab"}, {"b2", odd},
	} {
		s.waitPast(s.apply(withDue(inGroup(create(r.id), r.group), store.AtOnce)).Due)
	}
	require.Empty(s, s.leaseGroups(long))
	leased := s.leaseGroups(long, store.Quota{Group: "a", Limit: 2}, store.Quota{Group: "empty", Limit: 5}, store.Quota{Group: odd, Limit: 1})
	require.Equal(s, []string{"a2", "a3", "b1"}, ids(leased))
	require.Equal(s, odd, leased[2].Group)
	require.Equal(s, []string{"none"}, ids(s.lease(10, long)))
	require.Equal(s, []string{"a1"}, ids(s.leaseGroups(long, store.Quota{Group: "a", Limit: 10})))
}

func scheduleHasEachGroup(s *subject) {
	groups := func() map[string]int64 {
		before := s.now()
		schedule, err := s.db.Schedule(s.ctx)
		require.NoError(s, err)
		due := map[string]int64{}
		for _, g := range schedule.Groups {
			require.WithinRange(s, schedule.Now, before, s.now())
			due[string(g.Kind)+" "+g.Group] = g.Due.UnixMicro()
		}
		require.Len(s, schedule.Groups, len(due), "each group comes once")
		return due
	}
	require.Empty(s, groups())

	other := withDue(inGroup(create("other"), "a"), 3*long)
	other.Kind = otherKind
	s.apply(inGroup(create("never"), "finished"))
	later := s.apply(withDue(inGroup(create("a1"), "a"), long))
	want := map[string]int64{
		string(kind) + " a":      s.apply(withDue(inGroup(create("a2"), "a"), store.AtOnce)).Due.UnixMicro(),
		string(kind) + " b":      s.apply(withDue(inGroup(create("b"), "b"), 2*long)).Due.UnixMicro(),
		string(kind) + " ":       s.apply(withDue(create("none"), long)).Due.UnixMicro(),
		string(otherKind) + " a": s.apply(other).Due.UnixMicro(),
	}
	require.Equal(s, want, groups())

	require.Len(s, s.leaseGroups(2*long, store.Quota{Group: "a", Limit: 10}), 1)
	want[string(kind)+" a"] = later.Due.UnixMicro()
	require.Equal(s, want, groups())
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
			leased, err := s.db.Lease(s.ctx, kind, []store.Quota{{Limit: 3}}, long)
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
	for _, quotas := range [][]store.Quota{
		{{Limit: 0}}, {{Limit: -1}}, {{Limit: store.MaxPage + 1}}, {{Limit: 1}, {Limit: 1}}, {{Limit: 1}, {Group: "\x00", Limit: 1}},
	} {
		_, err := s.db.Lease(s.ctx, kind, quotas, long)
		require.ErrorIs(s, err, store.ErrInvalid, "a lease of %v", quotas)
	}
	_, err := s.db.Lease(s.ctx, "", []store.Quota{{Limit: 1}}, long)
	require.ErrorIs(s, err, store.ErrInvalid)
	s.holds(due)
}
