package sealed_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
)

var noon = time.Date(2030, time.January, 31, 12, 0, 0, 0, time.UTC)

func labelled(id, caller string) store.Write {
	w := write(id)
	w.Labels = store.Labels{State: "unknown", Merchant: "tea shop", Route: "POST /pay", Caller: caller}
	w.Created = noon
	return w
}

func list(t *testing.T, st store.Store, q store.Query) (records []store.Record) {
	q.Kind = "req"
	for record, err := range store.All(t.Context(), st, q) {
		require.NoError(t, err)
		records = append(records, record)
	}
	return records
}

func TestPrivateLabelsAreStoredAsKeyedHashes(t *testing.T) {
	plain := memory(t)
	put(t, sealed.Store(plain, keys(t, "a")), labelled("a", "tea shop"))
	put(t, sealed.Store(plain, keys(t, "b")), labelled("b", "tea shop"))

	a, b := get(t, plain, "a"), get(t, plain, "b")
	for _, text := range []string{"tea shop", "/pay"} {
		assert.NotContains(t, fmt.Sprint(a.Labels, string(a.Body)), text)
	}
	assert.NotEqual(t, a.Caller, b.Caller, "another key gives another hash")
	assert.NotEqual(t, a.Caller, a.Merchant, "another label gives another hash")
	assert.Equal(t, "unknown", a.State)
}

func TestListsAndCountsFindEveryRecordDuringARotation(t *testing.T) {
	plain := memory(t)
	writers := []store.Store{plain, sealed.Store(plain, keys(t, "a")), sealed.Store(plain, keys(t, "ba"))}
	var want []string
	for i := range 30 {
		w := labelled(fmt.Sprintf("%02d", i), []string{"ann", "bob"}[i%2])
		w.Created = noon.Add(-time.Duration(i) * time.Second)
		put(t, writers[i%3], w)
		if w.Caller == "ann" {
			want = append(want, w.ID)
		}
	}
	for _, letters := range []string{"ab", "ba", "-ab"} {
		st := sealed.Store(plain, keys(t, letters))
		q := store.Query{Kind: "req", Labels: store.Labels{Caller: "ann", Route: "POST /pay"}, Newest: true, Limit: 4}
		var got []string
		for _, record := range list(t, st, q) {
			assert.Equal(t, labelled("", "ann").Labels, record.Labels)
			got = append(got, record.ID)
		}
		assert.Equal(t, want, got, letters)

		for query, records := range map[store.Query]int64{q: 15, {Kind: "req", Attention: true}: 30} {
			tallies, err := store.Count(t.Context(), st, query)
			require.NoError(t, err)
			require.Len(t, tallies, 1, letters)
			assert.Equal(t, store.Bucket{State: "unknown", Route: "POST /pay"}, tallies[0].Bucket)
			assert.Equal(t, records, tallies[0].Records)
		}
	}
}

// afterList is a store that calls a function after each listing.
type afterList struct {
	store.Store
	then func()
}

func (s afterList) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	defer s.then()
	return s.Store.List(ctx, q)
}

func TestListFindsARecordThatIsResealedMeanwhile(t *testing.T) {
	plain := memory(t)
	put(t, sealed.Store(plain, keys(t, "a")), labelled("1", "ann"))
	st := sealed.Store(afterList{plain, func() { reseal(t, plain, "ba") }}, keys(t, "ba"))
	assert.Len(t, list(t, st, store.Query{Labels: store.Labels{Caller: "ann"}}), 1)
}
