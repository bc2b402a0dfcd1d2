package storetest

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var countChecks = []check{
	{"CountByBucket", countByBucket},
	{"CountFilters", countFilters},
	{"CountInvalid", countInvalid},
	{"Kinds", listKinds},
}

// counts requires the count of q to be want.
func (s *subject) counts(q store.Query, want []store.Tally) {
	s.Helper()
	got, err := store.Count(s.ctx, s.store, q)
	require.NoError(s, err)
	require.Len(s, got, len(want), "%+v", q)
	for i, tally := range want {
		require.WithinDuration(s, tally.Oldest, got[i].Oldest, 0, "%+v", q)
		tally.Oldest = got[i].Oldest
		require.Equal(s, tally, got[i], "%+v", q)
	}
}

func countByBucket(s *subject) {
	attention := store.Query{Kind: kind, Attention: true}
	s.counts(attention, nil)

	late := store.Labels{State: "late", Route: "POST /pay"}
	first := withLabels(create("a"), late)
	s.apply(first)
	s.apply(withCreated(withLabels(create("b"), late), noon.Add(long)))
	s.apply(withCreated(withLabels(create("c"), late), noon))
	s.apply(withLabels(create("d"), store.Labels{State: "dead", Group: "billing", Provider: "stripe"}))
	s.apply(withDue(create("overdue"), store.AtOnce))
	s.waitPast(s.apply(withTTL(withLabels(create("expired"), late), tick)).Expires)

	dead := store.Tally{Bucket: store.Bucket{State: "dead", Group: "billing", Provider: "stripe"}, Records: 1, FirstID: "d"}
	bucket := store.Bucket{State: "late", Route: "POST /pay"}
	s.counts(attention, []store.Tally{dead, {Bucket: bucket, Records: 3, Oldest: noon, FirstID: "a"}})
	s.counts(store.Query{Kind: kind, Overdue: true}, []store.Tally{{Records: 1, FirstID: "overdue"}})

	s.apply(update(first))
	attention.After = store.Cursor{ID: "z"}
	attention.Limit = 1
	s.counts(attention, []store.Tally{dead, {Bucket: bucket, Records: 2, Oldest: noon, FirstID: "b"}})
}

func countFilters(s *subject) {
	random := generator{rand.New(rand.NewPCG(3, 4))}
	all := s.putAll(random.writes(120))
	s.waitPast(s.now().Add(tick))
	now := s.now()
	for range 60 {
		q := random.query()
		var want store.Tallies
		for i := range all {
			if q.Matches(&all[i], now) {
				want.Add(all[i].Tally())
			}
		}
		s.counts(q, want.Sorted())
	}
}

func countInvalid(s *subject) {
	for _, q := range []store.Query{{}, {Kind: kind, Labels: store.Labels{Route: "\x00"}}} {
		_, err := store.Count(s.ctx, s.store, q)
		require.ErrorIs(s, err, store.ErrInvalid, "%+v", q)
	}
}

func listKinds(s *subject) {
	kinds, err := store.Kinds(s.ctx, s.store)
	if errors.Is(err, errors.ErrUnsupported) {
		return
	}
	require.NoError(s, err)
	require.Empty(s, kinds)

	for _, key := range []store.Key{{Kind: "req", ID: "a"}, {Kind: "pay", ID: "a"}, {Kind: "pay", ID: "b"}, {Kind: "payabcdefghij", ID: "a"}} {
		w := withTTL(create(""), time.Hour)
		w.Key = key
		s.apply(w)
	}
	kinds, err = store.Kinds(s.ctx, s.store)
	require.NoError(s, err)
	require.Equal(s, []store.Kind{"pay", "payabcdefghij", "req"}, kinds)
}
