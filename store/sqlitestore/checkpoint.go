package sqlitestore

import (
	"context"
	"time"
)

const (
	// longLog is in pages, and twice what an ordinary checkpoint allows.
	longLog = 32000
	// readersWait is how long writes may pause for reads to leave the log.
	readersWait = 500 * time.Millisecond
)

// shortenLog empties a log that has grown long. An ordinary checkpoint waits for
// nobody, so it never catches up while reads overlap, however short each is.
//
// One long read can defeat this too, so it pauses writes again only when the log has
// grown by as much again.
func (w *writer) shortenLog(ctx context.Context) {
	if w.awaitTurn(ctx) != nil {
		return
	}
	defer func() { <-w.turn }()
	pages, err := w.logPagesAfter("NOOP")
	if pages < w.stuckLog {
		w.stuckLog = 0
	}
	if err != nil || pages < w.stuckLog+longLog {
		return
	}
	for start := time.Now(); time.Since(start) < readersWait; time.Sleep(lockPoll) {
		if left, err := w.logPagesAfter("TRUNCATE"); err != nil || left == 0 {
			w.stuckLog = 0
			return
		}
	}
	w.stuckLog = pages
}

// logPagesAfter runs a checkpoint, and returns the log's length, or -1 if another
// process is running one.
func (w *writer) logPagesAfter(mode string) (pages int, err error) {
	var blocked, copied int
	err = w.conn.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint("+mode+")").Scan(&blocked, &pages, &copied)
	return pages, err
}
