package sqlitestore

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

const (
	logSuffix      = "-wal"
	logIndexSuffix = "-shm"

	// minPage is the size of the smallest SQLite database.
	minPage = 512
)

// files is the database's file, its write-ahead log and the log's index. On Linux and macOS
// the driver locks all of them with locks that belong to an open file, and not to the
// process, so that opening and closing one here, or anywhere in the program, drops no lock.
type files struct {
	// path is absolute, and has no symbolic link, as SQLite keeps the log beside the real file.
	path string
	main *os.File

	// opened is what was at the path and each of its suffixes once SQLite had opened them.
	opened map[string]fs.FileInfo
	// seen is the database's file as of the last check.
	seen fs.FileInfo
	// generation is the highest that the file's header has shown.
	generation uint32
	// lost is set, for good, once the files are no longer those that were opened.
	lost atomic.Pointer[error]
}

// openFiles opens the database's file, and creates it if need be. SQLite would let everyone read it.
func openFiles(path string) (*files, error) {
	if path == "" {
		return nil, errors.New("the path is empty")
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("the path names a directory or a device, not a file")
	case err == nil && info.Size() > 0 && info.Size() < minPage:
		// SQLite takes a file of one byte for empty, and would overwrite it.
		return nil, errNotDatabase
	}
	main, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("create its folder first: %w", err)
	} else if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, errors.Join(err, main.Close())
	}
	return &files{path: path, main: main}, nil
}

// header is what idem reads of the first bytes of the database's file.
type header struct {
	// hasLog is false for an empty file, and for a backup that VACUUM INTO made.
	hasLog     bool
	generation uint32
}

// readHeader follows https://sqlite.org/fileformat.html#the_database_header.
func (f *files) readHeader() (header, error) {
	const writeVersionAt, userVersionAt, walVersion = 18, 60, 2
	var raw [userVersionAt + 4]byte
	if _, err := f.main.ReadAt(raw[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return header{}, err
	}
	return header{hasLog: raw[writeVersionAt] == walVersion, generation: binary.BigEndian.Uint32(raw[userVersionAt:])}, nil
}

// refuseStaleLog returns an error if a backup was put beside the log of the file that it replaced.
// SQLite would replay that log onto the backup, and corrupt it.
func (f *files) refuseStaleLog() error {
	log, logErr := os.Stat(f.path + logSuffix)
	main, err := f.main.Stat()
	if err != nil || logErr != nil || log.Size() == 0 || main.Size() == 0 {
		return err
	}
	header, err := f.readHeader()
	if err != nil || header.hasLog {
		return err
	}
	return fmt.Errorf("the file is a backup, and %s is the log of the file that it replaced: delete that log", f.path+logSuffix)
}

// createLog makes the log and its index before the driver does, since it would let everyone read them.
func (f *files) createLog() error {
	header, err := f.readHeader()
	if err != nil || !header.hasLog {
		return err
	}
	for _, suffix := range []string{logSuffix, logIndexSuffix} {
		file, err := f.create(suffix)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// create makes a new file beside the database's, with its mode and its owner.
func (f *files) create(suffix string) (*os.File, error) {
	info, err := f.main.Stat()
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(f.path+suffix, os.O_CREATE|os.O_EXCL|os.O_WRONLY, info.Mode().Perm())
	if err == nil {
		copyAccess(file, info)
	}
	return file, err
}

// syncLog makes the whole log durable. A process that was killed before its own sync leaves
// a write there that must not be shown until then.
func (f *files) syncLog() error {
	log, err := os.OpenFile(f.path+logSuffix, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(log.Sync(), log.Close())
}
