package storetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var listChecks = []check{
	{"ListByID", listByID},
	{"ListOverdue", listOverdue},
	{"ListFollowsUpdates", listFollowsUpdates},
	{"ListFilters", listFilters},
	{"ListFullPage", listFullPage},
	{"ListInvalid", listInvalid},
}

func (s *subject) list(q store.Query) []store.Record {
	s.Helper()
	page, err := s.store.List(s.ctx, q)
	require.NoError(s, err)
	return page
}

// lists requires every page of q to be right for a store that holds all. None
// of those records may be about to expire or fall due.
func (s *subject) lists(q store.Query, all []store.Record) {
	s.Helper()
	now := s.now()
	for {
		want := q.Page(slices.DeleteFunc(slices.Clone(all), func(r store.Record) bool { return !q.Matches(&r, now) }))
		got := s.list(q)
		require.Equal(s, ids(want), ids(got), "%+v", q)
		for i := range want {
			s.same(want[i], got[i])
		}
		if len(got) < q.Limit {
			return
		}
		q.After = got[len(got)-1].Cursor()
	}
}

// listsAll is lists for each way of finding a record with [allLabels].
func (s *subject) listsAll(all []store.Record) {
	s.Helper()
	for _, labels := range []store.Labels{
		{}, {Group: allLabels.Group}, {State: allLabels.State},
		{Reference: allLabels.Reference}, {ProviderID: allLabels.ProviderID},
	} {
		s.lists(store.Query{Kind: kind, Labels: labels, Limit: 10}, all)
		s.lists(store.Query{Kind: kind, Labels: labels, Limit: 10, Overdue: true}, all)
	}
}

func listByID(s *subject) {
	require.Empty(s, s.list(store.Query{Kind: kind, Limit: 10}))
	for _, id := range []string{"b", "é", "a2", "Z", "a10", "a", "c"} {
		s.apply(create(id))
	}
	page := func(prefix, after string, limit int) []string {
		return ids(s.list(store.Query{Kind: kind, IDPrefix: prefix, After: store.Cursor{ID: after}, Limit: limit}))
	}
	require.Equal(s, []string{"Z", "a", "a10", "a2", "b", "c", "é"}, page("", "", 10))
	require.Equal(s, []string{"a10", "a2"}, page("", "a", 2))
	require.Equal(s, []string{"b"}, page("", "a3", 1), "a cursor need not name a record")
	require.Equal(s, []string{"a", "a10", "a2"}, page("a", "Y", 10))
	require.Equal(s, []string{"a10", "a2"}, page("a", "a", 10))
	require.Empty(s, page("a", "b", 10))
}

func listOverdue(s *subject) {
	s.apply(create("never"))
	s.apply(withDue(create("later"), long))
	var all []store.Record
	for _, id := range []string{"c", "a", "b"} {
		r := s.apply(withDue(create(id), brief))
		s.waitPast(r.Updated)
		all = append(all, r)
	}
	s.waitPast(all[2].Due)
	require.Equal(s, []string{"c", "a", "b"}, ids(s.list(store.Query{Kind: kind, Overdue: true, Limit: 10})))
	s.lists(store.Query{Kind: kind, Overdue: true, Limit: 1}, all)
	require.Equal(s, []string{"c", "a", "b", "later"}, ids(s.list(store.Query{Kind: kind, Overdue: true, OrLater: true, Limit: 10})))

	// Between records due at one time, the ID decides.
	for after, want := range map[string][]string{"Z": {"a", "b"}, "a": {"b"}, "z": {"b"}} {
		q := store.Query{Kind: kind, Overdue: true, After: store.Cursor{Due: all[1].Due, ID: after}, Limit: 10}
		require.Equal(s, want, ids(s.list(q)))
	}
}

func listFollowsUpdates(s *subject) {
	w := withLabels(withDue(create("a"), store.AtOnce), allLabels)
	s.listsAll([]store.Record{s.apply(w)})
	bare := update(w)
	s.listsAll([]store.Record{s.apply(bare)})
	last := s.apply(rich(update(bare)))
	s.put(withDue(update(w), store.AtOnce)) // refused
	s.listsAll([]store.Record{last})
}

// Seeded queries with every mix of filters, against the contract's own
// definition of a match.
func listFilters(s *subject) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	labels := func(options ...string) store.Labels {
		return store.Labels{Group: pick(options...), State: pick(options...), Reference: pick(options...), ProviderID: pick(options...)}
	}

	writes := make([]store.Write, 80)
	for i := range writes {
		w := withLabels(create(fmt.Sprint(pick("a", "ab", "b"), i)), labels("", "x", "x", "y"))
		w.Kind = store.Kind(pick(string(kind), string(kind), string(kind), string(otherKind)))
		w.DueIn = []time.Duration{0, store.AtOnce, store.AtOnce, long}[random.IntN(4)]
		w.TTL = []time.Duration{0, 0, long, tick}[random.IntN(4)]
		writes[i] = w
	}
	all := s.putAll(writes)
	s.waitPast(s.now().Add(tick))

	for range 100 {
		s.lists(store.Query{
			Kind: kind, Labels: labels("", "", "", "", "x", "y"), IDPrefix: pick("", "", "a", "ab"),
			Overdue: random.IntN(2) == 0, Limit: 1 + random.IntN(12),
		}, all)
	}
}

func listFullPage(s *subject) {
	writes := make([]store.Write, store.MaxPage+1)
	for i := range writes {
		writes[i] = create(fmt.Sprint(i))
	}
	s.lists(store.Query{Kind: kind, Limit: store.MaxPage}, s.putAll(writes))
}

// putAll makes the writes, several at a time, and returns their records.
func (s *subject) putAll(writes []store.Write) []store.Record {
	s.Helper()
	records := make([]store.Record, len(writes))
	s.together(racers, func(first int) error {
		for i := first; i < len(writes); i += racers {
			res, err := s.store.Put(s.ctx, writes[i])
			if err != nil {
				return err
			}
			records[i] = writes[i].At(res.Updated)
		}
		return nil
	})
	return records
}

func listInvalid(s *subject) {
	for _, q := range []store.Query{
		{Kind: kind}, {Kind: kind, Limit: -1}, {Kind: kind, Limit: store.MaxPage + 1}, {Limit: 1},
		{Kind: kind, Limit: 1, IDPrefix: "\xff"},
		{Kind: kind, Limit: 1, After: store.Cursor{ID: "\x00"}},
		{Kind: kind, Limit: 1, Labels: store.Labels{State: "\x00"}},
	} {
		_, err := s.store.List(s.ctx, q)
		require.ErrorIs(s, err, store.ErrInvalid, "%+v", q)
	}
}
