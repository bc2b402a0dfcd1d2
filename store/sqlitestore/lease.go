package sqlitestore

import (
	"context"
	"time"

	"github.com/idem/idem/store"
)

const (
	extendSQL   = "UPDATE records SET version = ?, due = ? WHERE kind = ? AND id = ?"
	scheduleSQL = "SELECT kind, coalesce(group_id, ''), min(due) FROM records INDEXED BY by_due WHERE due IS NOT NULL GROUP BY 1, 2"
)

// Schedule implements [store.Database].
func (s *Store) Schedule(ctx context.Context) (store.Schedule, error) {
	schedule := store.Schedule{Now: clock()}
	rows, err := s.lists.QueryContext(ctx, scheduleSQL)
	if err != nil {
		return schedule, classify(err)
	}
	defer rows.Close()
	for rows.Next() {
		var g store.GroupDue
		var due int64
		if err := rows.Scan(&g.Kind, &g.Group, &due); err != nil {
			return schedule, err
		}
		g.Due = time.UnixMicro(due)
		schedule.Groups = append(schedule.Groups, g)
	}
	return schedule, rows.Err()
}

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) (leased []store.Record, err error) {
	if err := store.ValidateLease(kind, quotas, d); err != nil {
		return nil, err
	}
	room := map[string]int{}
	for _, quota := range quotas {
		room[quota.Group] = quota.Limit
	}
	w := s.writer
	err = w.transact(ctx, func(now time.Time) error {
		due, err := list(context.Background(), w.conn, &store.Query{Kind: kind, Overdue: true, Limit: store.MaxPage}, now)
		for _, r := range due {
			if room[r.Group] == 0 || err != nil {
				continue
			}
			room[r.Group]--
			r.Version = store.NewVersion()
			r.Due = now.Add(d).Truncate(time.Microsecond)
			err = exec(w.extend, int64(r.Version), r.Due.UnixMicro(), string(kind), r.ID)
			leased = append(leased, r)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return leased, nil
}
