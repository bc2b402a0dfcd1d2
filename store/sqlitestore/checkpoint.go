package sqlitestore

import (
	"time"

	"github.com/ncruces/go-sqlite3"
)

const (
	// checkpointEvery is in commits. It keeps the log short when commits are
	// small, because a sync costs more while the file is still growing.
	checkpointEvery = 512
	// longLog is in pages, and twice what an ordinary checkpoint allows.
	longLog = 32000
	// readersWait is how long writes may pause for reads to leave the log.
	readersWait = 500 * time.Millisecond
)

// checkpoint copies what it can of the log into the file, and waits for nobody. If it copies
// all, the next commit uses the log again from its start.
func (w *writer) checkpoint() {
	_, _, _ = w.WALCheckpoint("main", sqlite3.CHECKPOINT_PASSIVE) // The log is safe as it is, and the next one catches up.
}

// shortenLog empties a log that has grown long. An ordinary checkpoint never catches up while
// reads overlap, however short each is.
//
// One long read can defeat this too, so it pauses writes again only when the log has
// grown by as much again.
func (w *writer) shortenLog() {
	pages, _, err := w.WALCheckpoint("main", sqlite3.CHECKPOINT_NOOP)
	if err != nil {
		return
	}
	if pages < w.stuckLog {
		w.stuckLog = 0
	}
	if pages < w.stuckLog+longLog {
		return
	}
	w.stuckLog = pages
	if w.emptyLog() {
		w.stuckLog = 0
	}
}

// emptyLog waits briefly for reads to leave the log, and reports whether it could then empty it.
func (w *writer) emptyLog() bool {
	for start := time.Now(); time.Since(start) < readersWait; time.Sleep(lockPoll) {
		if _, _, err := w.WALCheckpoint("main", sqlite3.CHECKPOINT_TRUNCATE); err == nil {
			return true
		}
	}
	return false
}
