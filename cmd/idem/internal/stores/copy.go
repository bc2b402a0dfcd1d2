package stores

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sqlitestore"
)

var (
	// ErrStillWritten means that the source of a copy changed while it was read.
	ErrStillWritten = errors.New("the source is still being written: stop every instance that uses it, and copy again")
	// errDiffers means that a finished copy does not hold what was written to it.
	errDiffers = errors.New("the copy differs from what was read: do not use it")
)

// Progress is told of each record of a stage. total is zero until it is known.
type Progress func(stage string, done, total int64)

const (
	// shortestWatch is how long the source of a copy must stay unchanged, however small it is.
	shortestWatch = 2 * time.Second
	// lastingFor is how long a record must still live for a check to count on finding it again.
	lastingFor = 12 * time.Hour
)

// inventory sums records up, in any order.
type inventory struct {
	// lastingUntil leaves out of digest the records that expire before it.
	lastingUntil time.Time

	count   int64
	digest  [sha256.Size]byte
	changed time.Time
}

func (v *inventory) add(r *store.Record) {
	v.count++
	if r.Updated.After(v.changed) {
		v.changed = r.Updated
	}
	if r.ExpiredBy(v.lastingUntil) {
		return
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %d %d %d %d %d\n", r.Key, r.Labels, r.Version, r.Created.UnixMicro(), r.Updated.UnixMicro(), r.Due.UnixMicro(), r.Expires.UnixMicro())
	hash.Write(r.Body)
	subtle.XORBytes(v.digest[:], v.digest[:], hash.Sum(nil))
}

// transfer is one copy or backup.
type transfer struct {
	progress     Progress
	lastingUntil time.Time
	total        int64
}

func newTransfer(progress Progress) *transfer {
	return &transfer{progress: progress, lastingUntil: time.Now().Add(lastingFor)}
}

// read returns a snapshot of st, and the inventory of what that has yielded.
func (t *transfer) read(ctx context.Context, stage string, st store.Store) (iter.Seq2[store.Record, error], *inventory) {
	seen := &inventory{lastingUntil: t.lastingUntil}
	return func(yield func(store.Record, error) bool) {
		for record, err := range store.Snapshot(ctx, st) {
			if err == nil {
				seen.add(&record)
				t.progress(stage, seen.count, t.total)
			}
			if !yield(record, err) {
				return
			}
		}
	}, seen
}

func (t *transfer) survey(ctx context.Context, stage string, st store.Store) (*inventory, error) {
	records, seen := t.read(ctx, stage, st)
	for _, err := range records {
		if err != nil {
			return nil, err
		}
	}
	return seen, nil
}

// fill imports a snapshot of from, commits it unless beforeCommit fails, and reads it back.
func (t *transfer) fill(ctx context.Context, from store.Store, to store.Importer, beforeCommit func() error) (int64, error) {
	records, copied := t.read(ctx, "records copied", from)
	err := to.Import(ctx, func(yield func(store.Record, error) bool) {
		for record, err := range records {
			if !yield(record, err) {
				return
			}
		}
		if err := beforeCommit(); err != nil {
			yield(store.Record{}, err)
		}
	})
	if err != nil {
		return 0, err
	}
	t.total = copied.count
	stored, err := t.survey(ctx, "records checked", to)
	if err == nil && stored.digest != copied.digest {
		err = errDiffers
	}
	return copied.count, err
}

// Copy fills an empty store with all the records of one that nobody is writing to, and returns their
// number. If it is interrupted, or the source changes, the target stays empty.
func Copy(ctx context.Context, from, to store.Store, progress Progress) (int64, error) {
	target, ok := to.(store.Importer)
	if !ok {
		return 0, errors.New("the target must be SQLite or PostgreSQL")
	}
	t := newTransfer(progress)
	before, err := t.survey(ctx, "records counted", from)
	if err != nil {
		return 0, err
	}
	t.total = before.count
	watched := time.After(shortestWatch)
	return t.fill(ctx, from, target, func() error {
		<-watched
		after, err := t.survey(ctx, "records unchanged", from)
		if err == nil && (after.digest != before.digest || after.changed.After(before.changed)) {
			return ErrStillWritten
		}
		return err
	})
}

// Backup writes a store, as it is at one moment, to a new SQLite file, and returns the number of its
// records. The file takes its name only once it is whole and checked.
func Backup(ctx context.Context, from store.Store, path string, progress Progress) (int64, error) {
	if _, err := os.Lstat(path); err == nil {
		return 0, fmt.Errorf("%s exists already, and a backup replaces nothing", path)
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), ".idem-backup-*")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)

	draft := filepath.Join(dir, "idem.db")
	to, err := sqlitestore.Open(ctx, draft)
	if err != nil {
		return 0, err
	}
	count, err := newTransfer(progress).fill(ctx, from, to, func() error { return nil })
	if err := errors.Join(err, to.Close()); err != nil {
		return 0, err
	}
	if err := os.Rename(draft, path); err != nil {
		return 0, err
	}
	syncDir(filepath.Dir(path))
	return count, nil
}

// syncDir makes a new name durable, where the system can.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync() // Windows cannot sync a folder.
		_ = dir.Close()
	}
}
