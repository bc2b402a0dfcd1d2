package sqlitestore

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/util/vfsutil"
	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/idem/idem/store"
)

// On a full disk the store must still open, and delete what has expired, and both need room
// for the log. Two rules keep that room:
//
//   - The file grows before a commit needs it, and not when the log is copied into it. So the log
//     can always be emptied, and its space used again.
//   - The file grows only while a reserve file exists, which is given up when the log has no room.
const (
	reserveSuffix = "-reserve"
	reserveSize   = 4 << 20
	// reserveRetry keeps a stream of writes to a full disk from each trying to make the reserve.
	reserveRetry = time.Second

	growthStep = 1 << 20
	// rowGrowth is a generous estimate of the pages that one changed row adds, apart from its body.
	rowGrowth = 16 << 10
)

// headroom is how far the file reached beyond its last page when that was last measured.
type headroom struct {
	fileSize int64
	// lastsUntil is the value of [writer.written] at which it may be used up.
	lastsUntil int64
}

// written estimates from above by how much the connection's writes have made the database grow.
func (w *writer) written() int64 { return w.blobBytes + w.TotalChanges()*rowGrowth }

// allocate makes the file as long as the transaction under way needs it. Asking SQLite for that
// length would be a twentieth of a small commit's cost, so it asks only when the headroom may be gone.
func (w *writer) allocate() error {
	size := w.files.seen.Size()
	if size == w.headroom.fileSize && w.written() < w.headroom.lastsUntil {
		return nil
	}
	pages, err := w.number("PRAGMA page_count")
	needed := pages * w.pageSize
	if err != nil {
		return err
	}
	if needed > size {
		return w.grow(needed)
	}
	w.headroom = headroom{fileSize: size, lastsUntil: w.written() + size - needed}
	return nil
}

func (w *writer) grow(needed int64) error {
	if err := w.keepReserve(); err != nil {
		return fmt.Errorf("%w: the disk has no room for a reserve of %d MiB: %w", store.ErrFull, reserveSize>>20, err)
	}
	handle, err := w.FileControl("main", sqlite3.FCNTL_FILE_POINTER)
	wrapped, _ := handle.(vfs.File)
	file, canAllocate := vfsutil.UnwrapFile[vfs.FileSizeHint](wrapped)
	if err != nil || !canAllocate {
		return cmp.Or(err, errors.ErrUnsupported)
	}
	if file.SizeHint(needed+growthStep) == nil {
		return nil
	}
	if err := file.SizeHint(needed); err != nil {
		return fmt.Errorf("%w: the file cannot grow: %w", store.ErrFull, err)
	}
	return nil
}

// keepReserve is [files.makeReserve], but repeats a recent failure without trying again.
func (w *writer) keepReserve() error {
	if w.reserveErr == nil || time.Since(w.reserveTried) >= reserveRetry {
		w.reserveErr = w.files.makeReserve()
		w.reserveTried = time.Now()
		if w.reserveErr != nil {
			w.files.releaseReserve() // While the store is open, the log has more need of that room.
		}
	}
	return w.reserveErr
}

// makeReserve makes the reserve file, unless it is there. On a full disk it makes what part it can.
func (f *files) makeReserve() error {
	if info, err := os.Stat(f.path + reserveSuffix); err == nil && info.Size() >= reserveSize {
		return nil
	}
	f.releaseReserve()
	file, err := f.create(reserveSuffix)
	if errors.Is(err, fs.ErrExist) {
		return nil // Another process is making it.
	} else if err != nil {
		return err
	}
	// Zeros would take no room on a file system that compresses.
	_, err = io.CopyN(file, rand.NewChaCha8([32]byte{}), reserveSize)
	return errors.Join(err, file.Close())
}

// releaseReserve gives the reserve's room back to the disk, and reports whether there was any.
func (f *files) releaseReserve() bool { return os.Remove(f.path+reserveSuffix) == nil }
