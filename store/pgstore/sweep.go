package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store/internal/batch"
)

const (
	sweepInterval = 2 * time.Second
	sweepRows     = 2 * batch.MaxWrites
	sweepBytes    = 2 * batch.MaxBytes
	// After each step the sweep rests this many times as long as the step took.
	// Deleting is so much cheaper than writing that it still gains.
	sweepRest = 3
)

// sweep deletes a table's expired records until the store closes. A step that fails is
// tried again later: what stops it stops writes too, and they report it.
func (s *Store) sweep(t *table) {
	var reached time.Time
	for rest := sweepInterval; ; {
		select {
		case <-s.alive.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		reached, _ = s.sweepStep(s.alive, t, reached)
		if reached.IsZero() {
			rest = sweepInterval
		} else {
			rest = min(sweepRest*time.Since(began), sweepInterval)
		}
	}
}

// sweepStep deletes a few expired records, and returns where the next step goes
// on, or zero if there is nothing to do. Starting there spares it the index
// entries of all that has been deleted and not yet vacuumed.
func (s *Store) sweepStep(ctx context.Context, t *table, since time.Time) (time.Time, error) {
	var reached time.Time
	if err := s.inBackground(ctx, sweepQuery(t, since, &reached)); err != nil {
		return time.Time{}, err
	}
	return reached, nil
}

func sweepQuery(t *table, since time.Time, reached *time.Time) query {
	return query{sql: t.sweep, args: []any{since, sweepRows, sweepBytes}, read: scanInto((*zeronull.Timestamptz)(reached)), prepare: true}
}
