//go:build unix

package gateway

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

// recipe returns the first block of code in this language after a heading of a page of the manual.
func recipe(t *testing.T, page, heading, language string) string {
	guide, err := os.ReadFile(filepath.Join("../../docs", page))
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(guide), "# "+heading+"\n")
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(section)
	require.NotNil(t, block, "no %s under %q", language, heading)
	return block[1]
}

func serve(t *testing.T, settings string) *idemproc.Process {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(settings), 0o600))
	return idemproc.Serve(t, dir, "--config", "idem.toml", "--store", "memory:")
}
