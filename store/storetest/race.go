package storetest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const rounds = 10

var raceChecks = []check{
	{"RaceOnAbsentKey", raceOnAbsentKey},
	{"RaceOnExpiredKey", raceOnExpiredKey},
	{"RaceOnUpdate", raceOnUpdate},
	{"RaceOnManyKeys", raceOnManyKeys},
}

// race makes the writes at once. Exactly one must win, and all must learn which.
func (s *subject) race(write func() store.Write) store.Write {
	s.Helper()
	writes, results := make([]store.Write, racers), make([]store.Result, racers)
	s.together(racers, func(i int) (err error) {
		writes[i] = write()
		writes[i].Body = fmt.Append(nil, "racer ", i)
		results[i], err = s.store.Put(s.ctx, writes[i])
		return err
	})
	stored := s.get(writes[0].Key)
	winner := slices.IndexFunc(writes, func(w store.Write) bool { return w.Version == stored.Version })
	require.NotEqual(s, -1, winner, "nobody won the race")
	s.same(writes[winner].At(stored.Updated), stored.Record)
	for _, res := range results {
		s.same(stored.Record, res.Record)
	}
	return writes[winner]
}

func raceOnAbsentKey(s *subject) {
	for i := range rounds {
		s.race(func() store.Write { return create(strconv.Itoa(i)) })
	}
}

func raceOnExpiredKey(s *subject) {
	var last store.Record
	for i := range rounds {
		last = s.apply(withTTL(create(strconv.Itoa(i)), brief))
	}
	s.waitPast(last.Expires)
	raceOnAbsentKey(s)
}

func raceOnUpdate(s *subject) {
	w := create("a")
	s.apply(w)
	for range rounds {
		w = s.race(func() store.Write { return update(w) })
	}
}

// Writers that meet the same keys in different orders must neither deadlock nor
// get each other's answers.
func raceOnManyKeys(s *subject) {
	const keys = 31 // a prime, so that every stride visits them all
	var seen [racers][keys]store.Record
	s.together(racers, func(i int) error {
		for step := range keys {
			k := step * (i + 1) % keys
			res, err := s.store.Put(s.ctx, create(strconv.Itoa(k)))
			if err != nil {
				return err
			}
			seen[i][k] = res.Record
		}
		return nil
	})
	for k := range keys {
		stored := s.get(create(strconv.Itoa(k)).Key)
		require.True(s, stored.Found())
		for i := range racers {
			s.same(stored.Record, seen[i][k])
		}
	}
}
