package sealed

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/idem/idem/store"
)

// A sealed body is a format byte, four bytes that name the key, a random nonce, and
// a text under XChaCha20-Poly1305, whose long nonce never wears a key out. No body
// that idem writes in the clear starts with a format byte.
const (
	// In format1 the text is the record's body.
	format1 = 0xE1
	// In format2 the text is the private labels, each after its length, then a
	// codec byte, and then the record's body in that codec.
	format2 = 0xE2

	nameSize   = 4
	nonceStart = 1 + nameSize
	headerSize = nonceStart + chacha20poly1305.NonceSizeX
)

// seal returns w as it is stored. The body is bound to its record's key, so that it
// opens nowhere else.
func (k *Keys) seal(w store.Write) (store.Write, error) {
	// The store cannot check a label once it is a hash.
	if err := w.Validate(); err != nil || k.inClear {
		return w, err
	}
	newest := &k.keys[0]
	codec, body := compress(w.Body)
	private := privateLabels(&w.Labels)

	size := headerSize + 1 + len(body) + newest.aead.Overhead()
	for _, label := range private {
		size += binary.MaxVarintLen16 + len(*label)
	}
	out := make([]byte, headerSize, size)
	out[0] = format2
	copy(out[1:], newest.name[:])
	rand.Read(out[nonceStart:])
	for _, label := range private {
		out = append(binary.AppendUvarint(out, uint64(len(*label))), *label...)
	}
	out = append(append(out, codec), body...)

	w.Body = newest.aead.Seal(out[:headerSize], out[nonceStart:headerSize], out[headerSize:], []byte(w.String()))
	newest.hashLabels(&w.Labels)
	return w, nil
}

// sealRecord is seal for a record that is rewritten.
func (k *Keys) sealRecord(r store.Record) (store.Record, error) {
	w, err := k.seal(r.AsWrite())
	r.Labels = w.Labels
	r.Body = w.Body
	return r, err
}

// open gives r the body and the labels that were written. A record that is stored
// in the clear, or that does not open, stays as it is.
func (k *Keys) open(r *store.Record) error {
	if !encrypted(r) {
		return nil
	}
	reason := "was encrypted with a key that is not given"
	for i := range k.keys {
		key := &k.keys[i]
		if !key.sealed(r) {
			continue
		}
		text, err := key.aead.Open(nil, r.Body[nonceStart:headerSize], r.Body[headerSize:], []byte(r.String()))
		if err != nil {
			reason = "is damaged"
			continue
		}
		if r.Body[0] == format1 {
			r.Body = text
			return nil
		}
		if err := unpack(r, text); err != nil {
			return fmt.Errorf("%w: %s %w", store.ErrUnreadable, r.Key, err)
		}
		return nil
	}
	return fmt.Errorf("%w: %s %s", store.ErrUnreadable, r.Key, reason)
}

// unpack reads a text of format 2 into r.
func unpack(r *store.Record, text []byte) error {
	labels := r.Labels
	for _, label := range privateLabels(&labels) {
		length, n := binary.Uvarint(text)
		// The codec byte is still to come.
		if n <= 0 || length >= uint64(len(text)-n) {
			return errDamaged
		}
		end := n + int(length)
		*label = string(text[n:end])
		text = text[end:]
	}
	body, err := decompress(text[0], text[1:])
	if err != nil {
		return err
	}
	r.Labels = labels
	r.Body = body
	return nil
}

func encrypted(r *store.Record) bool {
	return len(r.Body) > 0 && (r.Body[0] == format1 || r.Body[0] == format2)
}

// sealed reports whether r is encrypted and names this key.
func (k *key) sealed(r *store.Record) bool {
	return encrypted(r) && len(r.Body) >= headerSize && bytes.HasPrefix(r.Body[1:], k.name[:])
}

// current reports whether r is stored under the first key.
func (k *Keys) current(r *store.Record) bool {
	if k.inClear {
		return !encrypted(r)
	}
	return k.keys[0].sealed(r)
}
