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
	{"ListNewest", listNewest},
	{"ListByReason", listByReason},
	{"ListFollowsUpdates", listFollowsUpdates},
	{"ListFilters", listFilters},
	{"ListFirstByReference", listFirstByReference},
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
	for _, labels := range append(eachLabel(labelText), store.Labels{}) {
		s.lists(store.Query{Kind: kind, Labels: labels, Limit: 10, Newest: true}, all)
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

func listNewest(s *subject) {
	s.apply(create("undated"))
	var all []store.Record
	// A store keeps the microseconds, and drops what is finer.
	for id, after := range map[string]time.Duration{"e": 0, "a": time.Microsecond, "b": time.Microsecond + 999, "d": time.Second, "c": long} {
		all = append(all, s.apply(withCreated(create(id), noon.Add(after))))
	}
	newest := func(since, until time.Time) []string {
		return ids(s.list(store.Query{Kind: kind, Newest: true, Since: since, Until: until, Limit: 10}))
	}
	var never time.Time
	require.Equal(s, []string{"c", "d", "b", "a", "e"}, newest(never, never))
	require.Equal(s, []string{"c", "d"}, newest(noon.Add(time.Second), never))
	require.Equal(s, []string{"b", "a", "e"}, newest(never, noon.Add(time.Second)))
	require.Equal(s, []string{"d", "b", "a"}, newest(noon.Add(1), noon.Add(time.Second+1)))
	require.Empty(s, newest(noon.Add(time.Second), noon))
	s.lists(store.Query{Kind: kind, Newest: true, Limit: 1}, all)
	require.Equal(s, []string{"a", "b", "c", "d", "e"}, ids(s.list(store.Query{Kind: kind, Since: noon, Limit: 10})))
}

func listByReason(s *subject) {
	for id, state := range map[string]string{"none": "", "one": "late", "two": "late,lost", "three": "a,late,z", "longer": "later", "pattern": "l_te,%"} {
		s.apply(withLabels(create(id), store.Labels{State: state}))
	}
	for reason, want := range map[string][]string{
		"late": {"one", "three", "two"}, "lost": {"two"}, "l_te": {"pattern"}, "%": {"pattern"}, "ate": {}, "LATE": {},
	} {
		require.Equal(s, want, ids(s.list(store.Query{Kind: kind, Reason: reason, Limit: 10})), reason)
	}
	require.Equal(s, []string{"longer", "one", "pattern", "three", "two"}, ids(s.list(store.Query{Kind: kind, Attention: true, Limit: 10})))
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
	random := generator{rand.New(rand.NewPCG(1, 2))}
	all := s.putAll(random.writes(120))
	s.waitPast(s.now().Add(tick))
	for range 150 {
		s.lists(random.query(), all)
	}
}

// A queue asks for the first record with a reference for many references at once.
func listFirstByReference(s *subject) {
	const references = racers / 2
	var firsts [references]store.Record
	var expired store.Record
	for i := range references - 1 {
		labels := store.Labels{Reference: fmt.Sprint("line:", i)}
		first := withLabels(create(fmt.Sprint("b", i)), labels)
		if i == 0 {
			first.Body = make([]byte, 200<<10) // A store may read a large record apart from the others.
		}
		s.apply(withLabels(create(fmt.Sprint("c", i)), labels))
		firsts[i] = s.apply(first)
		expired = s.apply(withTTL(withLabels(create(fmt.Sprint("a", i)), labels), brief))
	}
	s.waitPast(expired.Expires)

	var pages [racers][]store.Record
	s.together(racers, func(i int) (err error) {
		pages[i], err = s.store.List(s.ctx, store.Query{Kind: kind, Labels: store.Labels{Reference: fmt.Sprint("line:", i%references)}, Limit: 1})
		return err
	})
	for i, page := range pages {
		if want := firsts[i%references]; want.Version == 0 {
			require.Empty(s, page)
		} else {
			require.Len(s, page, 1)
			s.same(want, page[0])
		}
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
		{Kind: kind, Limit: 1, Labels: store.Labels{Caller: "\x00"}},
		{Kind: kind, Limit: 1, Reason: "a,b"},
	} {
		_, err := s.store.List(s.ctx, q)
		require.ErrorIs(s, err, store.ErrInvalid, "%+v", q)
	}
}
