package test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func healthOf(t *testing.T, p *idemproc.Process) int {
	response, err := client.Get(p.AdminURL + "/healthz")
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode
}

func TestNothingIsAcknowledgedOnceTheStoreIsRemoved(t *testing.T) {
	t.Parallel()
	upstream := startApp(t)
	dir := configure(t, "sqlite:idem.db", upstream, "")
	instance := serve(t, dir)
	require.Equal(t, http.StatusCreated, post(instance, "/orders", "before").status)

	files, err := filepath.Glob(filepath.Join(dir, "idem.db*"))
	require.NoError(t, err)
	for _, file := range files {
		require.NoError(t, os.Remove(file))
	}
	assert.Equal(t, http.StatusServiceUnavailable, post(instance, "/orders", "after").status)
	assert.Empty(t, upstream.runs("after"))
	instance.AwaitLog("idem.db was removed")
	assert.Equal(t, http.StatusServiceUnavailable, healthOf(t, instance))
}
