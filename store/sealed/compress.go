package sealed

import (
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A database cannot compress what is encrypted, so bodies are compressed first.
const (
	codecNone byte = iota
	codecZstd
)

const (
	// A body under minCompressed would save too little to be worth the time.
	minCompressed = 1 << 10
	// No body over maxCompressed is compressed, so none may grow past it when it is read.
	maxCompressed = 64 << 20
	windowSize    = 1 << 20
)

var errDamaged = errors.New("is damaged")

// The options are constant and valid, so neither constructor fails.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		// The cipher's tag already covers what a checksum would.
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(windowSize), zstd.WithEncoderCRC(false))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxCompressed))
		return d
	})
)

// compress returns body in the codec that makes it smallest.
func compress(body []byte) (codec byte, encoded []byte) {
	if len(body) < minCompressed || len(body) > maxCompressed {
		return codecNone, body
	}
	encoded = encoder().EncodeAll(body, make([]byte, 0, len(body)/2))
	if len(encoded) >= len(body) {
		return codecNone, body
	}
	return codecZstd, encoded
}

func decompress(codec byte, encoded []byte) ([]byte, error) {
	switch codec {
	case codecNone:
		return encoded, nil
	case codecZstd:
		body, err := decoder().DecodeAll(encoded, nil)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
		return body, nil
	}
	return nil, fmt.Errorf("is in codec %d, which is from a newer release", codec)
}
