//go:build unix

package upgrade

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

// releasedCommit is the last release, which wrote format 1.
const releasedCommit = "154ef23"

// releasedDir has the released source and its binary, once a test has asked for them.
var releasedDir string

func TestMain(m *testing.M) {
	idemproc.Main(m)
	_ = os.RemoveAll(releasedDir) // At worst it stays among the temporary files.
}

var errNoHistory = errors.New("the released commit is not in this copy's history")

var extractReleased = sync.OnceValue(func() error {
	archive, err := exec.Command("git", "-C", "../..", "archive", releasedCommit).Output()
	if err != nil {
		return fmt.Errorf("%w: %w", errNoHistory, err)
	}
	releasedDir, err = os.MkdirTemp("", "idem-released")
	if err != nil {
		return err
	}
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = writeFile(filepath.Join(releasedDir, filepath.Clean("/"+header.Name)), files)
		}
		if err != nil {
			return err
		}
	}
})

func writeFile(path string, from io.Reader) error {
	content, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
}

var buildReleased = sync.OnceValue(func() error {
	output, err := exec.Command("go", "build", "-C", releasedDir, "-buildvcs=false", "-o", "idem", "./cmd/idem").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
})

// releasedSource returns the folder of the released source. Only CI fails without the history.
func releasedSource(t *testing.T) string {
	t.Helper()
	err := extractReleased()
	if errors.Is(err, errNoHistory) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return releasedDir
}

func released(t *testing.T) idemproc.Binary {
	t.Helper()
	dir := releasedSource(t)
	require.NoError(t, buildReleased())
	return idemproc.Binary(filepath.Join(dir, "idem"))
}
