package stored

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// AssertKept compares two decoded JSON values, and lets a later version add members.
func AssertKept(t *testing.T, path string, was, is any) {
	t.Helper()
	switch was := was.(type) {
	case map[string]any:
		is, _ := is.(map[string]any)
		for name := range was {
			AssertKept(t, path+"/"+name, was[name], is[name])
		}
	case []any:
		is, _ := is.([]any)
		require.Len(t, is, len(was), path)
		for i := range was {
			AssertKept(t, path, was[i], is[i])
		}
	default:
		assert.Equal(t, was, is, path)
	}
}
