package listing

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSuccessorBoundsExactlyThePrefix(t *testing.T) {
	edges := []rune{1, 'a', 'b', 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xe000, 0xfffd, 0xffff, 0x10000, utf8.MaxRune}
	texts := rapid.StringOfN(rapid.SampledFrom(edges), 0, 3, -1)
	rapid.Check(t, func(t *rapid.T) {
		prefix := texts.Draw(t, "prefix")
		end := successor(prefix)
		require.True(t, utf8.ValidString(end))
		for _, id := range []string{texts.Draw(t, "other"), prefix + texts.Draw(t, "rest"), end} {
			require.Equal(t, strings.HasPrefix(id, prefix), id >= prefix && (end == "" || id < end), "%q", id)
		}
	})
}
