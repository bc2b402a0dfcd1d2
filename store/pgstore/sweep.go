package pgstore

import (
	"context"
	"time"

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

// sweep deletes expired records until the store closes. A step that fails is
// tried again later: what stops it stops writes too, and they report it.
func (s *Store) sweep() {
	var reached time.Time
	for rest := sweepInterval; ; {
		select {
		case <-s.alive.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		if reached, _ = s.sweepStep(s.alive, reached); reached.IsZero() {
			rest = sweepInterval
		} else {
			rest = min(sweepRest*time.Since(began), sweepInterval)
		}
	}
}

// sweepStep deletes a few expired records, and returns where the next step goes
// on, or zero if there is nothing to do. Starting there spares it the index
// entries of all that has been deleted and not yet vacuumed.
func (s *Store) sweepStep(ctx context.Context, since time.Time) (time.Time, error) {
	rows, err := s.chore(ctx, s.sweepQuery(since))
	if err != nil {
		return time.Time{}, err
	}
	return rows[0].time(0), nil
}

func (s *Store) sweepQuery(since time.Time) *query {
	return &query{sql: s.sql.sweep, params: [][]byte{timestamp(since), bigint(sweepRows), bigint(sweepBytes)}}
}
