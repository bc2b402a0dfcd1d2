package sqlitestore

import (
	"context"
	"database/sql"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// These take the values of [appendRow], of which ?4 is the present time.
const (
	values     = "?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11"
	assign     = " SET (" + columns + ") = (" + values + ")"
	upsert     = "INSERT INTO records (kind, id, " + columns + ") VALUES (?1, ?2, " + values + ") ON CONFLICT (kind, id) DO UPDATE"
	replaceSQL = upsert + assign
	createSQL  = replaceSQL + " WHERE expires <= ?4"
	updateSQL  = "UPDATE records" + assign +
		" WHERE kind = ?1 AND id = ?2 AND version = ?12 AND (expires IS NULL OR expires > ?4)"

	// SQLite rewrites a page of an index for each column that is set, even to the value that it has.
	// So these two are replaceSQL for a record that keeps all its labels, or its reference.
	keepLabelsSQL = upsert + " SET (version, updated, due, expires, body) = (?3, ?4, ?5, ?6, ?11)" +
		" WHERE (group_id, state, reference, provider_id) IS (?7, ?8, ?9, ?10)"
	keepReferenceSQL = upsert + " SET (version, updated, due, expires, group_id, state, provider_id, body) = (?3, ?4, ?5, ?6, ?7, ?8, ?10, ?11)" +
		" WHERE reference IS ?9"
)

// apply is the store's [batch.Apply].
func (w *writer) apply(calls []*batch.Call) error {
	return w.transact(context.Background(), func(now time.Time) (err error) {
		for _, c := range calls {
			if c.Result, err = w.applyCall(c, now, batch.BodyLimit(calls)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *writer) applyCall(c *batch.Call, now time.Time, bodyLimit int) (store.Result, error) {
	head := recordAt(&c.Head, now)
	var applied bool
	var err error
	if c.Head.Expect == 0 {
		applied, err = w.write(w.create, &head)
	} else {
		applied, err = w.write(w.update, &head, int64(c.Head.Expect))
	}
	if err != nil {
		return store.Result{}, err
	}
	if !applied {
		return scanResult(head.Kind, w.get.QueryRow(bodyLimit, int64(batch.LeftOut), string(head.Kind), head.ID), now)
	}
	for i := range c.Also {
		r := recordAt(&c.Also[i], now)
		if err := w.overwrite(&r); err != nil {
			return store.Result{}, err
		}
	}
	return store.Result{Record: head, Now: now}, nil
}

func (w *writer) overwrite(r *store.Record) error {
	for _, stmt := range [...]*sql.Stmt{w.keepLabels, w.keepReference, w.replace} {
		if done, err := w.write(stmt, r); done || err != nil {
			return err
		}
	}
	return nil
}

// write runs stmt on r and reports whether its condition held.
func (w *writer) write(stmt *sql.Stmt, r *store.Record, more ...any) (bool, error) {
	w.args = append(appendRow(w.args[:0], r), more...)
	defer clear(w.args)
	res, err := stmt.Exec(w.args...)
	if err != nil {
		return false, err
	}
	changed, err := res.RowsAffected()
	return changed > 0, err
}
