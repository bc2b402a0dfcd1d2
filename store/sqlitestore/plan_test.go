package sqlitestore

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

func plan(t *testing.T, s *Store, query string, args []any) string {
	rows, err := s.lists.Query("EXPLAIN QUERY PLAN "+query, args...)
	require.NoError(t, err)
	defer rows.Close()
	var steps []string
	for rows.Next() {
		var step string
		require.NoError(t, rows.Scan(new(int), new(int), new(int), &step))
		steps = append(steps, strings.TrimPrefix(step, "SEARCH records USING "))
	}
	require.NoError(t, rows.Err())
	return strings.Join(steps, "; ")
}

func TestListSeeksAnIndex(t *testing.T) {
	s := openAt(t, tempPath(t))
	const sorted = "; USE TEMP B-TREE FOR ORDER BY"
	for _, tc := range []struct {
		query store.Query
		want  string
	}{
		{store.Query{}, "by_key (kind=? AND id>?)"},
		{store.Query{IDPrefix: "a"}, "by_key (kind=? AND id>? AND id<?)"},
		{store.Query{Labels: store.Labels{State: "a"}}, "by_state (kind=? AND state=? AND id>?)"},
		{store.Query{Labels: store.Labels{State: "a", Group: "a"}}, "by_group_id (kind=? AND group_id=? AND id>?)"},
		{store.Query{Labels: store.Labels{State: "a", Reference: "a"}}, "by_reference (kind=? AND reference=? AND id>?)"},
		{store.Query{Labels: store.Labels{Group: "a", ProviderID: "a"}}, "by_provider_id (kind=? AND provider_id=? AND id>?)"},
		{store.Query{Overdue: true}, "by_due (kind=? AND (due,id)>(?,?) AND due<?)"}, // also Lease
		{store.Query{Overdue: true, IDPrefix: "a", Labels: store.Labels{State: "a"}}, "by_due (kind=? AND (due,id)>(?,?) AND due<?)"},
		{store.Query{Overdue: true, Labels: store.Labels{Group: "a"}}, "by_group_id (kind=? AND group_id=? AND id>?)" + sorted},
	} {
		query, args := listSQL(&tc.query, clock())
		assert.Equal(t, "INDEX "+tc.want, plan(t, s, query, args))
	}
}

func TestStatementsSeekAnIndex(t *testing.T) {
	s := openAt(t, tempPath(t))
	const byKey = "INDEX by_key (kind=? AND id=?)"
	for query, want := range map[string]string{
		getSQL: byKey, updateSQL: byKey, extendSQL: byKey,
		expiredSQL: "INDEX by_expires (expires<?)",
		removeSQL:  "INTEGER PRIMARY KEY (rowid=?)",
	} {
		assert.Equal(t, want, plan(t, s, query, make([]any, 12)))
	}
}

func TestOnlyTheKeyIndexIsWhole(t *testing.T) {
	var whole string
	row := openAt(t, tempPath(t)).lists.QueryRow("SELECT group_concat(name) FROM pragma_index_list('records') WHERE NOT partial")
	require.NoError(t, row.Scan(&whole))
	assert.Equal(t, "by_key", whole)
}

func TestGetSeeksAnIndex(t *testing.T) {
	steps := plan(t, openAt(t, tempPath(t)), getAllSQL, []any{1, 1, "[]"})
	assert.True(t, strings.HasSuffix(steps, "; INDEX by_key (kind=? AND id=?)"), steps)
}
