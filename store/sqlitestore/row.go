package sqlitestore

import (
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

const (
	table = "records_v2"

	// metadata is the columns of a record other than its key and its body.
	metadata = "version, " + timesAndLabels
	// withBody is the columns that [scanRecord] reads.
	withBody = metadata + ", body"
	// withSmallBody is withBody, except for a record whose body is over ?1. Its version is then ?2.
	withSmallBody = "iif(length(body) > ?1, ?2, version), " + timesAndLabels + ", iif(length(body) > ?1, NULL, body)"

	timesAndLabels = "updated, due, expires, created, " +
		"group_id, state, reference, provider_id, status, merchant, provider, route, caller, type"

	metadataColumns = 15
)

// clock returns the time as precisely as the file keeps it.
func clock() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }

// recordAt returns the record that w leaves, as it will read back.
func recordAt(w *store.Write, now time.Time) store.Record {
	r := w.At(now)
	r.Due = r.Due.Truncate(time.Microsecond)
	r.Expires = r.Expires.Truncate(time.Microsecond)
	return r
}

// metadataOf returns r's values for the columns in [metadata].
func metadataOf(r *store.Record) [metadataColumns]value {
	return [...]value{
		integer(r.Version), instant(r.Updated), instantOrNull(r.Due), instantOrNull(r.Expires), instantOrNull(r.Created),
		textOrNull(r.Group), textOrNull(r.State), textOrNull(r.Reference), textOrNull(r.ProviderID), textOrNull(r.Status),
		textOrNull(r.Merchant), textOrNull(r.Provider), textOrNull(r.Route), textOrNull(r.Caller), textOrNull(r.Type),
	}
}

// scanMetadata reads a row that starts with the columns in [metadata].
func scanMetadata(key store.Key, row *sqlite3.Stmt) store.Record {
	return store.Record{
		Key: key, Version: store.Version(row.ColumnInt64(0)),
		Updated: timeAt(row, 1), Due: timeAt(row, 2), Expires: timeAt(row, 3), Created: timeAt(row, 4),
		Labels: store.Labels{
			Group: row.ColumnText(5), State: row.ColumnText(6), Reference: row.ColumnText(7), ProviderID: row.ColumnText(8),
			Status: row.ColumnText(9), Merchant: row.ColumnText(10), Provider: row.ColumnText(11),
			Route: row.ColumnText(12), Caller: row.ColumnText(13), Type: row.ColumnText(14),
		},
	}
}

// afterBody is the position of the column that follows [withBody].
const afterBody = metadataColumns + 1

// scanRecord reads a row that starts with the columns in [withBody].
func scanRecord(key store.Key, row *sqlite3.Stmt) store.Record {
	r := scanMetadata(key, row)
	r.Body = row.ColumnBlob(metadataColumns, nil)
	return r
}
