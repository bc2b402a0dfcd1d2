package pgstore

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// asRequests keeps every record in the table of requests, under a hash of its key. The hash
// has another order than the key, so it lists all of a table and picks the page itself.
type asRequests struct {
	db   *Store
	keys sync.Map
}

func (a *asRequests) stored(key store.Key) store.Key {
	if key.Validate() != nil {
		return key
	}
	hash := sha256.Sum256([]byte(key.String()))
	id := hex.EncodeToString(hash[:requestKeySize])
	a.keys.Store(id, key)
	return store.Key{Kind: store.KindRequest, ID: id}
}

func (a *asRequests) restore(r *store.Record) {
	if key, ok := a.keys.Load(r.ID); ok {
		r.Key = key.(store.Key)
	}
}

func (a *asRequests) Get(ctx context.Context, key store.Key) (store.Result, error) {
	result, err := a.db.Get(ctx, a.stored(key))
	a.restore(&result.Record)
	return result, err
}

func (a *asRequests) Put(ctx context.Context, w store.Write) (store.Result, error) {
	w.Key = a.stored(w.Key)
	result, err := a.db.Put(ctx, w)
	a.restore(&result.Record)
	return result, err
}

func (a *asRequests) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	r.Key = a.stored(r.Key)
	return a.db.Rewrite(ctx, r, was)
}

func (a *asRequests) List(ctx context.Context, q store.Query) (matches []store.Record, err error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	all := q.Unpaged()
	all.Kind, all.IDPrefix = store.KindRequest, ""
	for r, err := range store.All(ctx, a.db, all) {
		if err != nil {
			return nil, err
		}
		a.restore(&r)
		// The store has applied every filter but these.
		rest := store.Query{Kind: q.Kind, IDPrefix: q.IDPrefix, Newest: q.Newest, Overdue: q.Overdue, OrLater: true, After: q.After}
		if rest.Matches(&r, never) {
			matches = append(matches, r)
		}
	}
	return q.Page(matches), nil
}

func TestContractOnTheTableOfRequests(t *testing.T) {
	t.Parallel()
	runContract(t, connect(t, direct(t)), func(schema string) store.Store { return &asRequests{db: openAt(t, direct(t), schema)} })
}

// Requests whose IDs have another form are in the other table, and lists must not show it.
func TestRequestsOfBothTablesAreListedAndCountedAsOne(t *testing.T) {
	t.Parallel()
	s := openAt(t, direct(t), newSchema())
	random := rand.New(rand.NewPCG(1, 2))
	text := func(alphabet string, n int) string {
		letters := make([]byte, n)
		for i := range letters {
			letters[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(letters)
	}
	noon := time.Date(2030, time.January, 31, 12, 0, 0, 0, time.UTC)
	var all []store.Record
	for i := range 60 {
		w := request(0)
		w.ID = []string{text("09af", 40), text("09af", 40), text("09af", 39), text("09afBg", 40)}[i%4]
		w.State = []string{"", "a", "a,b"}[i%3]
		w.Created = noon.Add(time.Duration(random.IntN(5)) * time.Second)
		w.DueIn = store.AtOnce
		result, err := s.Put(t.Context(), w)
		require.NoError(t, err)
		all = append(all, result.Record)
	}
	assert.Equal(t, 30, scalar[int](t, connect(t, direct(t)), "SELECT count(*) FROM "+s.requests.name))

	now := all[len(all)-1].Updated
	for range 150 {
		q := store.Query{
			Kind: store.KindRequest, IDPrefix: text("09afB", random.IntN(4)), Reason: text("ab", random.IntN(2)),
			Newest: random.IntN(3) == 0, Overdue: random.IntN(3) == 0, Limit: 1 + random.IntN(9),
		}
		var tallies store.Tallies
		for _, r := range all {
			if q.Matches(&r, now) {
				tallies.Add(r.Tally())
			}
		}
		counted, err := s.Count(t.Context(), q)
		require.NoError(t, err)
		require.Equal(t, describe(tallies.Sorted()), describe(counted), "%+v", q)

		q.After = all[random.IntN(len(all))].Cursor()
		q.After.ID = q.After.ID[:random.IntN(len(q.After.ID)+1)]
		listed, err := s.List(t.Context(), q)
		require.NoError(t, err)
		want := q.Page(slices.DeleteFunc(slices.Clone(all), func(r store.Record) bool { return !q.Matches(&r, now) }))
		require.Equal(t, idsOf(want), idsOf(listed), "%+v", q)
	}
}

func describe(tallies []store.Tally) string {
	var text strings.Builder
	for _, tally := range tallies {
		fmt.Fprintln(&text, tally.Bucket, tally.Records, tally.Oldest.UTC(), tally.FirstID)
	}
	return text.String()
}

func idsOf(records []store.Record) (ids []string) {
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestOneCommitSpansBothTables(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		s := openAt(t, url, newSchema())
		for _, writes := range [][]store.Write{{request(1), create("a"), request(2)}, {create("b"), request(3), create("c")}} {
			versions := func() (stored []store.Version) {
				results, err := s.GetAll(t.Context(), writes[0].Key, writes[1].Key, writes[2].Key)
				require.NoError(t, err)
				for _, result := range results {
					stored = append(stored, result.Version)
				}
				return stored
			}
			_, err := s.Commit(t.Context(), update(writes[0]), writes[1:]...)
			require.NoError(t, err)
			assert.Equal(t, []store.Version{0, 0, 0}, versions(), "a refused commit writes nothing")

			_, err = s.Commit(t.Context(), writes[0], writes[1:]...)
			require.NoError(t, err)
			assert.Equal(t, []store.Version{writes[0].Version, writes[1].Version, writes[2].Version}, versions())
		}
		kinds, err := s.Kinds(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []store.Kind{store.KindRequest, "test"}, kinds)
	})
}
