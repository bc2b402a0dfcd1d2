package sqlitestore

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/idem/idem/store"
)

var (
	errNotDatabase = errors.New("the file is not a SQLite database")
	errForeign     = errors.New("the file is another application's database: give idem a file of its own")
)

// classify wraps the store error that fits a SQLite error. Only results that
// rule out a commit have one: after an I/O error the write may be on disk.
func classify(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%w: another connection holds the file's lock: %w", store.ErrBusy, err)
	case sqlite3.SQLITE_FULL:
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	case sqlite3.SQLITE_TOOBIG:
		return fmt.Errorf("%w: %w", store.ErrInvalid, err)
	case sqlite3.SQLITE_NOTADB:
		return errNotDatabase
	}
	return err
}

// resultCode returns err's primary SQLite result code, or zero if it has none.
func resultCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}
