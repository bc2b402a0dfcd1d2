package pgstore

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

var never time.Time

func TestReplayTakesNoLockAndNoTransactionID(t *testing.T) {
	t.Parallel()
	server := ownServer(t, "autovacuum=off")
	s, admin := openAt(t, server.URL, ""), connect(t, server.URL)
	w := apply(t, s, create("a"))
	const trace = "SELECT pg_snapshot_xmax(pg_current_snapshot()) || ' ' || xmax FROM idem.records"
	before := scalar[string](t, admin, trace)

	for _, refused := range []store.Write{create("a"), update(create("a"))} {
		for _, also := range [][]store.Write{nil, {create("b")}} {
			res, err := s.Commit(t.Context(), refused, also...)
			require.NoError(t, err)
			require.Equal(t, w.Version, res.Version)
		}
	}
	assert.Equal(t, before, scalar[string](t, admin, trace))
}

// rowsRead returns how many rows and index entries the queries read, and undoes what they write.
func rowsRead(t *testing.T, conn *pgx.Conn, schema string, queries ...query) int {
	exec(t, conn, "BEGIN")
	defer exec(t, conn, "ROLLBACK")
	count := "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::int FROM pg_class WHERE relnamespace = '" + schema + "'::regnamespace"
	before := scalar[int](t, conn, count)
	require.NoError(t, transact(t.Context(), conn, queries...))
	return scalar[int](t, conn, count) - before
}

// observe returns a store whose statistics change only when the test says so, and one of its connections.
func observe(t *testing.T) (s *Store, conn *pgx.Conn, schema string) {
	schema = newSchema()
	s = openAt(t, direct(t), schema)
	own, err := s.background.acquire(t.Context())
	require.NoError(t, err)
	t.Cleanup(own.Release)
	exec(t, own.Conn(), "SET search_path = "+schema+`; SET lock_timeout = 0;
		ALTER TABLE records SET (autovacuum_enabled = off); ALTER TABLE request_records SET (autovacuum_enabled = off)`)
	return s, own.Conn(), schema
}

// Plans are made, and kept, while the tables are known to be all but empty.
func TestStatementsReadFewRowsAfterTheTablesHaveGrown(t *testing.T) {
	t.Parallel()
	for _, seed := range []int{0, 3} {
		s, conn, schema := observe(t)
		fill := func(from, to int) {
			exec(t, conn, fmt.Sprintf(`
				INSERT INTO records (kind, id, version, modified, due, expires, group_id, state, reference, provider_id)
				SELECT 'test', i, i, now(), now(), now() + interval '1 day', i / 9000, i, i, i FROM generate_series(%d, %d) i;
				INSERT INTO request_records (key, version, modified, due, expires)
				SELECT decode(lpad(to_hex(i), 40, '0'), 'hex'), i, now(), now(), now() + interval '1 day' FROM generate_series(%[1]d, %[2]d) i`, from, to))
		}
		fill(1, seed)
		exec(t, conn, "VACUUM ANALYZE records, request_records")

		var (
			now      time.Time
			records  []store.Record
			schedule store.Schedule
		)
		queries := []query{
			s.readQuery([]*store.Record{{Key: create("5000").Key}, {Key: request(5000).Key}}, 1, &now),
			s.readQuery([]*store.Record{{Key: create("5000").Key}}, 1, &now), s.readQuery([]*store.Record{{Key: request(5000).Key}}, 1, &now),
			s.leaseQuery("test", []store.Quota{{Group: "0", Limit: 5}, {Group: "1", Limit: 5}}, time.Hour, &records),
			s.firstsQuery([]*store.Record{{Key: create("5000").Key}, {Key: create("absent").Key}}, 1),
			s.scheduleQuery(&schedule), sweepQuery(&s.records, never, &now), sweepQuery(&s.requests, never, &now),
		}
		for _, write := range []func(int) store.Write{request, func(n int) store.Write { return create(strconv.Itoa(n)) }} {
			added, changed := write(20000), update(write(5000))
			changed.Expect = 5000
			queries = append(queries, s.singleQuery(&added, &now), s.singleQuery(&changed, &now),
				s.writeQuery([]*batch.Call{{First: changed, Also: []store.Write{write(6000)}}, {First: write(7000)}, {First: added}}))
			queries = append(queries, s.listQueries(&store.Query{Kind: added.Kind, After: store.Cursor{ID: changed.ID}, Limit: 20}, &records)...)
		}
		for range 10 {
			for _, q := range queries {
				rowsRead(t, conn, schema, q)
			}
		}
		fill(seed+1, 10000)
		for _, q := range queries {
			assert.Less(t, rowsRead(t, conn, schema, q), 50, q.sql)
		}
	}
}

