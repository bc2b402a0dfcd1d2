package idem

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzParseKey(f *testing.F) {
	for _, seed := range []string{"a", `"a"`, `"a\"\\"`, "a,b", `"`, `"\`, " "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		key, problem := parseKey("Idempotency-Key", []string{value})
		if problem != nil {
			require.Equal(t, 400, problem.Status)
			return
		}
		require.Regexp(t, `^[ -~]{1,255}$`, key)
		again, problem := parseKey("Idempotency-Key", []string{`"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(key) + `"`})
		require.Nil(t, problem)
		require.Equal(t, key, again)
	})
}
