package pgstore

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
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

// Plans are made, and kept, while the table is known to be all but empty.
func TestStatementsReadFewRowsAfterTheTableHasGrown(t *testing.T) {
	t.Parallel()
	for _, seed := range []int{0, 3} {
		schema, conn := newSchema(), connect(t, direct(t))
		s := openAt(t, direct(t), schema)
		fill := func(from, to int) {
			exec(t, conn, fmt.Sprintf(`INSERT INTO %s.records SELECT 'test', i, i, now(), now(), now() + interval '1 day', i, i, i, i
				FROM generate_series(%d, %d) i`, schema, from, to))
		}
		exec(t, conn, "ALTER TABLE "+schema+".records SET (autovacuum_enabled = off)")
		fill(1, seed)
		exec(t, conn, "VACUUM ANALYZE "+schema+".records")
		require.NoError(t, startSession(t.Context(), conn))

		rowsRead := func(q *query) int {
			exec(t, conn, "BEGIN")
			defer exec(t, conn, "ROLLBACK")
			count := "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::int FROM pg_class WHERE relnamespace = '" + schema + "'::regnamespace"
			before := scalar[int](t, conn, count)
			_, err := transact(t.Context(), conn.PgConn(), q)
			require.NoError(t, err)
			return scalar[int](t, conn, count) - before
		}
		added, changed := create("new"), update(create("5000"))
		changed.Expect = 5000
		calls := []*batch.Call{{Head: changed, Also: []store.Write{create("6000")}}, {Head: create("7000")}, {Head: added}}
		queries := []*query{
			s.readQuery([]*store.Record{{Key: changed.Key}, {Key: added.Key}}, 1),
			s.listQuery(&store.Query{Kind: "test", Limit: 40}),
			s.writeQuery(calls), s.loneQuery(&added), s.loneQuery(&changed), s.leaseQuery("test", []store.Quota{{Limit: 5}}, time.Hour), s.sweepQuery(never),
		}
		for range 10 {
			for _, q := range queries {
				rowsRead(q)
			}
		}
		fill(seed+1, 10000)
		for _, q := range queries {
			assert.Less(t, rowsRead(q), 50, q.sql)
		}
	}
}

func TestListUsesTheIndexThatFits(t *testing.T) {
	t.Parallel()
	schema, conn := newSchema(), connect(t, direct(t))
	s := openAt(t, direct(t), schema)
	exec(t, conn, "SET search_path = "+schema+`; INSERT INTO records
		SELECT 'test', i, i, now(), now() - i * interval '1 s', NULL, i / 3, i % 500, i, i FROM generate_series(1, 10000) i; ANALYZE records`)
	for index, q := range map[string]store.Query{
		"records_pkey":           {IDPrefix: "55"},
		"records_by_due":         {Overdue: true, After: store.Cursor{Due: time.Now().Add(-time.Hour), ID: "1"}},
		"records_by_state":       {Labels: store.Labels{State: "5"}},
		"records_by_reference":   {Labels: store.Labels{Reference: "5", State: "5"}},
		"records_by_provider_id": {Labels: store.Labels{ProviderID: "5"}},
	} {
		q.Kind, q.Limit = "test", 10
		list := s.listQuery(&q)
		assert.Contains(t, explain(t, conn.PgConn(), list), index)
	}
}

func explain(t *testing.T, conn *pgconn.PgConn, q *query) string {
	rows, err := transact(t.Context(), conn, &query{sql: "EXPLAIN " + q.sql, params: q.params})
	require.NoError(t, err)
	return fmt.Sprintf("%s", rows)
}
