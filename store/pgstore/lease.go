package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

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
			WHERE kind = $1::text AND coalesce(group_id, '') = quota.name
			  AND due <= now() AND ` + unexpired + `
			ORDER BY due LIMIT quota.most FOR UPDATE SKIP LOCKED) taken))
	RETURNING id, ` + columns
}

// Schedule implements [store.Database].
func (s *Store) Schedule(ctx context.Context) (store.Schedule, error) {
	var schedule store.Schedule
	if err := s.inBackground(ctx, s.scheduleQuery(&schedule)); err != nil {
		return store.Schedule{}, err
	}
	return schedule, nil
}

func (s *Store) scheduleQuery(schedule *store.Schedule) query {
	read := func(rows pgx.Rows) error {
		var group store.GroupDue
		_, err := pgx.ForEachRow(rows, []any{&group.Kind, &group.Group, &group.Due, &schedule.Now}, func() error {
			schedule.Groups = append(schedule.Groups, group)
			return nil
		})
		return err
	}
	return query{sql: scheduleSQL(s.schema), read: read, prepare: true}
}

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	if err := store.ValidateLease(kind, quotas, d); err != nil {
		return nil, err
	}
	var leased []store.Record
	if err := s.inBackground(ctx, s.leaseQuery(kind, quotas, d, &leased)); err != nil {
		return nil, err
	}
	return leased, nil
}

func (s *Store) leaseQuery(kind store.Kind, quotas []store.Quota, d time.Duration, leased *[]store.Record) query {
	groups, limits := make([]string, len(quotas)), make([]int, len(quotas))
	for i, quota := range quotas {
		groups[i] = quota.Group
		limits[i] = quota.Limit
	}
	args := []any{string(kind), groups, limits, int64(store.NewVersion()), interval(d)}
	return query{sql: leaseSQL(s.schema), args: args, read: collect(kind, leased), prepare: true}
}
