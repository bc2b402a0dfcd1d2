package sqlitestore

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"net/url"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
)

const (
	// maxMemory is the address space that a connection reserves: 2 GiB, or 128 MiB on a
	// 32-bit machine. It uses only what its largest statement needed.
	maxMemory int64 = 128 << 20 << (bits.UintSize/8 - 4)
	// maxBody leaves room for the copies of a body that one write makes.
	maxBody = maxMemory / 4

	// maxPrepared bounds the statements that a connection keeps.
	maxPrepared = 256

	// durable syncs the log at each commit. On macOS a plain fsync stops at the
	// drive's cache; other systems ignore fullfsync.
	durable = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
)

// conn is one connection, with the statements that it has prepared. It is not safe for
// concurrent use.
//
// It does without database/sql, because importing the driver for that would register the
// name "sqlite3" for the whole process, which panics beside another driver of that name.
type conn struct {
	*sqlite3.Conn
	prepared map[string]*sqlite3.Stmt
	// blobBytes is the total size of the blobs that it has bound.
	blobBytes int64
}

// connect opens the file at path, which must exist. A statement waits up to busyWait for a lock.
func connect(path string, busyWait time.Duration) (*conn, error) {
	// The driver gives a journal that it creates the mode and the owner of the file in modeof.
	uri := url.URL{Scheme: "file", Opaque: url.PathEscape(path), RawQuery: "mode=rw&vfs=" + bufferingVFS() + "&modeof=" + escapeParameter(path)}
	opened, err := sqlite3.OpenContext(sqlite3.WithMaxMemory(context.Background(), maxMemory), uri.String())
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: opened, prepared: map[string]*sqlite3.Stmt{}}
	// Without stable plans, SQLite prepares some statements anew for each value that is bound.
	_, err = c.Config(sqlite3.DBCONFIG_ENABLE_QPSG, true)
	if err := cmp.Or(err, c.BusyTimeout(busyWait)); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

// escapeParameter escapes a value in a URI, where SQLite does not read + as a space.
func escapeParameter(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

func (c *conn) close() error {
	c.forgetPrepared()
	return c.Close()
}

func (c *conn) forgetPrepared() {
	for _, stmt := range c.prepared {
		_ = stmt.Close() // It only repeats the statement's last error.
	}
	clear(c.prepared)
}

func (c *conn) prepare(sql string) (*sqlite3.Stmt, error) {
	if stmt, ok := c.prepared[sql]; ok {
		return stmt, nil
	}
	if len(c.prepared) >= maxPrepared {
		c.forgetPrepared()
	}
	stmt, _, err := c.Prepare(sql)
	if err != nil {
		return nil, err
	}
	c.prepared[sql] = stmt
	return stmt, nil
}

// query runs one statement, and calls each for every row. each must not use the connection.
func (c *conn) query(sql string, args []value, each func(row *sqlite3.Stmt)) error {
	stmt, err := c.prepare(sql)
	if err != nil {
		return err
	}
	for i := 0; i < len(args) && err == nil; i++ {
		err = args[i].bind(stmt, i+1)
		c.blobBytes += int64(len(args[i].blob))
	}
	for err == nil && stmt.Step() {
		each(stmt)
	}
	return cmp.Or(err, stmt.Err(), stmt.Reset(), stmt.ClearBindings())
}

// run runs one statement, and ignores its rows.
func (c *conn) run(sql string, args ...value) error {
	return c.query(sql, args, func(*sqlite3.Stmt) {})
}

// number returns the integer that a query selects.
func (c *conn) number(sql string, args ...value) (n int64, err error) {
	err = c.query(sql, args, func(row *sqlite3.Stmt) { n = row.ColumnInt64(0) })
	return n, err
}

// distinct returns, in order, the values that a column of an index has. from names the
// table and the index, and has a condition on the columns before that one. It seeks from
// each value to the next, so its time does not grow with the number of rows.
func (c *conn) distinct(column, from string, args ...value) (values []string, err error) {
	next := "(SELECT min(" + column + ") FROM " + from + " AND " + column + " > found)"
	sql := "WITH RECURSIVE walk(found) AS (SELECT '' UNION ALL SELECT " + next + " FROM walk WHERE found IS NOT NULL)" +
		" SELECT found FROM walk WHERE found <> ''"
	err = c.query(sql, args, func(row *sqlite3.Stmt) { values = append(values, row.ColumnText(0)) })
	return values, err
}
