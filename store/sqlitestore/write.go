package sqlitestore

import (
	"context"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	findSQL   = "SELECT " + metadata + ", rowid FROM " + table + " WHERE kind = ? AND id = ?"
	bodySQL   = "SELECT length(body) > ?1, iif(length(body) > ?1, NULL, body) FROM " + table + " WHERE rowid = ?2"
	insertSQL = "INSERT INTO " + table + " (kind, id, " + withBody + ")" +
		" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
)

// storedRow is a record without its body. It may have expired. Its version is zero if there is no row.
type storedRow struct {
	store.Record
	rowID int64
}

func (r *storedRow) versionAt(now time.Time) store.Version {
	if r.ExpiredBy(now) {
		return 0
	}
	return r.Version
}

// columnSet has a bit for each of the columns in [metadata].
type columnSet uint16

// apply is the store's [batch.Apply].
func (w *writer) apply(calls []*batch.Call) error {
	return w.transact(context.Background(), func(now time.Time) (err error) {
		for _, c := range calls {
			c.Result, err = w.applyCall(c, now, batch.BodyLimit(calls))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *writer) applyCall(c *batch.Call, now time.Time, bodyLimit int) (store.Result, error) {
	result := store.Result{Record: recordAt(&c.First, now), Now: now}
	created := false
	var err error
	if c.First.Expect == 0 {
		created, err = w.insert(&result.Record)
	}
	if err == nil && !created {
		var stored storedRow
		stored, err = w.find(c.First.Key)
		if err != nil {
			return store.Result{}, err
		}
		if stored.versionAt(now) != c.First.Expect {
			return w.refusal(&stored, now, bodyLimit)
		}
		err = w.update(&stored, &result.Record)
	}
	for i := 0; i < len(c.Also) && err == nil; i++ {
		r := recordAt(&c.Also[i], now)
		err = w.overwrite(&r)
	}
	return result, err
}

// overwrite writes r whatever is stored.
func (w *writer) overwrite(r *store.Record) error {
	stored, err := w.find(r.Key)
	if err != nil {
		return err
	}
	if stored.Version != 0 {
		return w.update(&stored, r)
	}
	_, err = w.insert(r)
	return err
}

func (w *writer) find(key store.Key) (stored storedRow, err error) {
	err = w.query(findSQL, []value{text(key.Kind), text(key.ID)}, func(row *sqlite3.Stmt) {
		stored = storedRow{scanMetadata(key, row), row.ColumnInt64(metadataColumns)}
	})
	return stored, err
}

// refusal returns the result of a write that expected something other than stored.
func (w *writer) refusal(stored *storedRow, now time.Time, bodyLimit int) (store.Result, error) {
	result := store.Result{Now: now}
	if stored.versionAt(now) == 0 {
		return result, nil
	}
	result.Record = stored.Record
	err := w.query(bodySQL, []value{integer(bodyLimit), integer(stored.rowID)}, func(row *sqlite3.Stmt) {
		if row.ColumnBool(0) {
			result.Version = batch.LeftOut
		}
		result.Body = row.ColumnBlob(1, nil)
	})
	return result, err
}

// insert writes r unless its key has a row, and reports whether it did.
func (w *writer) insert(r *store.Record) (bool, error) {
	values := metadataOf(r)
	args := append(make([]value, 0, metadataColumns+3), text(r.Kind), text(r.ID))
	err := w.run(insertSQL, append(append(args, values[:]...), blob(r.Body))...)
	return err == nil && w.Changes() > 0, err
}

// update writes r over stored. It sets only the columns that change, since SQLite rewrites
// a page of an index for each column that is set, even to the value that it has.
func (w *writer) update(stored *storedRow, r *store.Record) error {
	values := metadataOf(r)
	args := make([]value, 0, metadataColumns+2)
	var changed columnSet
	before := metadataOf(&stored.Record)
	for i := range values {
		if !values[i].same(&before[i]) {
			changed |= 1 << i
			args = append(args, values[i])
		}
	}
	return w.run(w.updateSQL(changed), append(args, blob(r.Body), integer(stored.rowID))...)
}

// updateSQL returns the statement that sets some columns, and then the body, of one row.
func (w *writer) updateSQL(changed columnSet) string {
	if sql, ok := w.updates[changed]; ok {
		return sql
	}
	var assignments []string
	for i, column := range strings.Split(metadata, ", ") {
		if changed&(1<<i) != 0 {
			assignments = append(assignments, column+" = ?")
		}
	}
	w.updates[changed] = "UPDATE " + table + " SET " + strings.Join(append(assignments, "body = ?"), ", ") + " WHERE rowid = ?"
	return w.updates[changed]
}