// Whatever is rare is also old, so a plan that walks back in time reads everything.
func TestFilteredPagesReadFewRows(t *testing.T) {
	t.Parallel()
	s, conn, schema := observe(t)
	exec(t, conn, "VACUUM ANALYZE records, request_records")
	exec(t, conn, `CREATE TEMP VIEW numbers AS SELECT i, timestamptz '2030-01-01 00:00Z' + i * interval '1 s' AS created,
			CASE WHEN i <= 20 THEN 'rare' WHEN i <= 2000 THEN 'old' ELSE 'common' END AS label FROM generate_series(1, 20000) i;
		INSERT INTO records (kind, id, version, modified, created, due, group_id, state, reference, provider_id, status, merchant, provider, type)
		SELECT 'test', md5(i::text), i, now(), created, CASE WHEN i <= 2000 THEN now() - i * interval '1 s' END, label,
			nullif(label, 'common'), i, i, label, label, label, label FROM numbers;
		INSERT INTO request_records (key, version, modified, created, due, state)
		SELECT decode(md5(i::text) || '00000000', 'hex'), i, now(), created, CASE WHEN i <= 2000 THEN now() - i * interval '1 s' END,
			nullif(label, 'common') FROM numbers`)

	middle := time.Date(2030, time.January, 1, 0, 20, 0, 0, time.UTC)
	queries := []store.Query{
		{Kind: "test", Labels: store.Labels{Reference: "5"}}, {Kind: "test", Labels: store.Labels{ProviderID: "5"}},
		{Kind: "test", Labels: store.Labels{Reference: "5"}, Overdue: true, OrLater: true},
		{Kind: "test", Labels: store.Labels{Group: "rare"}, Overdue: true, OrLater: true},
		{Kind: "test", Labels: store.Labels{Status: "old"}, Until: middle, Newest: true},
		{Kind: store.KindRequest, Overdue: true}, {Kind: store.KindRequest, Overdue: true, Newest: true},
	}
	for _, kind := range []store.Kind{"test", store.KindRequest} {
		queries = append(queries,
			store.Query{Kind: kind, IDPrefix: "c4ca"},
			store.Query{Kind: kind, Newest: true},
			store.Query{Kind: kind, Newest: true, Since: middle, Until: middle.Add(time.Hour)},
			store.Query{Kind: kind, Newest: true, After: store.Cursor{Created: middle, ID: "ab"}},
			store.Query{Kind: kind, Newest: true, Attention: true},
			store.Query{Kind: kind, Newest: true, Labels: store.Labels{State: "rare"}})
	}
	for _, value := range []string{"rare", "old", "common", "absent"} {
		for _, labels := range []store.Labels{{Status: value}, {Merchant: value}, {Provider: value}, {Type: value}} {
			queries = append(queries, store.Query{Kind: "test", Labels: labels, Newest: true})
		}
	}
	for _, statistics := range []string{"stale", "fresh"} {
		for _, q := range queries {
			q.Limit = 10
			assert.Less(t, rowsRead(t, conn, schema, s.listQueries(&q, new([]store.Record))...), 50, "%s statistics: %+v", statistics, q)
		}
		exec(t, conn, "ANALYZE records, request_records")
	}
	// Only the statistics tell which of two filters is the rare one.
	for _, labels := range []store.Labels{{Status: "rare", Merchant: "common"}, {Status: "common", Merchant: "rare"}} {
		q := store.Query{Kind: "test", Labels: labels, Newest: true, Limit: 10}
		assert.Less(t, rowsRead(t, conn, schema, s.listQueries(&q, new([]store.Record))...), 50, "%+v", q)
	}
}
