//go:build unix

package redisstore_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/test/testserver"
)

// The first format, byte for byte. The CRC-32 of "123456789" is cbf43926.
const (
	firstIndex = "idem:test:{26}"
	firstKey   = firstIndex + "123456789"
	firstValue = "\x01" + "\x01\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x07" +
		"\x00\x00\x00\x00\x00\x03" + "\x10\x00\x00\x00\x00\x00" + "\x01g\x01s\x00\x01p" + "body"
)

func statistic(t *testing.T, server *testserver.Redis, name string) string {
	t.Helper()
	found := regexp.MustCompile(name + `(\d+)`).FindStringSubmatch(do(t, server, "INFO all"))
	require.NotNil(t, found, name)
	return found[1]
}

func TestReadsTheFirstFormat(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	_, err := server.Do("SET", firstKey, firstValue)
	require.NoError(t, err)
	do(t, server, fmt.Sprint("ZADD ", firstIndex, " ", 1<<40+2, " ", firstKey))

	page, err := st.List(t.Context(), store.Query{Kind: "test", Overdue: true, Limit: 10})
	require.NoError(t, err)
	require.Equal(t, []store.Record{{
		Key: store.Key{Kind: "test", ID: "123456789"}, Labels: store.Labels{Group: "g", State: "s", ProviderID: "p"},
		Version: 7, Body: []byte("body"),
		Updated: time.UnixMilli(1 << 40), Due: time.UnixMilli(1<<40 + 2), Expires: time.UnixMilli(1<<40 + 1<<44),
	}}, page)
}

func TestUnreadableRecordIsLeftAlone(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	for _, value := range []string{"", "text", "\x03" + firstValue[1:]} {
		_, err := server.Do("SET", firstKey, value)
		require.NoError(t, err)
		w := create("123456789")
		for _, w.Expect = range []store.Version{0, 7} {
			_, err = st.Put(t.Context(), w)
			require.ErrorContains(t, err, "newer release")
			require.ErrorIs(t, err, store.ErrUnreadable)
		}
		// To GETRANGE an empty value is none. Nothing can run under its key all the same.
		if _, err = st.Get(t.Context(), w.Key); value != "" {
			require.ErrorIs(t, err, store.ErrUnreadable)
		}
		require.Equal(t, value, do(t, server, "GET "+firstKey))
	}

	w := apply(t, st, create("z"))
	keys, err := sealed.NewKeys(strings.Repeat("A", 43) + "=")
	require.NoError(t, err)
	tally, err := sealed.Reseal(t.Context(), st, keys, w.Kind)
	require.NoError(t, err)
	require.Equal(t, sealed.Tally{Resealed: 1, Unreadable: 1}, tally, "it hides no other record from a listing")
}

func TestReplaysAndReadsWriteNothing(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	w := apply(t, st, create("a"))
	before := statistic(t, server, "aof_current_size:")

	_, err := st.Put(t.Context(), create("a"))
	require.NoError(t, err)
	holds(t, st, w)
	holds(t, st, store.Write{Key: create("absent").Key})
	require.Equal(t, before, statistic(t, server, "aof_current_size:"))
}

func TestIndexKeepsOnlyDueRecords(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	running, expiring := create("running"), create("expiring")
	running.DueIn, expiring.DueIn, expiring.TTL = time.Hour, store.AtOnce, time.Millisecond
	done := create("running")
	done.Expect = apply(t, st, running).Version
	apply(t, st, done)
	apply(t, st, expiring)

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, err := st.List(t.Context(), store.Query{Kind: "test", Overdue: true, Limit: 10})
		require.NoError(c, err)
		size, _ := server.Do("DBSIZE")
		require.Equal(c, "2", size, "the finished record and the marker")
	}, patience, poll)
}

func TestPagesShareOneScan(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	var want, got []string
	for i := range 50 {
		want = append(want, apply(t, st, create(fmt.Sprint(i))).ID)
	}
	for record, err := range store.All(t.Context(), st, store.Query{Kind: "test", Limit: 3}) {
		require.NoError(t, err)
		got = append(got, record.ID)
	}
	slices.Sort(want)
	require.Equal(t, want, got)
	require.Equal(t, "1", statistic(t, server, "cmdstat_scan:calls="))
}

func TestRewriteListsARecordOfTheFirstFormatByTime(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	_, err := server.Do("SET", firstKey, firstValue)
	require.NoError(t, err)
	old, err := st.Get(t.Context(), create("123456789").Key)
	require.NoError(t, err)

	old.Created, old.Route = time.UnixMicro(5e12), "r"
	rewritten, err := st.Rewrite(t.Context(), old.Record, old.Body)
	require.NoError(t, err)
	require.True(t, rewritten)
	const secondValue = "\x00\x00\x04\x8c\x27\x39\x50\x00" + "\x01g\x01s\x00\x01p\x00\x00\x00\x01r\x00\x00" + "body"
	require.Equal(t, "\x02"+firstValue[1:27]+secondValue, do(t, server, "GET "+firstKey))
	page, err := st.List(t.Context(), store.Query{Kind: "test", Newest: true, Attention: true, Limit: 10})
	require.NoError(t, err)
	require.Equal(t, []store.Record{old.Record}, page)
}

func TestStoreOfANewerReleaseIsRefused(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	open(t, server.URL)
	do(t, server, "EVAL redis.call('SET',redis.call('RANDOMKEY'),'format3');return'ok' 0")
	require.ErrorContains(t, refusal(t, server.URL), "newer release")
}
