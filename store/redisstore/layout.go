package redisstore

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"time"

	"github.com/idem/idem/internal/wire"
	"github.com/idem/idem/store"
)

// The stored layout, which every later release must read.
//
// A record is a string at PREFIX:KIND:{BUCKET}ID, where BUCKET is the low byte of
// the ID's CRC-32, in hex. The key without the ID is the bucket's due index: a
// sorted set of record keys, scored by due time. The braces keep both in one slot
// of a cluster.
//
// A value starts with big-endian numbers, and all times are in milliseconds:
//
//	1 byte   the format
//	6 bytes  the Unix time of the write
//	8 bytes  the version
//	6 bytes  1 more than the time from the write until it is due, or 0 for never
//	6 bytes  the time from the write until it expires, or 0 for never
//
// The four labels follow, each after its length, and then the body. put.lua adds
// the first two numbers, and reads the other three.
const (
	format  = 1
	buckets = 256

	updatedAt = 1
	versionAt = updatedAt + 6
	dueAt     = versionAt + 8
	ttlAt     = dueAt + 6
	labelsAt  = ttlAt + 6
)

// keyspace is the prefix of a store's keys.
type keyspace string

func (k keyspace) appendIndex(dst []byte, kind store.Kind, bucket byte) []byte {
	const digits = "0123456789abcdef"
	dst = append(append(append(dst, k...), ':'), kind...)
	return append(dst, ':', '{', digits[bucket>>4], digits[bucket&15], '}')
}

// appendKey adds the record's key, which without the ID is its index's.
func (k keyspace) appendKey(dst []byte, key store.Key) []byte {
	return append(k.appendIndex(dst, key.Kind, byte(crc32.ChecksumIEEE([]byte(key.ID)))), key.ID...)
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// pattern matches the keys of the records whose IDs start with idPrefix.
func (k keyspace) pattern(kind store.Kind, idPrefix string) string {
	return globEscaper.Replace(string(k)) + ":" + string(kind) + ":{??}" + globEscaper.Replace(idPrefix) + "*"
}

// idOf relies on a prefix having no braces.
func idOf(redisKey string) string {
	_, id, _ := strings.Cut(redisKey, "}")
	return id
}

func appendVersion(dst []byte, version store.Version) []byte {
	return binary.BigEndian.AppendUint64(dst, uint64(version))
}

// appendValue adds a value from its version on.
func appendValue(dst []byte, w *store.Write) []byte {
	due, ttl := spans(w)
	dst = appendUint48(appendUint48(appendVersion(dst, w.Version), due), ttl)
	for _, label := range [...]string{w.Group, w.State, w.Reference, w.ProviderID} {
		dst = wire.Append(dst, label)
	}
	return append(dst, w.Body...)
}

// spans returns DueIn and TTL as they are stored, rounded up.
func spans(w *store.Write) (due, ttl int64) {
	millis := func(d time.Duration) int64 {
		if d <= 0 {
			return 0
		}
		return int64((d-1)/time.Millisecond) + 1
	}
	if w.DueIn != 0 {
		due = millis(w.DueIn) + 1
	}
	return due, millis(w.TTL)
}

func setTimes(r *store.Record, updated, due, ttl int64) {
	r.Updated = time.UnixMilli(updated)
	if due != 0 {
		r.Due = time.UnixMilli(updated + due - 1)
	}
	if ttl != 0 {
		r.Expires = time.UnixMilli(updated + ttl)
	}
}

// written returns the record that w left at now.
func written(w *store.Write, now int64) store.Record {
	r := store.Record{Key: w.Key, Labels: w.Labels, Version: w.Version, Body: w.Body}
	due, ttl := spans(w)
	setTimes(&r, now, due, ttl)
	return r
}

func decode(key store.Key, value []byte) (r store.Record, ok bool) {
	if len(value) < labelsAt || value[0] != format {
		return r, false
	}
	fields := wire.Reader[[]byte]{Rest: value[labelsAt:]}
	label := func() string { return string(fields.Field()) }
	r.Key, r.Version = key, store.Version(binary.BigEndian.Uint64(value[versionAt:]))
	r.Labels = store.Labels{Group: label(), State: label(), Reference: label(), ProviderID: label()}
	r.Body = fields.Rest
	setTimes(&r, uint48(value[updatedAt:]), uint48(value[dueAt:]), uint48(value[ttlAt:]))
	return r, fields.Err == nil && r.Version > 0
}

func appendUint48(dst []byte, n int64) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(dst, uint16(n>>32)), uint32(n))
}

func uint48(b []byte) int64 {
	return int64(binary.BigEndian.Uint16(b))<<32 | int64(binary.BigEndian.Uint32(b[2:]))
}
