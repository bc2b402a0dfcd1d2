package sqlitestore

import (
	"errors"
	"flag"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var manyPayments = flag.Int("payments", 10_000, "how many payments the cost of a page is compared at")

func plan(t *testing.T, s *Store, query string) string {
	var steps []string
	require.NoError(t, s.view(t.Context(), func(c *conn) error {
		return c.query("EXPLAIN QUERY PLAN "+query, nil, func(row *sqlite3.Stmt) {
			steps = append(steps, strings.TrimPrefix(row.ColumnText(3), "SEARCH "+table+" USING "))
		})
	}))
	return strings.Join(steps, "; ")
}

func TestStatementsSeekAnIndex(t *testing.T) {
	s := openAt(t, tempPath(t))
	const byKey, byRowID = "INDEX by_key (kind=? AND id=?)", "INTEGER PRIMARY KEY (rowid=?)"
	for query, want := range map[string]string{
		findSQL: byKey, extendSQL: byKey, getAllSQL: byKey,
		bodySQL: byRowID, sameBodySQL: byRowID, removeSQL: byRowID,
		dueSQL:      "INDEX by_group_due (kind=? AND group_id=? AND due>? AND due<?)",
		firstDueSQL: "INDEX by_group_due (kind=? AND group_id=? AND due>?)",
		expiredSQL:  "INDEX by_expires (expires<?)",
		firstsSQL:   "INDEX by_reference (kind=? AND reference=?)",
	} {
		got := plan(t, s, query)
		assert.True(t, strings.HasSuffix(got, want), got)
	}
}

func TestFinishedRequestIsIndexedOnlyByKeyAndTime(t *testing.T) {
	s := openAt(t, tempPath(t))
	w := claim()
	w.Labels = store.Labels{Status: "done", Route: "POST /pay", Caller: "alice", Provider: "stripe"}
	w.DueIn, w.TTL = 0, time.Hour
	_, err := s.Put(t.Context(), w)
	require.NoError(t, err)

	onWriter(t, s, "ANALYZE")
	var indexes string
	row := otherConnection(t, s.writer.files.path).QueryRow("SELECT group_concat(idx ORDER BY idx) FROM sqlite_stat1 WHERE idx GLOB 'by_*' AND stat GLOB '1*'")
	require.NoError(t, row.Scan(&indexes))
	assert.Equal(t, "by_created,by_expires,by_key", indexes)
}

// withPayments opens a store of n payments, one a second. The oldest twenty have rare labels, so a
// scan from the newest would read every record. A tenth of the others need attention, and are due.
func withPayments(t testing.TB, n int) *Store {
	s := openAt(t, tempPath(t))
	onWriter(t, s, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < `+strconv.Itoa(n)+`)
		INSERT INTO `+table+` (kind, id, version, updated, created, status, merchant, provider, type, state, group_id, due, reference, body)
		SELECT 'pay', hex(randomblob(16)), 1, 1, i * 1000000,
			iif(i <= 20, 'rare', 'common'), iif(i <= 20, 'rare', 'common'), iif(i <= 20, 'rare', 'common'), iif(i <= 20, 'rare', 'common'),
			iif(i <= 20, 'common,rare', i % 10 = 0, 'common', NULL), iif(i <= 20, 'rare', 'common'), iif(i <= 20 OR i % 10 = 0, i, NULL),
			'r' || i, zeroblob(200)
		FROM n`)
	return s
}

// instructions returns how many of its own instructions SQLite runs for a read, which
// unlike time does not depend on the machine's load.
func instructions(t *testing.T, s *Store, read func(*conn) error) (count int) {
	require.NoError(t, s.view(t.Context(), func(c *conn) error {
		c.forgetPrepared()
		err := read(c)
		for _, stmt := range c.prepared {
			count += stmt.Status(sqlite3.STMTSTATUS_VM_STEP, false)
		}
		return err
	}))
	return count
}

func TestPageCostsTheSameInALargeStore(t *testing.T) {
	t.Parallel()
	few, many := withPayments(t, 1000), withPayments(t, *manyPayments)
	early := time.Unix(500, 0)
	queries := map[string]store.Query{
		"all":              {},
		"since":            {Since: early},
		"until":            {Until: early},
		"deep page":        {Until: time.Now(), After: store.Cursor{Created: early, ID: "a"}},
		"attention":        {Attention: true},
		"reference":        {Labels: store.Labels{Reference: "r7", Status: "rare"}},
		"common and rare":  {Labels: store.Labels{Merchant: "common", Status: "rare"}},
		"rare and common":  {Labels: store.Labels{Merchant: "rare", Provider: "common"}},
		"both common":      {Labels: store.Labels{Merchant: "common", Status: "common"}},
		"status and until": {Labels: store.Labels{Status: "common"}, Until: early},
	}
	for _, value := range []string{"common", "rare", "absent"} {
		queries[value+" status"] = store.Query{Labels: store.Labels{Status: value}}
		queries[value+" merchant"] = store.Query{Labels: store.Labels{Merchant: value}}
		queries[value+" provider"] = store.Query{Labels: store.Labels{Provider: value}}
		queries[value+" type"] = store.Query{Labels: store.Labels{Type: value}}
		queries[value+" reason"] = store.Query{Reason: value}
	}
	compareReads := func(name string, read func(*conn) error) {
		assert.LessOrEqual(t, instructions(t, many, read), 3*instructions(t, few, read)/2, name)
	}
	compare := func(name string, q store.Query) {
		q.Kind, q.Limit = "pay", 50
		compareReads(name, func(c *conn) error {
			_, err := c.list(q, clock())
			return err
		})
	}
	compareReads("schedule", func(c *conn) error {
		_, kindsErr := c.distinct("kind", waiting)
		_, groupsErr := c.appendGroups(nil, "pay")
		return errors.Join(kindsErr, groupsErr)
	})
	for name, q := range queries {
		q.Newest = true
		compare(name, q)
	}
	for name, q := range map[string]store.Query{
		"by ID":           {},
		"by ID, rare":     {Labels: store.Labels{Status: "rare"}},
		"by ID, common":   {Labels: store.Labels{Status: "common"}},
		"by ID, reason":   {Reason: "rare"},
		"overdue":         {Overdue: true},
		"overdue, common": {Overdue: true, OrLater: true, Labels: store.Labels{Group: "common"}},
		"overdue, absent": {Overdue: true, Labels: store.Labels{Group: "absent"}},
	} {
		compare(name, q)
	}
}

func BenchmarkFilteredPage(b *testing.B) {
	for _, n := range []int{1000, *manyPayments} {
		s := withPayments(b, n)
		for name, q := range map[string]store.Query{
			"status":        {Labels: store.Labels{Status: "common"}},
			"rare merchant": {Labels: store.Labels{Merchant: "rare"}},
			"two labels":    {Labels: store.Labels{Merchant: "common", Status: "rare"}},
			"rare reason":   {Reason: "rare"},
		} {
			q.Kind, q.Newest, q.Limit = "pay", true, 50
			b.Run(name+"/"+strconv.Itoa(n), func(b *testing.B) {
				for b.Loop() {
					_, err := s.List(b.Context(), q)
					require.NoError(b, err)
				}
			})
		}
	}
}

func TestCountOfAttentionReadsOneIndexInOrder(t *testing.T) {
	s := openAt(t, tempPath(t))
	sql, _ := countSQL(&index{name: "by_bucket"}, &store.Query{Kind: "pay", Attention: true}, clock())
	assert.Equal(t, "COVERING INDEX by_bucket (kind=? AND state>?)", plan(t, s, sql))
}

func TestNewestOverdueRecordsCostNothingForTheFinishedOnesBeforeThem(t *testing.T) {
	t.Parallel()
	cost := func(records int) int {
		s := withPayments(t, records)
		onWriter(t, s, "UPDATE "+table+" SET due = iif(created <= 600 * 1000000, 1, NULL)")
		return instructions(t, s, func(c *conn) error {
			page, err := c.list(store.Query{Kind: "pay", Newest: true, Overdue: true, Limit: 50}, clock())
			require.Len(t, page, 50)
			assert.Equal(t, int64(600), page[0].Created.Unix())
			return err
		})
	}
	assert.LessOrEqual(t, cost(10_000), 3*cost(1000)/2)
}

func TestNewestRecordsOfAnOldOutageCostTheSameHoweverLargeItWas(t *testing.T) {
	t.Parallel()
	cost := func(records int) int {
		s := withPayments(t, records)
		onWriter(t, s, "UPDATE "+table+" SET due = NULL, state = NULL")
		onWriter(t, s, "UPDATE "+table+" SET due = 1, state = 'unknown' WHERE created <= "+strconv.Itoa(records/2)+" * 1000000")
		return instructions(t, s, func(c *conn) error {
			page, err := c.list(store.Query{Kind: "pay", Newest: true, Overdue: true, Limit: 50}, clock())
			assert.Len(t, page, 50)
			return err
		})
	}
	assert.LessOrEqual(t, cost(*manyPayments), 3*cost(1000)/2)
}
