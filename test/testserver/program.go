// Package testserver starts throwaway database servers on loopback, for tests
// and benchmarks.
package testserver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// ErrMissing means that a server's program is not installed.
var ErrMissing = errors.New("not installed")

// Programs lists all that the tests can use.
var Programs = []string{"postgres", "pgbouncer", "redis-server", "nats-server", "nginx", "npm", "chromium"}

// InstallCommand installs all of [Programs].
func InstallCommand() string {
	if runtime.GOOS == "darwin" {
		return "brew install postgresql@17 pgbouncer redis nats-server nginx node chromium"
	}
	return "sudo apt-get install postgresql pgbouncer redis-server nats-server nginx npm chromium"
}

// Find returns a program's path. Packages put some of them off the PATH.
func Find(program string) (string, error) {
	if path, err := exec.LookPath(program); err == nil {
		return path, nil
	}
	for _, dir := range []string{"/usr/lib/postgresql/*/bin", "/usr/sbin", "/opt/homebrew/opt/postgresql*/bin"} {
		if paths, _ := filepath.Glob(filepath.Join(dir, program)); len(paths) > 0 {
			return slices.Max(paths), nil
		}
	}
	return "", fmt.Errorf("%s is %w; run: %s", program, ErrMissing, InstallCommand())
}

// Check ends a test whose server did not start. A missing program skips it,
// except in CI.
func Check(t testing.TB, err error) {
	t.Helper()
	switch {
	case errors.Is(err, ErrMissing) && os.Getenv("CI") == "":
		t.Skip(err)
	case err != nil:
		t.Fatal(err)
	}
}
