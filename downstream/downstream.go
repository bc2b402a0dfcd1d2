// Package downstream derives the idempotency keys that a request sends on to
// payment providers.
//
// A key is a hash of an origin, a provider and an operation, so every run of
// one piece of work sends the same key and no other work does. The formats are
// fixed for good:
//
//	origin = hex(SHA-256(fields))
//	key    = hex(SHA-256(origin ":" provider ":" operation))
//
// Nothing here needs a store or a request: any stable, unique string, such as
// an order ID, can be the origin.
package downstream

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

// Origin names a piece of work by the fields of its identity. It hashes each
// field after its length, as four bytes big-endian: with SHA-256, or with
// HMAC-SHA-256 if there is a secret.
func Origin(secret []byte, fields ...string) string {
	message := make([]byte, 0, 256)
	for _, field := range fields {
		message = binary.BigEndian.AppendUint32(message, uint32(len(field)))
		message = append(message, field...)
	}
	if len(secret) > 0 {
		return hexHMAC(secret, string(message))
	}
	return hexString(sha256.Sum256(message))
}

// Key returns the idempotency key for one operation at one provider, cut to the
// length that the provider accepts.
func Key(origin, provider, operation string) (string, error) {
	return standard.Key(origin, provider, operation)
}

// Reference returns a merchant reference for one operation at one provider: the
// first 32 characters of its key. A provider keeps a reference for good, so a
// payment can be found by it after the key is forgotten.
func Reference(origin, provider, operation string) (string, error) {
	return standard.Reference(origin, provider, operation)
}

const itemSeparator = "/"

var itemEscaper = strings.NewReplacer("%", "%25", ":", "%3A")

// Item names an operation that runs once for each of several items, such as a
// refund for each order line. The ID may contain anything, a colon too, and
// different IDs give different names.
func Item(operation, id string) string {
	return operation + itemSeparator + itemEscaper.Replace(id)
}

// A Generator turns an origin, a provider and an operation into a key. It must
// be a pure function that returns at least 32 characters, of which the first 32
// are enough to tell keys apart.
type Generator func(origin, provider, operation string) string

// SHA256 is the standard [Generator].
func SHA256(origin, provider, operation string) string {
	message := append(make([]byte, 0, 512), origin...)
	message = append(append(message, ':'), provider...)
	return hexString(sha256.Sum256(append(append(message, ':'), operation...)))
}

// HMAC returns a [Generator] whose keys cannot be computed without the secret.
// Changing the secret changes the keys of work under way.
func HMAC(secret []byte) Generator {
	secret = append([]byte(nil), secret...)
	return func(origin, provider, operation string) string {
		return hexHMAC(secret, origin+":"+provider+":"+operation)
	}
}

func hexHMAC(secret []byte, message string) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(message))
	return hexString([sha256.Size]byte(mac.Sum(nil)))
}

func hexString(sum [sha256.Size]byte) string {
	var text [2 * sha256.Size]byte
	hex.Encode(text[:], sum[:])
	return string(text[:])
}
