package pgstore

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInstancesSweepOnlyWhatHasExpired(t *testing.T) {
	t.Parallel()
	schema, admin, holder := newSchema(), connect(t, direct(t)), connect(t, direct(t))
	for range 3 {
		openAt(t, direct(t), schema)
	}
	exec(t, admin, "SET search_path = "+schema+`;
		INSERT INTO records VALUES ('test', 'kept', 1, now(), now(), NULL), ('test', 'later', 1, now(), NULL, now() + interval '1 h'),
			('test', 'locked', 1, now(), NULL, now() + interval '1 h')`)
	exec(t, holder, "BEGIN; SELECT FROM "+schema+".records WHERE id = 'locked' FOR KEY SHARE")
	exec(t, admin, `UPDATE records SET expires = now() - interval '2 h' WHERE id = 'locked';
		INSERT INTO records SELECT 'test', i, 1, now(), NULL, now() - i % 3 * interval '1 s' FROM generate_series(1, 5000) i;
		INSERT INTO request_records (key, version, modified, expires)
		SELECT int4send(i), 1, now(), now() + i / 1000 * interval '1 h' FROM generate_series(1, 1000) i`)

	left := func(want string) func() bool {
		return func() bool {
			return scalar[string](t, admin, "SELECT string_agg(id, ' ' ORDER BY id) FROM records") == want
		}
	}
	require.Eventually(t, left("kept later locked"), patience, 10*poll)
	exec(t, holder, "COMMIT")
	require.Eventually(t, left("kept later"), patience, 10*poll)
	require.Eventually(t, func() bool { return scalar[int](t, admin, "SELECT count(*) FROM request_records") == 1 }, patience, 10*poll)
}

func TestSweepStepIsSmall(t *testing.T) {
	t.Parallel()
	for size, want := range map[int]int{1: sweepRows, sweepBytes / 2: 2, sweepBytes + 1: 1} {
		schema, admin := newSchema(), connect(t, direct(t))
		s := openAt(t, direct(t), schema)
		// The store's own sweep sees nothing of an open transaction.
		exec(t, admin, fmt.Sprintf(`BEGIN; SET search_path = %s; ALTER TABLE records ALTER body SET STORAGE EXTERNAL;
			SELECT pg_advisory_xact_lock(1768187245, 'records'::regclass::int);
			INSERT INTO records (kind, id, version, modified, expires, body)
			SELECT 'test', i, 1, now(), now(), repeat('x', %d)::bytea FROM generate_series(0, %d) i`, schema, size, want))
		sweep := sweepQuery(&s.records, never, new(never))
		_, err := admin.Exec(t.Context(), sweep.sql, sweep.args...)
		require.NoError(t, err)
		assert.Equal(t, 1, scalar[int](t, admin, "SELECT count(*) FROM records"), "bodies of %d bytes", size)
		exec(t, admin, "ROLLBACK")
	}
}
