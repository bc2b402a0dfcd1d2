package pgstore

import (
	"encoding/binary"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store"
)

// Values travel in PostgreSQL's binary format. A batch has a dozen arrays, which
// pgx's general encoder would box element by element.
var binaryFormat = []int16{pgtype.BinaryFormatCode}

// epoch is PostgreSQL's zero time, in microseconds since 1970.
const epoch = 946_684_800_000_000

// query is a statement with its parameters. A nil parameter is NULL.
type query struct {
	// name is set if the statement is worth preparing.
	name   string
	sql    string
	params [][]byte
}

func bigint(n int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

func timestamp(t time.Time) []byte { return bigint(t.UnixMicro() - epoch) }

// span and label are NULL if they are unset.
func span(d time.Duration) []byte {
	if d == 0 {
		return nil
	}
	return appendInterval(make([]byte, 0, 16), d)
}

func label(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text)
}

// appendInterval uses no days or months, whose length depends on a time zone.
// [store.AtOnce] is zero.
func appendInterval(dst []byte, d time.Duration) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(dst, uint64(max(d, 0).Microseconds())), 0)
}

// array is a one-dimensional array that grows.
type array []byte

func newArray(element uint32, room int) array {
	a := make(array, 0, 20+room)
	for _, field := range [...]uint32{1, 1, element, 0, 1} { // dimensions, has NULLs, type, length, first index
		a = binary.BigEndian.AppendUint32(a, field)
	}
	return a
}

// begin counts one more element, whose size bytes the caller appends.
func (a *array) begin(size int) {
	length := (*a)[12:16]
	binary.BigEndian.PutUint32(length, binary.BigEndian.Uint32(length)+1)
	*a = binary.BigEndian.AppendUint32(*a, uint32(size))
}

func (a *array) addNull() { a.begin(-1) }

func (a *array) addInt(n int) {
	a.begin(4)
	*a = binary.BigEndian.AppendUint32(*a, uint32(n))
}

func (a *array) addVersion(v store.Version) {
	a.begin(8)
	*a = binary.BigEndian.AppendUint64(*a, uint64(v))
}

// addSpan adds NULL for zero, which is never.
func (a *array) addSpan(d time.Duration) {
	if d == 0 {
		a.addNull()
		return
	}
	a.begin(16)
	*a = appendInterval(*a, d)
}

// addBytes adds NULL for an empty value.
func addBytes[T string | []byte](a *array, value T) {
	if len(value) == 0 {
		a.addNull()
		return
	}
	a.begin(len(value))
	*a = append(*a, value...)
}

// row is one row of a result. NULL is empty.
type row [][]byte

// cloneRow copies values out of the connection's buffer.
func cloneRow(values [][]byte) row {
	size := 0
	for _, value := range values {
		size += len(value)
	}
	r, room := make(row, len(values)), make([]byte, size)
	for i, value := range values {
		n := copy(room, value)
		r[i], room = room[:n:n], room[n:]
	}
	return r
}

func (r row) int(column int) int { return int(binary.BigEndian.Uint32(r[column])) }

func (r row) time(column int) time.Time {
	if len(r[column]) == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(binary.BigEndian.Uint64(r[column])) + epoch)
}

// record reads [columns], which follow the row's first column. It is the zero
// record if they are NULL.
func (r row) record(key store.Key) store.Record {
	if len(r[1]) == 0 {
		return store.Record{}
	}
	return store.Record{
		Key:     key,
		Version: store.Version(binary.BigEndian.Uint64(r[1])),
		Updated: r.time(2), Due: r.time(3), Expires: r.time(4),
		Labels: store.Labels{Group: string(r[5]), State: string(r[6]), Reference: string(r[7]), ProviderID: string(r[8])},
		Body:   r[9],
	}
}

// records reads rows that begin with an ID.
func records(kind store.Kind, rows []row) []store.Record {
	all := make([]store.Record, len(rows))
	for i, r := range rows {
		all[i] = r.record(store.Key{Kind: kind, ID: string(r[0])})
	}
	return all
}
