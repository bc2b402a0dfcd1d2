package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// writeCall follows a schema's name, and takes [writeArgs].
const writeCall = ".write_records($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)"

// writeTypes are the types of [writeArgs].
var writeTypes = []uint32{
	pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID,
	pgtype.Int4ArrayOID, pgtype.TextArrayOID, pgtype.TextArrayOID, pgtype.Int8ArrayOID, pgtype.Int8ArrayOID,
	pgtype.TimestamptzArrayOID, pgtype.IntervalArrayOID, pgtype.IntervalArrayOID, pgtype.ByteaArrayOID, pgtype.TextArrayOID,
}

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, w)
}

// Commit implements [store.Database].
func (s *Store) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, head, also...)
}

// write is the [batch.Apply] of Put and Commit.
func (s *Store) write(calls []*batch.Call) error {
	return s.batches.retry(len(calls), func(ctx context.Context, conn *pgx.Conn) error {
		return s.uncancelled(ctx, conn, func() error {
			done, err := s.putSingle(ctx, conn, calls)
			if done || err != nil {
				return err
			}
			return transact(ctx, conn, s.writeQuery(calls))
		})
	})
}

func writeSQL(schema string) string {
	return "SELECT call, " + columnsUpTo("$17") + " FROM " + schema + writeCall
}

// writeQuery sets the result of each call.
func (s *Store) writeQuery(calls []*batch.Call) query {
	read := func(rows pgx.Rows) error {
		var now time.Time
		var refused map[*batch.Call]store.Record
		err := forEachRecord(rows, func(call zeronull.Int4, r store.Record) {
			if call == 0 {
				now = r.Updated
				return
			}
			if refused == nil {
				refused = map[*batch.Call]store.Record{}
			}
			refused[calls[call-1]] = r
		})
		for _, c := range calls {
			if stored, ok := refused[c]; ok {
				c.Result = refusal(c.Head.Key, stored, now)
			} else {
				c.Result = applied(&c.Head, now)
			}
		}
		return err
	}
	return query{sql: s.writeSQL, args: append(writeArgs(calls), batch.BodyLimit(calls)), read: read, prepare: true}
}

// applied returns the result of w, as it will read back.
func applied(w *store.Write, now time.Time) store.Result {
	r := w.At(now)
	r.Due = r.Due.Truncate(time.Microsecond)
	r.Expires = r.Expires.Truncate(time.Microsecond)
	return store.Result{Record: r, Now: now}
}

// refusal returns the result of a write that found another record, or none.
func refusal(key store.Key, stored store.Record, now time.Time) store.Result {
	if stored.Version != 0 {
		stored.Key = key
	}
	if stored.Updated.After(now) { // it won a race that began after now
		now = stored.Updated
	}
	return store.Result{Record: stored, Now: now}
}

// tableWrites lists the writes to one table by their numbers.
type tableWrites struct{ updates, creates, followers []int32 }

// writeArgs returns the arguments of write_records. The calls' first writes come
// first, so that call n's is write n.
func writeArgs(calls []*batch.Call) []any {
	n := len(calls)
	for _, c := range calls {
		n += len(c.Also)
	}
	var (
		// A nil list would be NULL.
		none              = []int32{}
		requests, records = tableWrites{none, none, none}, tableWrites{none, none, none}

		callOf            = make([]int32, n)
		kinds, ids        = make([]string, n), make([]string, n)
		expects, versions = make([]int64, n), make([]int64, n)
		createds          = make(pgtype.FlatArray[pgtype.Timestamptz], n)
		dueIns, ttls      = make(pgtype.FlatArray[pgtype.Interval], n), make(pgtype.FlatArray[pgtype.Interval], n)
		bodies            = make(pgtype.FlatArray[[]byte], n)
		labels            = make([]string, 0, n*labelCount)
	)
	i := 0
	add := func(call int, w *store.Write) {
		table := &records
		if isRequest(w.Key) {
			table = &requests
		}
		number := int32(i + 1)
		switch {
		case i >= len(calls):
			table.followers = append(table.followers, number)
		case w.Expect == 0:
			table.creates = append(table.creates, number)
		default:
			table.updates = append(table.updates, number)
		}
		callOf[i] = int32(call + 1)
		kinds[i], ids[i] = string(w.Kind), w.ID
		expects[i], versions[i] = int64(w.Expect), int64(w.Version)
		createds[i] = timestamp(w.Created)
		dueIns[i], ttls[i] = interval(w.DueIn), interval(w.TTL)
		bodies[i] = w.Body
		for _, label := range labelFields(&w.Labels) {
			labels = append(labels, *label)
		}
		i++
	}
	for call, c := range calls {
		add(call, &c.Head)
	}
	for call, c := range calls {
		for j := range c.Also {
			add(call, &c.Also[j])
		}
	}
	dimensions := []pgtype.ArrayDimension{{Length: int32(n), LowerBound: 1}, {Length: labelCount, LowerBound: 1}}
	return []any{
		requests.updates, requests.creates, requests.followers, records.updates, records.creates, records.followers,
		callOf, kinds, ids, expects, versions, createds, dueIns, ttls, bodies,
		pgtype.Array[string]{Elements: labels, Dims: dimensions, Valid: true},
	}
}
