//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func TestCheckFailsAPlainAPIAndPassesItBehindTheGateway(t *testing.T) {
	t.Parallel()
	stripe := simulate(t, simulateCmd{Kind: "stripe"})
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var key string
		if origin := r.Header.Get("Idem-Origin"); origin != "" {
			key = fmt.Sprintf("%x", sha256.Sum256([]byte(origin+":stripe:charge")))
		}
		status, body := callSimulator(http.MethodPost, stripe+"/v1/payment_intents", key,
			"currency=usd&confirm=true&payment_method=pm_card_visa&amount="+r.FormValue("amount"))
		if status != http.StatusOK {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = io.WriteString(w, body)
	}))
	defer app.Close()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), fmt.Appendf(nil, `upstream = %q
caller.header = "X-User-Id"
[[route]]
match = "POST /payments"
resumable = true`, app.URL), 0o600))
	gateway := idemproc.Serve(t, dir, "--config", "idem.toml", "--store", "memory:")
	check := func(url string) idemproc.Result {
		return idemproc.Run(t, dir, "check", url+"/payments", "--simulator", stripe, "-d", "item=mug&amount=1200",
			"-H", "Accept: text/plain, application/json", "-H", "X-User-Id: u1", "--other-header", "X-User-Id: u2")
	}

	plain := check(app.URL)
	assert.Equal(t, 1, plain.ExitCode)
	assert.Contains(t, plain.Stdout, "FAIL  a retry after a lost response: no idempotency")

	guarded := check(gateway.URL)
	assert.Zero(t, guarded.ExitCode, guarded.Stderr)
	assert.Contains(t, guarded.Stdout, "9 passed, 0 failed, 0 skipped")
	_, ledger := callSimulator(http.MethodGet, stripe+"/_sim/ledger", "", "")
	assert.Equal(t, 3+9, strings.Count(ledger, `"kind":"charge"`))

}
