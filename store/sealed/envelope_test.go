package sealed

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

func TestNoBodyGrowsPastTheLimit(t *testing.T) {
	// A frame with a window of 1 MiB and no stated size, in which each block of four bytes
	// stands for 128 KiB of zeros.
	frame := []byte{0x28, 0xb5, 0x2f, 0xfd, 0, 0x50}
	block, lastBlock := []byte{0x02, 0, 0x10, 0}, []byte{0x03, 0, 0x10, 0}
	body, err := decompress(codecZstd, append(frame, lastBlock...))
	require.NoError(t, err)
	require.Len(t, body, 128<<10)

	for range maxCompressed / len(body) {
		frame = append(frame, block...)
	}
	_, err = decompress(codecZstd, append(frame, lastBlock...))
	require.ErrorIs(t, err, errDamaged)
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte("\x01m\x01r\x01c\x00body"))
	f.Add(encoder().EncodeAll([]byte("body"), []byte{0, 0, 0, codecZstd}))
	f.Add([]byte("\x00\x00\x00\x07"))
	f.Add([]byte("\x00\x00\x01c"))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var r store.Record
		if unpack(&r, text) != nil {
			require.Zero(t, r, "a record that does not open stays as it is")
		}
	})
}
