//go:build unix

package redisstore_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

// putMany creates n records, each of which change adjusts, and returns them as they are stored.
func putMany(t *testing.T, st store.Store, n int, change func(i int, w *store.Write)) []store.Record {
	records := make([]store.Record, n)
	var writers errgroup.Group
	writers.SetLimit(256)
	for i := range n {
		writers.Go(func() error {
			w := create(strconv.Itoa(i))
			change(i, &w)
			res, err := st.Put(t.Context(), w)
			records[i] = res.Record
			return err
		})
	}
	require.NoError(t, writers.Wait())
	return records
}

func idsOf(records []store.Record) (ids []string) {
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	return ids
}

// Each bucket has more entries than one round reads of it, and many share a time.
func TestLongListsMissNothingAndScanNoKeys(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	records := putMany(t, st, 6000, func(i int, w *store.Write) {
		w.Created, w.DueIn = time.Unix(int64(1+i/7), 0), store.AtOnce
		w.Labels = store.Labels{State: "unknown", Route: fmt.Sprint("POST /", i%500)}
	})
	for _, q := range []store.Query{
		{Newest: true},
		{Newest: true, Labels: store.Labels{Route: "POST /3"}},
		{Newest: true, Reason: "unknown", Since: time.Unix(20, 0), Until: time.Unix(800, 0)},
		{Overdue: true},
		{Attention: true},
	} {
		q.Kind, q.Limit = "test", store.MaxPage
		var got []store.Record
		for record, err := range store.All(t.Context(), st, q) {
			require.NoError(t, err)
			got = append(got, record)
		}
		q.Limit = len(records)
		want := slices.DeleteFunc(slices.Clone(records), func(r store.Record) bool { return !q.Matches(&r, r.Due) })
		require.NotEmpty(t, want)
		require.Equal(t, idsOf(q.Page(want)), idsOf(got), "%+v", q)
	}
	assert.NotContains(t, do(t, server, "INFO commandstats"), "cmdstat_scan:")
}

func TestIndexByTimeForgetsExpiredRecords(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	const n, kept = 5000, 10
	putMany(t, st, n, func(i int, w *store.Write) {
		w.Created = time.Now()
		if i >= kept {
			w.TTL = time.Millisecond
		}
	})
	const entries = "local n = 0 for _, key in ipairs(redis.call('KEYS', '*.created:*')) do n = n + redis.call('ZCARD', key) end return tostring(n)"
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		left, err := server.Do("EVAL", entries, "0")
		require.NoError(c, err)
		require.Equal(c, strconv.Itoa(kept), left)
	}, patience, 10*poll)
}
