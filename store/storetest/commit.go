package storetest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var commitChecks = []check{
	{"CommitWritesAll", commitWritesAll},
	{"CommitChangesAnyLabel", commitChangesAnyLabel},
	{"CommitRefusedWritesNone", commitRefusedWritesNone},
	{"CommitInvalidWritesNone", commitInvalidWritesNone},
	{"CommitRace", commitRace},
	{"CommitIsSeenWhole", commitIsSeenWhole},
	{"GetAllIsEachGet", getAllIsEachGet},
	{"CommitsCross", commitsCross},
}

func (s *subject) commit(first store.Write, also ...store.Write) store.Result {
	s.Helper()
	res, err := s.db.Commit(s.ctx, first, also...)
	require.NoError(s, err)
	return res
}

// holdsWrite requires w to be in force.
func (s *subject) holdsWrite(w store.Write) {
	s.Helper()
	got := s.get(w.Key)
	s.same(w.At(got.Updated), got.Record)
}

func commitWritesAll(s *subject) {
	first := create("first")
	s.holds(s.commit(first).Record)

	s.apply(rich(create("created twice")))
	s.apply(rich(create("stale")))
	s.waitPast(s.apply(withTTL(create("expired"), tick)).Expires)
	sameID := create("first")
	sameID.Kind = otherKind
	also := []store.Write{
		rich(create("new")), create("created twice"), update(create("stale")),
		update(create("absent")), create("expired"), sameID,
	}
	next := update(first)
	res := s.commit(next, also...)
	s.same(next.At(res.Updated), res.Record)
	for _, w := range append(also, next) {
		s.holdsWrite(w)
	}
}

func commitChangesAnyLabel(s *subject) {
	for i, labels := range []store.Labels{
		{}, {Reference: "r"}, {Reference: "r"}, {Reference: "r", ProviderID: "p"}, {Reference: "r", ProviderID: "p", State: "s"},
		{Reference: "r", ProviderID: "p", State: "s", Group: "g"}, {Reference: "other", ProviderID: "p", State: "s", Group: "g"}, {},
	} {
		child := withLabels(create("child"), labels)
		child.Body = []byte(strconv.Itoa(i))
		s.commit(create(strconv.Itoa(i)), child)
		s.holdsWrite(child)
	}
}

func commitRefusedWritesNone(s *subject) {
	first, child, stray := create("first"), create("child"), create("stray")
	s.absent(s.commit(update(first), stray))

	stored := s.commit(first, child).Record
	moved := s.apply(update(child))
	// The last repeats the commit, as after a lost acknowledgement: the first write is
	// in force, but is not applied again.
	for _, refused := range []store.Write{create("first"), update(create("first")), first} {
		s.same(stored, s.commit(refused, child, stray).Record)
		s.holds(moved)
	}

	expired := withTTL(create("expired"), tick)
	s.waitPast(s.apply(expired).Expires)
	s.absent(s.commit(update(expired), stray))
	s.absent(s.get(stray.Key))
}

func commitInvalidWritesNone(s *subject) {
	first, child := create("first"), create("child")
	for i, bad := range append(invalidWrites(), create("first"), create("child")) {
		_, err := s.db.Commit(s.ctx, first, child, bad)
		require.ErrorIs(s, err, store.ErrInvalid, "invalid write %d", i)
	}
	_, err := s.db.Commit(s.ctx, create(""), child)
	require.ErrorIs(s, err, store.ErrInvalid)
	require.Empty(s, s.list(store.Query{Kind: kind, Limit: 10}))
}

func commitRace(s *subject) {
	var expect store.Version
	for round := range rounds {
		prefix := fmt.Sprint("round ", round, " ")
		results := make([]store.Result, racers)
		s.together(racers, func(i int) (err error) {
			first := create("first")
			first.Expect = expect
			own := create(prefix + strconv.Itoa(i))
			own.Version = first.Version
			results[i], err = s.db.Commit(s.ctx, first, own)
			return err
		})
		written := s.list(store.Query{Kind: kind, IDPrefix: prefix, Limit: racers})
		require.Len(s, written, 1, "only the winner's records are written")
		expect = written[0].Version
		for _, res := range results {
			require.Equal(s, expect, res.Version)
		}
	}
}

// Each commit gives two records the next version. Whichever is read second can
// then never be behind the one read first.
func commitIsSeenWhole(s *subject) {
	const last = 100
	pair := [2]store.Write{create("first"), create("child")}
	done := make(chan struct{})
	s.together(3, func(i int) error {
		if i < len(pair) {
			return s.watch(pair[i].Key, pair[1-i].Key, done)
		}
		defer close(done)
		first, child := pair[0], pair[1]
		for v := range store.Version(last) {
			first.Expect, first.Version, child.Version = v, v+1, v+1
			if _, err := s.db.Commit(s.ctx, first, child); err != nil {
				return err
			}
		}
		return nil
	})
	require.Equal(s, store.Version(last), s.get(pair[1].Key).Version)
}

func (s *subject) watch(first, second store.Key, done <-chan struct{}) error {
	for {
		a, err := s.store.Get(s.ctx, first)
		if err != nil {
			return err
		}
		b, err := s.store.Get(s.ctx, second)
		if err != nil {
			return err
		}
		both, err := store.GetAll(s.ctx, s.store, first, second)
		if err != nil {
			return err
		}
		if b.Version < a.Version || both[1].Version < both[0].Version {
			return fmt.Errorf("a commit was seen in %q but not yet in %q: Get gave %d and %d, and GetAll %d and %d",
				first, second, a.Version, b.Version, both[0].Version, both[1].Version)
		}
		select {
		case <-done:
			return nil
		default:
		}
	}
}

// Commits with different first writes write the same records, in opposite orders.
func commitsCross(s *subject) {
	for round := range rounds {
		pair := [2]store.Write{create("x"), create("y")}
		s.together(racers, func(i int) error {
			first, one, other := create(fmt.Sprint("first ", round, i)), pair[i%2], pair[1-i%2]
			one.Version, other.Version = first.Version, first.Version
			_, err := s.db.Commit(s.ctx, first, one, other)
			return err
		})
		x, y := s.get(pair[0].Key), s.get(pair[1].Key)
		require.True(s, x.Found())
		require.Equal(s, x.Version, y.Version, "both come from the last commit")
	}
}

func getAllIsEachGet(s *subject) {
	s.waitPast(s.apply(withTTL(create("expired"), tick)).Expires)
	odd, sameID := rich(create(`a:"b"\é`+"\x01")), create("plain")
	sameID.Kind = otherKind
	s.commit(create("plain"), odd, sameID)

	keys := []store.Key{create("absent").Key, odd.Key, create("expired").Key, sameID.Key, create("plain").Key}
	s.together(racers, func(i int) error {
		turned := slices.Concat(keys[i%len(keys):], keys[:i%len(keys)])
		all, err := store.GetAll(s.ctx, s.store, turned[0], turned[1:]...)
		for j := 0; j < len(turned) && err == nil; j++ {
			var one store.Result
			one, err = s.store.Get(s.ctx, turned[j])
			if err == nil && (!assert.ObjectsAreEqual(one.Record, all[j].Record) || all[j].Now.IsZero()) {
				err = fmt.Errorf("GetAll gave %+v for %q, and Get %+v", all[j], turned[j], one)
			}
		}
		return err
	})
}
