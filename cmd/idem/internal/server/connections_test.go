package server

import (
	"fmt"
	"io"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// occupy returns a server that has so many guarded requests under way at once, until the test ends.
func occupy(t *testing.T, settings string, clients int) *rig {
	release := make(chan struct{})
	r := start(t, byHeader+settings, func(http.ResponseWriter, *http.Request) { <-release })
	var all sync.WaitGroup
	for n := range clients {
		request := r.request("POST /pay", nil, "X-User-Id", "u1", key, fmt.Sprint(n))
		all.Go(func() {
			if response, err := r.client.Do(request); assert.NoError(t, err) {
				response.Body.Close()
				assert.Equal(t, http.StatusOK, response.StatusCode)
			}
		})
	}
	t.Cleanup(func() {
		close(release)
		all.Wait()
	})
	require.Eventually(t, func() bool { return r.runs() == clients }, 6*patience, poll)
	return r
}

func TestTheDefaultsServeAThousandClientsAtOnce(t *testing.T) {
	assert.EqualValues(t, 1024, occupy(t, "", 1024).public.limiter.Open())
}

func TestAFullPublicListenerLeavesTheAdminOneOpen(t *testing.T) {
	r := occupy(t, "max_connections = 4", 4)
	assert.Equal(t, "overloaded", r.pay().outcome())
	assert.Equal(t, 4, r.runs())
	assert.Equal(t, http.StatusOK, r.adminStatus("/healthz", ""))

	response, err := r.client.Get(r.AdminURL() + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(page), `idem_connections_open{listener="public"} 4`+"\n")
	assert.Contains(t, string(page), `idem_connections_refused_total{listener="public"} 1`+"\n")
}
