//go:build unix

package idemproc

import (
	"bufio"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// Demo runs idem demo --serve until the test ends, and returns its console's URL and token. The
// console shows orders, an outage, an unknown request, an unknown payment, a quarantined webhook and a dead letter.
func Demo(t testing.TB) (url, token string) {
	t.Helper()
	var stderr strings.Builder
	cmd := Current(t).command(t, t.TempDir(), "demo", "--serve")
	cmd.Stderr = &stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // so that it deletes its store
	cmd.WaitDelay = patience
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // it ends by our signal
		if t.Failed() {
			t.Logf("the errors of idem demo:\n%s", &stderr)
		}
	})

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		name, value, _ := strings.Cut(strings.TrimSpace(lines.Text()), " ")
		switch name {
		case "Console":
			url = strings.TrimSuffix(strings.TrimSpace(value), "/")
		case "Token":
			return url, strings.TrimSpace(value)
		}
	}
	require.FailNow(t, "idem demo did not serve its console")
	return "", ""
}
