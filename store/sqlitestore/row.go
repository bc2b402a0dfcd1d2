package sqlitestore

import (
	"database/sql"
	"errors"
	"time"

	"github.com/idem/idem/store"
)

const (
	timesAndLabels = "updated, due, expires, group_id, state, reference, provider_id"
	columns        = "version, " + timesAndLabels + ", body"
	// columnsUpTo is columns, but for a record whose body is over ?1. Its version is then ?2.
	columnsUpTo = "iif(length(body) > ?1, ?2, version), " + timesAndLabels + ", iif(length(body) > ?1, NULL, body)"

	selectSQL = "SELECT id, " + columns + " FROM records"
	getSQL    = "SELECT id, " + columnsUpTo + " FROM records WHERE kind = ?3 AND id = ?4"
)

// clock returns the time as precisely as the file keeps it.
func clock() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }

// recordAt returns the record that w leaves, as it will read back.
func recordAt(w *store.Write, now time.Time) store.Record {
	r := w.At(now)
	r.Due, r.Expires = r.Due.Truncate(time.Microsecond), r.Expires.Truncate(time.Microsecond)
	return r
}

// appendRow appends r's key and then the values of [columns].
func appendRow(args []any, r *store.Record) []any {
	return append(args, string(r.Kind), r.ID, int64(r.Version), r.Updated.UnixMicro(),
		timeOrNull(r.Due), timeOrNull(r.Expires),
		textOrNull(r.Group), textOrNull(r.State), textOrNull(r.Reference), textOrNull(r.ProviderID), r.Body)
}

func timeOrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMicro()
}

func textOrNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// scanRecord reads one row of [selectSQL].
func scanRecord(kind store.Kind, scan func(...any) error) (store.Record, error) {
	var id string
	r, err := scanColumns(&id, scan)
	r.Key = store.Key{Kind: kind, ID: id}
	return r, err
}

// scanColumns reads a row of [columns] after one more. The record has no key.
func scanColumns[T string | int](first *T, scan func(...any) error) (store.Record, error) {
	var row struct {
		version                             int64
		updated, due, expires               sql.NullInt64
		group, state, reference, providerID sql.NullString
		body                                []byte
	}
	err := scan(first, &row.version, &row.updated, &row.due, &row.expires,
		&row.group, &row.state, &row.reference, &row.providerID, &row.body)
	return store.Record{
		Labels: store.Labels{
			Group: row.group.String, State: row.state.String,
			Reference: row.reference.String, ProviderID: row.providerID.String,
		},
		Version: store.Version(row.version),
		Body:    row.body,
		Updated: timeOf(row.updated), Due: timeOf(row.due), Expires: timeOf(row.expires),
	}, err
}

func timeOf(micros sql.NullInt64) time.Time {
	if !micros.Valid {
		return time.Time{}
	}
	return time.UnixMicro(micros.Int64)
}

// scanResult reads the answer to [getSQL] as it stands at now.
func scanResult(kind store.Kind, row *sql.Row, now time.Time) (store.Result, error) {
	switch r, err := scanRecord(kind, row.Scan); {
	case errors.Is(err, sql.ErrNoRows), err == nil && r.ExpiredBy(now):
		return store.Result{Now: now}, nil
	case err != nil:
		return store.Result{}, err
	default:
		return store.Result{Record: r, Now: now}, nil
	}
}
