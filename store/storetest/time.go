package storetest

import (
	"math"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var timeChecks = []check{
	{"Clock", clock},
	{"DueTimes", dueTimes},
	{"Expiry", expiry},
	{"UpdateMovesExpiry", updateMovesExpiry},
	{"DistantTimes", distantTimes},
}

func clock(s *subject) {
	before := s.now()
	require.WithinDuration(s, time.Now(), before, long, "the store's clock tells the time")
	res := s.put(create("a"))
	after := s.now()
	require.WithinRange(s, res.Updated, before, res.Now)
	require.WithinRange(s, res.Now, before, after)
}

func dueTimes(s *subject) {
	atOnce := s.put(withDue(create("at once"), store.AtOnce))
	require.True(s, atOnce.Overdue(), "AtOnce is due in the write's own result")

	soon := s.apply(withDue(create("soon"), brief))
	later := s.apply(withDue(create("later"), long))
	never := s.apply(create("never"))
	s.waitPast(soon.Due)
	for key, want := range map[store.Key]bool{atOnce.Key: true, soon.Key: true, later.Key: false, never.Key: false} {
		got, refused := s.get(key), s.put(create(key.ID))
		require.True(s, got.Found(), "%q: being due is not expiring", key)
		require.Equal(s, want, got.Overdue(), "Get of %q", key)
		require.Equal(s, want, refused.Overdue(), "refused Put of %q", key)
	}
}

func expiry(s *subject) {
	w := withLabels(withDue(withTTL(create("a"), brief), store.AtOnce), allLabels)
	kept := s.apply(withTTL(create("kept"), long))
	s.waitPast(s.apply(w).Expires)

	s.absent(s.get(w.Key))
	s.absent(s.put(update(w)))
	s.listsAll([]store.Record{kept})

	// Nothing of the old record comes back with its key.
	again := s.apply(create("a"))
	s.holds(again)
	s.same(again, s.put(update(w)).Record)
	s.listsAll([]store.Record{kept, again})
}

func updateMovesExpiry(s *subject) {
	shortened := withTTL(create("shortened"), long)
	s.apply(shortened)
	s.waitPast(s.apply(withTTL(update(shortened), brief)).Expires)
	s.absent(s.get(shortened.Key))

	for _, ttl := range []time.Duration{0, long} {
		// The update must come before the expiry, which takes longer on a slow machine.
		for life := brief; ; life *= 2 {
			require.Less(s, life, 10*time.Second, "no update got in before the expiry")
			w := withTTL(create(ttl.String()+life.String()), life)
			first := s.apply(w)
			if res := s.put(withTTL(update(w), ttl)); res.Found() {
				s.waitPast(first.Expires)
				s.holds(res.Record)
				break
			}
		}
	}
}

func distantTimes(s *subject) {
	const century = 100 * 365 * 24 * time.Hour
	s.holds(s.apply(withDue(withTTL(create("century"), century), century)))

	// The longest Duration ends past the range of Unix nanoseconds. A store may
	// take it for never, but must not wrap around into the past.
	w := withDue(withTTL(create("longest"), math.MaxInt64), math.MaxInt64)
	s.put(w)
	got := s.get(w.Key)
	require.Equal(s, w.Version, got.Version, "the longest TTL has not passed")
	require.False(s, got.Overdue(), "the longest DueIn has not passed")
}
