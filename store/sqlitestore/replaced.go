package sqlitestore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store/internal/batch"
)

// SQLite goes on writing to files that were removed or replaced, and the next start knows none
// of those writes. So each commit first checks that the paths still lead to the open files.

// generationEvery is how often a store that is being written counts up in its file's header.
const generationEvery = time.Second

var (
	errRemoved     = errors.New("was removed")
	errReplaced    = errors.New("was replaced")
	errOverwritten = errors.New("was overwritten")
)

// remember notes which files SQLite has open.
func (f *files) remember() (err error) {
	f.opened = map[string]fs.FileInfo{}
	f.opened[""], err = f.main.Stat()
	for _, suffix := range []string{logSuffix, logIndexSuffix} {
		if err == nil {
			f.opened[suffix], err = os.Stat(f.path + suffix)
		}
	}
	return err
}

// failure returns the error that every call gets once the files are lost.
func (f *files) failure() error {
	if lost := f.lost.Load(); lost != nil {
		return *lost
	}
	return nil
}

// verify returns an error unless a write made now would be found by the next start.
func (f *files) verify() error {
	if err := f.failure(); err != nil {
		return err
	}
	for _, suffix := range [...]string{"", logSuffix, logIndexSuffix} {
		if suffix != "" && surelyAt(f.path+suffix, f.opened[suffix]) {
			continue
		}
		info, err := f.stat(suffix)
		if errors.Is(err, errRemoved) || errors.Is(err, errReplaced) {
			return f.lose(fmt.Errorf("the file %s %w while the store was open: restart idem", f.path+suffix, err))
		} else if err != nil {
			return batch.Unusable(err)
		}
		if suffix == "" {
			f.seen = info
		}
	}
	header, err := f.readHeader()
	if err != nil {
		return batch.Unusable(err)
	}
	if !header.hasLog || header.generation < f.generation {
		return f.lose(fmt.Errorf("the file %s %w while the store was open: stop idem, delete the %s and %s files, and restore the backup again",
			f.path, errOverwritten, logSuffix, logIndexSuffix))
	}
	f.generation = header.generation
	return nil
}

// stat returns errRemoved or errReplaced if the path no longer leads to the file that was opened.
func (f *files) stat(suffix string) (fs.FileInfo, error) {
	info, err := os.Stat(f.path + suffix)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errRemoved
	case err == nil && !os.SameFile(info, f.opened[suffix]):
		return nil, errReplaced
	}
	return info, err
}

func (f *files) compare(suffix string) error {
	_, err := f.stat(suffix)
	return err
}

func (f *files) lose(cause error) error {
	err := batch.Unusable(cause)
	f.lost.Store(&err)
	return err
}

// advanceGeneration counts up in the file's header, so that an older copy which is written
// over the file can be told from it. It is part of a transaction that has other changes.
func (w *writer) advanceGeneration(now time.Time) error {
	if now.Sub(w.advanced).Abs() < generationEvery {
		return nil
	}
	w.advanced = now
	generation, err := w.number("PRAGMA user_version")
	if err != nil {
		return err
	}
	return w.Exec("PRAGMA user_version = " + strconv.FormatInt(generation+1, 10))
}

// salvage runs once, outside any transaction, after the files are lost. It moves the log into
// the file that it belongs to. That saves the writes in a log that was removed, and keeps a
// log that is still there from being replayed onto another file, which would corrupt that.
func (w *writer) salvage() {
	f := w.files
	if f.failure() == nil || w.salvaged {
		return
	}
	w.salvaged = true
	// Closing would checkpoint too, and delete whatever has the log's name by then.
	_, _ = w.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true) // It fails only for an unknown option.

	// A new log or index beside the same file is another process's, which now has that file.
	takenOver := f.compare("") == nil &&
		(errors.Is(f.compare(logSuffix), errReplaced) || errors.Is(f.compare(logIndexSuffix), errReplaced))
	if takenOver || errors.Is(f.failure(), errOverwritten) || !w.emptyLog() {
		return
	}
	for _, suffix := range []string{logSuffix, logIndexSuffix} {
		if f.compare(suffix) == nil {
			_ = os.Remove(f.path + suffix) // An empty log that stays does no harm.
		}
	}
}
