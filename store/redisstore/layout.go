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
// A record is a string at PREFIX:KIND:{BUCKET}ID, where BUCKET is the low byte of the ID's
// CRC-32, in hex. Each bucket has three sorted sets, and the braces keep them in one slot of
// a cluster with its records:
//
//	PREFIX:KIND:{BUCKET}            the keys of records that have a due time, scored by that
//	PREFIX:KIND.created:{BUCKET}    the IDs of records that have a creation time, scored by that
//	PREFIX:KIND.attention:{BUCKET}  the IDs of records that have a State, scored likewise
//
// A set may still name a record that has gone or changed, so a reader checks each record.
//
// A value starts with big-endian numbers:
//
//	1 byte   the format
//	6 bytes  the Unix time of the write, in milliseconds
//	8 bytes  the version
//	6 bytes  1 more than the milliseconds from the write until it is due, or 0 for never
//	6 bytes  the milliseconds from the write until it expires, or 0 for never
//	8 bytes  the Unix time of its creation, in microseconds, or 0 for none
//
// Its content follows: the labels in the order of [labelsOf], each after its length, and then
// the body. put.lua adds the first two numbers. Format 1 has no creation time, and only the
// first four labels.
const (
	format  = 2
	buckets = 256

	updatedAt = 1
	versionAt = updatedAt + 6
	dueAt     = versionAt + 8
	ttlAt     = dueAt + 6
	createdAt = ttlAt + 6
	labelsAt  = createdAt + 8

	format1Labels = 4
)

// index names one of a bucket's sorted sets.
type index string

const (
	byDue       index = ""
	byCreated   index = ".created"
	byAttention index = ".attention"
)

// keyspace is the prefix of a store's keys.
type keyspace string

func bucketOf(id string) byte { return byte(crc32.ChecksumIEEE([]byte(id))) }

func (k keyspace) appendIndex(dst []byte, kind store.Kind, x index, bucket byte) []byte {
	const digits = "0123456789abcdef"
	dst = append(append(append(append(dst, k...), ':'), kind...), x...)
	return append(dst, ':', '{', digits[bucket>>4], digits[bucket&15], '}')
}

func (k keyspace) index(kind store.Kind, x index, bucket byte) string {
	return string(k.appendIndex(nil, kind, x, bucket))
}

func (k keyspace) key(key store.Key) string { return string(k.appendKey(nil, key)) }

// appendKey adds the record's key, which without the ID is that of its bucket's due index.
func (k keyspace) appendKey(dst []byte, key store.Key) []byte {
	return append(k.appendIndex(dst, key.Kind, byDue, bucketOf(key.ID)), key.ID...)
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// anyKind is the kind in a pattern that matches every record.
const anyKind store.Kind = "*"

// pattern matches the keys of the records whose IDs start with idPrefix, and of some indexes.
func (k keyspace) pattern(kind store.Kind, idPrefix string) string {
	return globEscaper.Replace(string(k)) + ":" + string(kind) + ":{??}" + globEscaper.Replace(idPrefix) + "*"
}

// parse returns the record's key in a Redis key of this keyspace. It is not valid for an
// index, or for a record under a longer prefix. It relies on a prefix having no braces.
func (k keyspace) parse(redisKey string) store.Key {
	kind, rest, _ := strings.Cut(strings.TrimPrefix(redisKey, string(k)+":"), ":{")
	_, id, _ := strings.Cut(rest, "}")
	return store.Key{Kind: store.Kind(kind), ID: id}
}

func appendVersion(dst []byte, version store.Version) []byte {
	return binary.BigEndian.AppendUint64(dst, uint64(version))
}

// appendValue adds a value from its version on.
func appendValue(dst []byte, w *store.Write) []byte {
	due, ttl := spans(w)
	dst = appendUint48(appendUint48(appendVersion(dst, w.Version), due), ttl)
	return appendContent(dst, w)
}

// appendContent adds a value from its creation time on.
func appendContent(dst []byte, w *store.Write) []byte {
	dst = binary.BigEndian.AppendUint64(dst, uint64(createdScore(w.Created)))
	for _, label := range labelsOf(&w.Labels) {
		dst = wire.Append(dst, *label)
	}
	return append(dst, w.Body...)
}

func labelsOf(l *store.Labels) [10]*string {
	return [...]*string{&l.Group, &l.State, &l.Reference, &l.ProviderID, &l.Status, &l.Merchant, &l.Provider, &l.Route, &l.Caller, &l.Type}
}

// createdScore returns a creation time as it is stored. A score holds it exactly.
func createdScore(created time.Time) int64 {
	if created.IsZero() {
		return 0
	}
	return created.UnixMicro()
}

func createdTime(score int64) time.Time {
	if score == 0 {
		return time.Time{}
	}
	return time.UnixMicro(score)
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
	r := store.Record{Key: w.Key, Labels: w.Labels, Version: w.Version, Body: w.Body, Created: createdTime(createdScore(w.Created))}
	due, ttl := spans(w)
	setTimes(&r, now, due, ttl)
	return r
}

func decode(key store.Key, value []byte) (r store.Record, ok bool) {
	all := labelsOf(&r.Labels)
	labels := all[:]
	var fields wire.Reader[[]byte]
	switch {
	case len(value) >= labelsAt && value[0] == format:
		r.Created = createdTime(int64(binary.BigEndian.Uint64(value[createdAt:])))
		fields.Rest = value[labelsAt:]
	case len(value) >= createdAt && value[0] == 1:
		labels = labels[:format1Labels]
		fields.Rest = value[createdAt:]
	default:
		return store.Record{}, false
	}
	for _, label := range labels {
		*label = string(fields.Field())
	}
	r.Key = key
	r.Version = store.Version(binary.BigEndian.Uint64(value[versionAt:]))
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
