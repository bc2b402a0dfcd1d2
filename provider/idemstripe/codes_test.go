package idemstripe

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCodeOfTheSpecificationIsClassified(t *testing.T) {
	list, err := os.ReadFile("testdata/error-codes.txt")
	require.NoError(t, err)
	// The one code that the specification lacks is in active_merchant's recorded replies.
	want := []string{"validation_error"}
	for line := range strings.Lines(string(list)) {
		if !strings.HasPrefix(line, "#") {
			want = append(want, strings.TrimSpace(line))
		}
	}
	assert.ElementsMatch(t, want, slices.Collect(maps.Keys(errorCodes)))
}
