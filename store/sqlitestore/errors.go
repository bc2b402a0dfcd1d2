package sqlitestore

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

var (
	errNotDatabase = errors.New("the file is not a SQLite database")
	errForeign     = errors.New("the file is another application's database: give idem a file of its own")
)

// classify wraps the store error that fits a SQLite error. Only results that
// rule out a commit have one: after most I/O errors the write may be on disk.
func classify(err error) error {
	switch {
	case err == nil, store.NotWritten(err):
		return err
	case errors.Is(err, sqlite3.BUSY):
		return fmt.Errorf("%w: another connection holds the file's lock: %w", store.ErrBusy, err)
	case errors.Is(err, sqlite3.FULL), errors.Is(err, sqlite3.IOERR_WRITE) && outOfSpace(err):
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	case errors.Is(err, sqlite3.TOOBIG):
		return fmt.Errorf("%w: %w", store.ErrInvalid, err)
	case errors.Is(err, sqlite3.NOTADB):
		return errNotDatabase
	}
	return err
}

// outOfSpace reports whether err comes from a full disk or a quota that is used up.
func outOfSpace(err error) bool {
	return errors.Is(err, sqlite3.FULL) || errors.Is(err, sqlite3.IOERR_SHMSIZE) ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
