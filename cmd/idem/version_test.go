package main

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestVersionIsTheLinkersOrElseTheModules(t *testing.T) {
	t.Cleanup(func() { version = "" })
	for linked, want := range map[string]string{"v1.2.3": "v1.2.3", "": "(devel)"} {
		version = linked
		var out strings.Builder
		require.NoError(t, versionCmd{}.Run(&out))
		assert.Equal(t, []string{"idem", want, runtime.GOOS + "/" + runtime.GOARCH}, strings.Fields(out.String())[:3])
	}
}
