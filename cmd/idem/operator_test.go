//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/idemproc"
)

func TestACallerIsFoundAndForgottenByTheirAPIKey(t *testing.T) {
	app, dir := httptest.NewServer(http.NotFoundHandler()), t.TempDir()
	defer app.Close()
	gateway := idemproc.Serve(t, dir, "--upstream", app.URL, "--caller-api-key", "Authorization")
	request, err := http.NewRequest(http.MethodPost, gateway.URL+"/pay", nil)
	require.NoError(t, err)
	request.Header = http.Header{"Authorization": {"Bearer sk_ada"}, "Idempotency-Key": {"order-1"}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())

	mistaken := idemproc.Run(t, dir, "forget", "--caller", "sk_ada", "--yes")
	assert.Equal(t, exitNotFound, mistaken.ExitCode)
	assert.Contains(t, mistaken.Stderr, "--caller-key")
	assert.NotContains(t, mistaken.Stderr, "sk_ada")
	assert.Contains(t, idemproc.Run(t, dir, "list", "--caller-key", "sk_ada").Stdout, "order-1")
	assert.NotContains(t, idemproc.Run(t, dir, "list", "--caller-key", "sk_bob").Stdout, "order-1")
	assert.Contains(t, idemproc.Run(t, dir, "forget", "--caller-key", "sk_ada", "--yes").Stdout, "1 forgotten")
	assert.Contains(t, idemproc.Run(t, dir, "forget", "--payout", "shop/week/1").Stderr, `"shop" has no payout "week/1"`)
}

func TestASlowCommandThatReadsWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "idem.db")
	st, err := sqlitestore.Open(t.Context(), path)
	require.NoError(t, err)
	defer st.Close()
	synctest.Test(t, func(t *testing.T) {
		flags := operatorFlags{StoreFlags: config.StoreFlags{Store: "sqlite:" + path}}
		require.NoError(t, flags.withServices(t.Context(), config.ToLook, func(services) error {
			time.Sleep(10 * time.Second) // on the fake clock
			return nil
		}))
	})
	kinds, err := store.Kinds(t.Context(), st)
	require.NoError(t, err)
	assert.Empty(t, kinds)
}
