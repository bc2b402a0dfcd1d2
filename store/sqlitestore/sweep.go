package sqlitestore

import (
	"context"
	"time"

	"github.com/idem/idem/store/internal/batch"
)

const (
	sweepInterval = time.Second
	// While there is a backlog, steps alternate with batches. A step deletes more
	// than a batch can write, so the sweep always gains.
	sweepRows  = 2 * batch.MaxWrites
	sweepBytes = 2 * batch.MaxBytes

	expiredSQL = "SELECT rowid, coalesce(length(body), 0) FROM records WHERE expires <= ? ORDER BY expires LIMIT ?"
	removeSQL  = "DELETE FROM records WHERE rowid = ?"
)

// sweepUntil deletes expired records, and keeps the log short, until ctx ends. A step
// that fails is tried again later: what stops it stops writes too, and they report it.
func (w *writer) sweepUntil(ctx context.Context) {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			w.shortenLog(ctx)
			for more := true; more; {
				more, _ = w.sweepStep(ctx)
			}
		}
	}
}

// sweepStep deletes a few expired records and reports whether more may be left.
func (w *writer) sweepStep(ctx context.Context) (more bool, err error) {
	err = w.transact(ctx, func(now time.Time) error {
		var rowIDs []int64
		if rowIDs, more, err = w.findExpired(now); err != nil {
			return err
		}
		for _, rowID := range rowIDs {
			if err := exec(w.remove, rowID); err != nil {
				return err
			}
		}
		return nil
	})
	return more && err == nil, err
}

func (w *writer) findExpired(now time.Time) (rowIDs []int64, more bool, err error) {
	rows, err := w.expired.Query(now.UnixMicro(), sweepRows)
	if err != nil {
		return nil, false, err
	}
	defer rows.Close()
	total := 0
	for total < sweepBytes && rows.Next() {
		var rowID int64
		var size int
		if err := rows.Scan(&rowID, &size); err != nil {
			return nil, false, err
		}
		rowIDs, total = append(rowIDs, rowID), total+size
	}
	return rowIDs, len(rowIDs) == sweepRows || total >= sweepBytes, rows.Err()
}
