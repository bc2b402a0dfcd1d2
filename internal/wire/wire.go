// Package wire writes and reads length-prefixed fields, which no choice of
// contents can make run together.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed means that the fields end early.
var ErrMalformed = errors.New("a field is cut short")

// Append adds field to dst, after its length as a varint.
func Append[T ~string | ~[]byte](dst []byte, field T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(field))), field...)
}

// Reader reads fields without copying them. After a failure every read gives a
// zero value, so one look at Err is enough.
type Reader struct {
	Rest string
	Err  error
}

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	value, size := binary.Uvarint([]byte(r.Rest[:min(len(r.Rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.fail()
		return 0
	}
	r.Rest = r.Rest[size:]
	return value
}

// Len reads a count of things that each take at least one of the bytes left.
func (r *Reader) Len() int {
	n := r.Uint()
	if n > uint64(len(r.Rest)) {
		r.fail()
		return 0
	}
	return int(n)
}

// Field reads what [Append] wrote.
func (r *Reader) Field() string {
	n := r.Len()
	field := r.Rest[:n]
	r.Rest = r.Rest[n:]
	return field
}

func (r *Reader) fail() { r.Rest, r.Err = "", ErrMalformed }
