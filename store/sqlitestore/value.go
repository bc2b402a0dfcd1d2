package sqlitestore

import (
	"fmt"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

// value is an argument of a statement. The zero value is NULL.
type value struct {
	datatype sqlite3.Datatype
	integer  int64
	text     string
	blob     []byte
}

func integer[N ~int | ~int64](n N) value { return value{datatype: sqlite3.INTEGER, integer: int64(n)} }
func text[S ~string](s S) value          { return value{datatype: sqlite3.TEXT, text: string(s)} }
func blob(b []byte) value                { return value{datatype: sqlite3.BLOB, blob: b} }
func instant(t time.Time) value          { return integer(t.UnixMicro()) }

func textOrNull(s string) value {
	if s == "" {
		return value{}
	}
	return text(s)
}

func instantOrNull(t time.Time) value {
	if t.IsZero() {
		return value{}
	}
	return instant(t)
}

// bind relies on the statement's parameters being NULL until they are bound.
func (v *value) bind(stmt *sqlite3.Stmt, parameter int) error {
	switch v.datatype {
	case sqlite3.INTEGER:
		return stmt.BindInt64(parameter, v.integer)
	case sqlite3.TEXT:
		return stmt.BindText(parameter, v.text)
	case sqlite3.BLOB:
		if int64(len(v.blob)) > maxBody {
			return fmt.Errorf("%w: a body is at most %d MiB on SQLite", store.ErrInvalid, maxBody>>20)
		}
		return stmt.BindBlob(parameter, v.blob)
	default:
		return nil
	}
}

// same reports whether two values, neither of them a blob, are equal.
func (v *value) same(other *value) bool {
	return v.datatype == other.datatype && v.integer == other.integer && v.text == other.text
}

// timeAt reads a column that holds a time. No stored time is 1970 exactly, so zero is NULL.
func timeAt(row *sqlite3.Stmt, column int) time.Time {
	micros := row.ColumnInt64(column)
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros)
}
