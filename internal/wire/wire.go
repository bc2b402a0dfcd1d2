// Package wire writes and reads length-prefixed fields, which no choice of
// contents can make run together.
package wire

import (
	"encoding/binary"
	"errors"
)

// errMalformed means that the fields end early.
var errMalformed = errors.New("a field is cut short")

// Text is either form of a field.
type Text interface{ ~string | ~[]byte }

// Append adds field to dst, after its length as a varint.
func Append[T Text](dst []byte, field T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(field))), field...)
}

// AppendList adds the number of fields as a varint, and then each field.
func AppendList(dst []byte, fields []string) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(fields)))
	for _, field := range fields {
		dst = Append(dst, field)
	}
	return dst
}

// Reader reads fields without copying them. After a failure every read gives a
// zero value, so one look at Err is enough.
type Reader[T Text] struct {
	Rest T
	Err  error
}

// Uint reads a varint.
func (r *Reader[T]) Uint() uint64 {
	value, size := binary.Uvarint([]byte(r.Rest[:min(len(r.Rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.fail()
		return 0
	}
	r.Rest = r.Rest[size:]
	return value
}

// Field reads what [Append] wrote.
func (r *Reader[T]) Field() (field T) {
	// Most fields are so short that their length takes one byte.
	if rest := r.Rest; len(rest) > 0 && rest[0] < 0x80 && int(rest[0]) < len(rest) {
		end := 1 + int(rest[0])
		r.Rest = rest[end:]
		return rest[1:end]
	}
	n := r.Uint()
	if n > uint64(len(r.Rest)) {
		r.fail()
		return field
	}
	field, r.Rest = r.Rest[:n], r.Rest[n:]
	return field
}

func (r *Reader[T]) fail() { r.Rest, r.Err = r.Rest[:0], errMalformed }
