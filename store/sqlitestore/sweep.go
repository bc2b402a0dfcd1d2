package sqlitestore

import (
	"context"
	"errors"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	sweepInterval = time.Second
	// While there is a backlog, steps alternate with batches. A step deletes more
	// than a batch can write, so the sweep always gains.
	sweepRows  = 2 * batch.MaxWrites
	sweepBytes = 2 * batch.MaxBytes
	// fullDiskRows is the size of a step whose changes fit in the reserve's room.
	fullDiskRows = 32

	expiredSQL = "SELECT rowid, length(body) FROM " + table + " WHERE expires <= ? ORDER BY expires LIMIT ?"
	removeSQL  = "DELETE FROM " + table + " WHERE rowid = ?"
)

// maintain watches the files, keeps the log short and deletes expired records, until ctx
// ends. What fails is tried again later: what stops it stops writes too, and they report it.
func (w *writer) maintain(ctx context.Context) {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = w.inTurn(ctx, func() error {
				err := w.files.verify()
				if err == nil {
					w.shortenLog()
				}
				return err
			})
			w.sweep(ctx)
		}
	}
}

// sweep deletes expired records until none is left or a step fails.
func (w *writer) sweep(ctx context.Context) {
	step := w.sweepStep
	diskIsFull := false
	for ctx.Err() == nil {
		more, err := step(ctx)
		if errors.Is(err, store.ErrFull) || outOfSpace(err) {
			more = !diskIsFull || w.files.releaseReserve()
			step, diskIsFull = w.fullDiskStep, true
		}
		if !more {
			return
		}
	}
}

// sweepStep deletes some expired records, and reports whether more may be left.
func (w *writer) sweepStep(ctx context.Context) (more bool, err error) {
	err = w.transact(ctx, func(now time.Time) (err error) {
		more, err = w.removeExpired(now, sweepRows)
		return err
	})
	return more && err == nil, err
}

// fullDiskStep is sweepStep for a full disk. It does not erase the pages of a large body,
// which would take as much room in the log. The next writes reuse those pages anyway.
func (w *writer) fullDiskStep(ctx context.Context) (more bool, err error) {
	_ = w.inTurn(ctx, func() error { w.checkpoint(); return nil }) // The transaction reports the same errors.
	err = w.transact(ctx, func(now time.Time) (err error) {
		if err := w.Exec("PRAGMA secure_delete = FAST"); err != nil {
			return err
		}
		more, err = w.removeExpired(now, fullDiskRows)
		return errors.Join(err, w.Exec(erasing))
	})
	return more && err == nil, err
}

func (w *writer) removeExpired(now time.Time, limit int) (more bool, err error) {
	var rowIDs []int64
	size := 0
	err = w.query(expiredSQL, []value{instant(now.Add(w.sweepAhead)), integer(limit)}, func(row *sqlite3.Stmt) {
		if size < sweepBytes {
			rowIDs = append(rowIDs, row.ColumnInt64(0))
			size += row.ColumnInt(1)
		}
	})
	for i := 0; i < len(rowIDs) && err == nil; i++ {
		err = w.run(removeSQL, integer(rowIDs[i]))
	}
	return len(rowIDs) == limit || size >= sweepBytes, err
}
