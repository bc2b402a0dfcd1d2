// Package nodetest runs the Node.js scripts that drive official SDKs.
package nodetest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func installed(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json"))
	return err == nil
}

// install puts a folder's packages in place with one rename, because the tests of two Go packages
// may need them at once.
func install(dir string) error {
	if installed(dir) {
		return nil
	}
	staging, err := os.MkdirTemp(dir, ".install-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for _, name := range []string{"package.json", "package-lock.json"} {
		if err := os.Link(filepath.Join(dir, name), filepath.Join(staging, name)); err != nil {
			return err
		}
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = staging
	if output, err := npm.CombinedOutput(); err != nil {
		return errors.Join(err, errors.New(string(output)))
	}
	err = os.Rename(filepath.Join(staging, "node_modules"), filepath.Join(dir, "node_modules"))
	if installed(dir) {
		return nil
	}
	return err
}

// Install installs a folder's packages. Without Node.js the test is skipped, except in CI.
func Install(t *testing.T, dir string) {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Node.js is not installed")
	}
	if err := install(dir); err != nil {
		t.Fatal("npm ci: ", err)
	}
}

// Run installs the packages of a script's folder, runs the script and returns its output.
func Run(t *testing.T, script string, args ...string) string {
	t.Helper()
	Install(t, filepath.Dir(script))
	var stderr strings.Builder
	node := exec.CommandContext(t.Context(), "node", append([]string{script}, args...)...)
	node.Stderr = &stderr
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node %s: %v\n%s%s", script, err, output, &stderr)
	}
	return string(output)
}
