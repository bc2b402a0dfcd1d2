package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func statusOf(t *testing.T, url string) int {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestANewInstanceStartsWhileTheOldOneDrains(t *testing.T) {
	s := newSite(t)
	old := s.serve()
	sameAddresses := []string{
		"--config", "idem.toml",
		"--listen", strings.TrimPrefix(old.URL, "http://"), "--admin-listen", strings.TrimPrefix(old.AdminURL, "http://"),
	}
	_, answered := s.hold(old, "default")
	old.Terminate()
	old.AwaitLog("stopping")
	assert.Equal(t, http.StatusServiceUnavailable, statusOf(t, old.AdminURL+"/healthz"))

	crashing := idemproc.Serve(t, s.dir, sameAddresses...)
	for range 10 {
		assert.Equal(t, http.StatusOK, statusOf(t, old.AdminURL+"/healthz"))
	}
	crashing.Kill()
	assert.Equal(t, http.StatusOK, statusOf(t, old.AdminURL+"/openapi.json"), "the old instance serves the address again")

	next := idemproc.Serve(t, s.dir, sameAddresses...)
	assert.Equal(t, http.StatusCreated, post(next, "other", "").status)
	close(s.finish)
	got := <-answered
	assert.Equal(t, http.StatusCreated, got.status)
	assert.Zero(t, old.Wait())
	assert.Equal(t, got, post(next, "default", ""))
	assert.Equal(t, http.StatusOK, statusOf(t, next.AdminURL+"/healthz"))
}
