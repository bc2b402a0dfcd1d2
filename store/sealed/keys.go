package sealed

import (
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"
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
	// name tells which key sealed a body, and gives nothing of the key away.
	name [nameSize]byte
	aead cipher.AEAD
	// labelKey is the key of the labels' hashes.
	labelKey [sha256.Size]byte
}

// NewKeys takes keys of 32 random bytes in base64, as "openssl rand -base64 32"
// prints them, newest first. If the first is [None], records are written in the
// clear and the other keys only decrypt, which is the step between encryption and
// none, in either direction.
func NewKeys(encoded ...string) (*Keys, error) {
	if len(encoded) == 0 {
		return nil, errors.New("there is no key")
	}
	var k Keys
	for i, text := range encoded {
		text = strings.TrimSpace(text)
		if strings.EqualFold(text, None) {
			k.inClear = k.inClear || i == 0
			continue
		}
		secret, decodeErr := base64.StdEncoding.DecodeString(text)
		aead, sizeErr := chacha20poly1305.NewX(secret)
		if decodeErr != nil || sizeErr != nil {
			return nil, fmt.Errorf(`key %d is not 32 bytes in base64: make one with "openssl rand -base64 32"`, i+1)
		}
		name := derive("idem key name", secret)
		k.keys = append(k.keys, key{name: [nameSize]byte(name[:]), aead: aead, labelKey: derive("idem label key", secret)})
	}
	return &k, nil
}

func derive(purpose string, secret []byte) [sha256.Size]byte {
	return sha256.Sum256(append([]byte(purpose), secret...))
}
