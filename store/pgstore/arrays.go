package pgstore

import (
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// writeCall follows a schema's name, and takes [writeArrays]. The bodies are sent last, or pgx would
// copy them all to make room for what follows.
const writeCall = ".write_records($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $16, $15)"

// writeTypes are the types of [writeArrays], and then of a limit on the bodies in the answer.
var writeTypes = []uint32{
	pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID, pgtype.Int4ArrayOID,
	pgtype.Int4ArrayOID, pgtype.TextArrayOID, pgtype.TextArrayOID, pgtype.Int8ArrayOID, pgtype.Int8ArrayOID,
	pgtype.TimestamptzArrayOID, pgtype.IntervalArrayOID, pgtype.IntervalArrayOID, pgtype.TextArrayOID, pgtype.ByteaArrayOID,
	pgtype.Int8OID,
}

// writeArrays returns the arguments of write_records. The calls' first writes come
// first, so that call n's is write n.
func writeArrays(calls []*batch.Call) []any {
	writes, callOf := make([]*store.Write, 0, len(calls)), make([]int32, 0, len(calls))
	for i, c := range calls {
		writes = append(writes, &c.First)
		callOf = append(callOf, int32(i+1))
	}
	for i, c := range calls {
		for j := range c.Also {
			writes = append(writes, &c.Also[j])
			callOf = append(callOf, int32(i+1))
		}
	}
	requests, records := numberWrites(writes, len(calls))
	return []any{
		requests.updates, requests.creates, requests.followers, records.updates, records.creates, records.followers, callOf,
		fieldOf(writes, func(w *store.Write) *text { return (*text)(&w.Kind) }),
		fieldOf(writes, func(w *store.Write) *text { return (*text)(&w.ID) }),
		fieldOf(writes, func(w *store.Write) *zeronull.Int8 { return (*zeronull.Int8)(&w.Expect) }),
		fieldOf(writes, func(w *store.Write) *zeronull.Int8 { return (*zeronull.Int8)(&w.Version) }),
		fieldOf(writes, func(w *store.Write) *zeronull.Timestamptz { return (*zeronull.Timestamptz)(&w.Created) }),
		fieldOf(writes, func(w *store.Write) *interval { return (*interval)(&w.DueIn) }),
		fieldOf(writes, func(w *store.Write) *interval { return (*interval)(&w.TTL) }),
		labelsOf(writes),
		fieldOf(writes, func(w *store.Write) *bytea { return (*bytea)(&w.Body) }),
	}
}

// tableWrites lists the writes to one table by their numbers. An empty list is NULL.
type tableWrites struct{ updates, creates, followers []int32 }

func numberWrites(writes []*store.Write, calls int) (requests, records tableWrites) {
	for i, w := range writes {
		table := &records
		if isRequest(w.Key) {
			table = &requests
		}
		number := int32(i + 1)
		switch {
		case i >= calls:
			table.followers = append(table.followers, number)
		case w.Expect == 0:
			table.creates = append(table.creates, number)
		default:
			table.updates = append(table.updates, number)
		}
	}
	return requests, records
}

// array is a [pgtype.ArrayGetter] that points into the writes. Given a slice of values,
// pgx would allocate a copy of each.
type array[T any] struct {
	dimensions []pgtype.ArrayDimension
	element    func(i int) *T
}

func (a array[T]) Dimensions() []pgtype.ArrayDimension { return a.dimensions }
func (a array[T]) Index(i int) any                     { return a.element(i) }
func (a array[T]) IndexType() any                      { return new(T) }

func fieldOf[T any](writes []*store.Write, field func(*store.Write) *T) array[T] {
	return array[T]{
		dimensions: []pgtype.ArrayDimension{{Length: int32(len(writes)), LowerBound: 1}},
		element:    func(i int) *T { return field(writes[i]) },
	}
}

// labelsOf returns an array that has a row of labels for each write.
func labelsOf(writes []*store.Write) array[text] {
	return array[text]{
		dimensions: []pgtype.ArrayDimension{{Length: int32(len(writes)), LowerBound: 1}, {Length: labelCount, LowerBound: 1}},
		element:    func(i int) *text { return (*text)(labelFields(&writes[i/labelCount].Labels)[i%labelCount]) },
	}
}

// text is NULL if it is empty.
type text string

func (t text) TextValue() (pgtype.Text, error) {
	return pgtype.Text{String: string(t), Valid: t != ""}, nil
}

type bytea []byte

func (b bytea) BytesValue() ([]byte, error) { return b, nil }

// interval is NULL for zero, which is never, and zero for [store.AtOnce]. It has no
// days or months, whose length depends on a time zone.
type interval time.Duration

func (d interval) IntervalValue() (pgtype.Interval, error) {
	return pgtype.Interval{Microseconds: max(time.Duration(d), 0).Microseconds(), Valid: d != 0}, nil
}
