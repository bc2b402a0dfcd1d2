package sqlitestore

import (
	"context"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

const (
	// waiting is the records that have a due time, by kind, group and that time.
	waiting = table + " INDEXED BY by_group_due WHERE due IS NOT NULL" + notRequests

	firstDueSQL = "SELECT due FROM " + waiting + " AND kind = ? AND group_id IS ? ORDER BY due LIMIT 1"

	dueSQL = "SELECT " + withBody + ", id FROM " + waiting +
		" AND kind = ?1 AND group_id IS ?2 AND due <= ?3 AND (expires IS NULL OR expires > ?3) ORDER BY due, id LIMIT ?4"
	extendSQL = "UPDATE " + table + " SET version = ?, due = ? WHERE kind = ? AND id = ?"
)

// Schedule implements [store.Database].
func (s *Store) Schedule(ctx context.Context) (schedule store.Schedule, err error) {
	err = s.view(ctx, func(c *conn) error {
		schedule.Now = clock()
		kinds, err := c.distinct("kind", waiting)
		for i := 0; i < len(kinds) && err == nil; i++ {
			schedule.Groups, err = c.appendGroups(schedule.Groups, store.Kind(kinds[i]))
		}
		return err
	})
	return schedule, err
}

func (c *conn) appendGroups(groups []store.GroupDue, kind store.Kind) ([]store.GroupDue, error) {
	names, err := c.distinct("group_id", waiting+" AND kind = ?", text(kind))
	if err != nil {
		return nil, err
	}
	for _, name := range append(names, "") {
		err := c.query(firstDueSQL, []value{text(kind), textOrNull(name)}, func(row *sqlite3.Stmt) {
			groups = append(groups, store.GroupDue{Kind: kind, Group: name, Due: timeAt(row, 0)})
		})
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) (leased []store.Record, err error) {
	if err := store.ValidateLease(kind, quotas, d); err != nil {
		return nil, err
	}
	w := s.writer
	err = w.transact(ctx, func(now time.Time) (err error) {
		for _, quota := range quotas {
			due, err := w.records(kind, dueSQL, text(kind), textOrNull(quota.Group), instant(now), integer(quota.Limit))
			if err != nil {
				return err
			}
			leased = append(leased, due...)
		}
		for i := 0; i < len(leased) && err == nil; i++ {
			r := &leased[i]
			r.Version = store.NewVersion()
			r.Due = now.Add(d).Truncate(time.Microsecond)
			err = w.run(extendSQL, integer(r.Version), instant(r.Due), text(kind), text(r.ID))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return leased, nil
}
