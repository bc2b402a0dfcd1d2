package sealed

import (
	"bytes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/idem/idem/store"
)

// A sealed body is the format byte, four bytes that name the key, a random nonce,
// and the body under XChaCha20-Poly1305, whose long nonce never wears a key out.
// No body that idem writes in the clear starts with the format byte.
const (
	format     = 0xE1
	labelSize  = 5
	headerSize = labelSize + chacha20poly1305.NonceSizeX
)

// None stands in a list of keys for no encryption.
const None = "none"

// Keys encrypt with the first key, and decrypt with any.
type Keys struct {
	keys []key
	// inClear is set if the first key is None.
	inClear bool
}

type key struct {
	label []byte
	aead  cipher.AEAD
}

// NewKeys takes keys of 32 random bytes in base64, as "openssl rand -base64 32"
// prints them, newest first. If the first is [None], bodies are written in the
// clear and the other keys only decrypt, which is the step between encryption and
// none, in either direction.
func NewKeys(encoded ...string) (*Keys, error) {
	if len(encoded) == 0 {
		return nil, errors.New("there is no key")
	}
	var k Keys
	for i, text := range encoded {
		if text = strings.TrimSpace(text); strings.EqualFold(text, None) {
			k.inClear = k.inClear || i == 0
			continue
		}
		secret, decodeErr := base64.StdEncoding.DecodeString(text)
		aead, sizeErr := chacha20poly1305.NewX(secret)
		if decodeErr != nil || sizeErr != nil {
			return nil, fmt.Errorf(`key %d is not 32 bytes in base64: make one with "openssl rand -base64 32"`, i+1)
		}
		name := sha256.Sum256(append([]byte("idem key name"), secret...))
		k.keys = append(k.keys, key{label: append([]byte{format}, name[:labelSize-1]...), aead: aead})
	}
	return &k, nil
}

// seal binds the body to its record's key, so that it opens nowhere else.
func (k *Keys) seal(w store.Write) store.Write {
	if k.inClear {
		return w
	}
	newest := k.keys[0]
	out := make([]byte, headerSize, headerSize+len(w.Body)+newest.aead.Overhead())
	copy(out, newest.label)
	rand.Read(out[labelSize:])
	w.Body = newest.aead.Seal(out, out[labelSize:], w.Body, []byte(w.String()))
	return w
}

// open passes a body that was stored in the clear.
func (k *Keys) open(r *store.Record) error {
	if !encrypted(r) {
		return nil
	}
	reason := "was encrypted with a key that is not given"
	for _, key := range k.keys {
		if len(r.Body) < headerSize || !bytes.HasPrefix(r.Body, key.label) {
			continue
		}
		body, err := key.aead.Open(nil, r.Body[labelSize:headerSize], r.Body[headerSize:], []byte(r.String()))
		if err == nil {
			r.Body = body
			return nil
		}
		reason = "is damaged"
	}
	return fmt.Errorf("%w: %s %s", store.ErrUnreadable, r.Key, reason)
}

func encrypted(r *store.Record) bool { return len(r.Body) > 0 && r.Body[0] == format }

// current reports whether r is stored as seal would store it. An empty body may be
// all that a listing has of a record that cannot be read.
func (k *Keys) current(r *store.Record) bool {
	if k.inClear {
		return len(r.Body) > 0 && !encrypted(r)
	}
	return bytes.HasPrefix(r.Body, k.keys[0].label)
}
