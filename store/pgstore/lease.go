package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store"
)

// scheduleSQL skips through the index from one group's first record to the next group's.
func scheduleSQL(schema string) string {
	scheduled := "SELECT kind, coalesce(group_id, '') AS name, due FROM " + schema + ".records WHERE due IS NOT NULL"
	const first = " ORDER BY kind, coalesce(group_id, ''), due LIMIT 1"
	return `WITH RECURSIVE earliest AS (
		(` + scheduled + first + `)
		UNION ALL
		SELECT next.* FROM earliest e, LATERAL (
			` + scheduled + ` AND (kind, coalesce(group_id, '')) > (e.kind, e.name)` + first + `) next)
	SELECT kind, name, due, now() FROM earliest`
}

// leaseSQL never waits for a lock. It finds each row again by its ctid, so that no plan can scan the table.
func leaseSQL(schema string) string {
	return `UPDATE ` + schema + `.records SET version = $4::bigint, due = now() + $5::interval
	WHERE ctid = ANY (ARRAY(
		SELECT taken.ctid FROM unnest($2::text[], $3::int[]) quota(name, most), LATERAL (
			SELECT ctid FROM ` + schema + `.records
			WHERE kind = $1::text AND coalesce(group_id, '') = coalesce(quota.name, '')
			  AND due <= now() AND (expires IS NULL OR expires > now())
			ORDER BY due LIMIT quota.most FOR UPDATE SKIP LOCKED) taken))
	  AND (current_setting('synchronous_commit') <> 'off' OR set_config('synchronous_commit', 'on', true) = 'on')
	RETURNING id, ` + columns
}

// Schedule implements [store.Database].
func (s *Store) Schedule(ctx context.Context) (store.Schedule, error) {
	rows, err := s.chore(ctx, &query{name: "idem_schedule", sql: s.sql.schedule})
	var schedule store.Schedule
	for _, r := range rows {
		schedule.Groups = append(schedule.Groups, store.GroupDue{Kind: store.Kind(r[0]), Group: string(r[1]), Due: r.time(2)})
		schedule.Now = r.time(3)
	}
	return schedule, err
}

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	if err := store.ValidateLease(kind, quotas, d); err != nil {
		return nil, err
	}
	rows, err := s.chore(ctx, s.leaseQuery(kind, quotas, d))
	return records(kind, rows), err
}

func (s *Store) leaseQuery(kind store.Kind, quotas []store.Quota, d time.Duration) *query {
	groups := newArray(pgtype.TextOID, 0)
	limits := newArray(pgtype.Int4OID, 0)
	for _, quota := range quotas {
		addBytes(&groups, quota.Group)
		limits.addInt(quota.Limit)
	}
	params := [][]byte{[]byte(kind), groups, limits, bigint(int64(store.NewVersion())), span(d)}
	return &query{name: "idem_lease", sql: s.sql.lease, params: params}
}
