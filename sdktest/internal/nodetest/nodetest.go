// Package nodetest runs the Node.js scripts that drive official SDKs.
package nodetest

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

var install = sync.OnceValue(func() error {
	if _, err := os.Stat("node_modules/.package-lock.json"); err == nil {
		return nil
	}
	if output, err := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund").CombinedOutput(); err != nil {
		return errors.Join(err, errors.New(string(output)))
	}
	return nil
})

// Run installs the test folder's packages, runs a script and returns its output.
// Without Node.js the test is skipped, except in CI.
func Run(t *testing.T, script string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Node.js is not installed")
	}
	if err := install(); err != nil {
		t.Fatal("npm ci: ", err)
	}
	var stderr strings.Builder
	node := exec.CommandContext(t.Context(), "node", append([]string{script}, args...)...)
	node.Stderr = &stderr
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node %s: %v\n%s%s", script, err, output, &stderr)
	}
	return string(output)
}
