package server

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (r *rig) adminStatus(path, token string) int {
	request, err := http.NewRequest(http.MethodGet, r.AdminURL()+path, nil)
	require.NoError(r.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	return r.do(request).StatusCode
}

func TestTheAdminListener(t *testing.T) {
	r := start(t, byHeader+"admin_token = 'hunter2'", nil)
	assert.Equal(t, http.StatusOK, r.adminStatus("/healthz", ""))
	assert.Equal(t, http.StatusUnauthorized, r.adminStatus("/v1/attention", "hunter"))
	assert.Equal(t, http.StatusOK, r.adminStatus("/v1/attention", "hunter2"))
	assert.Equal(t, http.StatusOK, r.adminStatus("/openapi.json", ""))
	assert.Equal(t, http.StatusNotFound, r.adminStatus("/other", "hunter2"))

	require.NoError(t, r.store.Close())
	assert.Equal(t, http.StatusServiceUnavailable, r.adminStatus("/healthz", ""))
	assert.Equal(t, "store-unavailable", r.pay().outcome())
	assert.Zero(t, r.runs())
}

func TestTLSOnBothSides(t *testing.T) {
	trusting, wary := newRig(t, nil), newRig(t, nil)
	trusting.upstream.EnableHTTP2 = true
	trusting.upstream.StartTLS()
	pair := trusting.upstream.TLS.Certificates[0]
	private, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	require.NoError(t, err)
	cert := tempFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))
	secret := tempFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))

	trusting.client = trusting.upstream.Client()
	trusting.serve(byHeader + fmt.Sprintf("upstream_ca = %q\ntls = {cert = %[1]q, key = %q}", cert, secret))
	first := trusting.pay()
	assert.Equal(t, "ran", first.outcome())
	assert.Equal(t, 2, first.ProtoMajor)
	assert.Equal(t, 1, trusting.last().ProtoMajor)
	assert.Equal(t, "https", trusting.last().Header.Get("X-Forwarded-Proto"))
	assert.Equal(t, "replayed", trusting.pay().outcome())
	assert.Equal(t, http.StatusOK, trusting.adminStatus("/healthz", ""))
	trusting.client.CloseIdleConnections()

	wary.upstream.URL = trusting.upstream.URL
	wary.serve(byHeader)
	assert.Equal(t, "upstream-unreachable", wary.pay().outcome())
}

func TestEachGuardedRequestLogsOneLine(t *testing.T) {
	r := start(t, byHeader, nil)
	r.send("GET /unguarded", "")
	for _, body := range []string{"hunter2", "hunter2", "hunter3"} {
		r.send("POST /pay%0Aforged?token=hunter2", body, "X-User-Id", "u1", key, "k", "Authorization", "Bearer hunter2")
	}
	r.stop()
	log := r.logged("stopped")
	assert.Equal(t, 3, strings.Count(log, "msg=request"))
	for _, outcome := range []string{"status=200 outcome=ran", "status=200 outcome=replayed", "status=422 outcome=key-reused"} {
		assert.Contains(t, log, `method=POST path="/pay\nforged" `+outcome)
	}
	assert.NotContains(t, log, "hunter")
}

func TestAStopCutsStreamsButWaitsForGuardedRequests(t *testing.T) {
	finish := make(chan struct{})
	r := start(t, byHeader+"shutdown_grace = '0s'", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			<-finish
			return
		}
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	stream, err := r.client.Do(r.request("GET /events", nil))
	require.NoError(t, err)
	defer stream.Body.Close()
	paid := make(chan int, 1)
	go func() {
		defer close(paid)
		paid <- r.pay().StatusCode
	}()
	require.Eventually(t, func() bool { return r.runs() == 2 }, patience, poll)

	r.stop()
	r.logged("stopping")
	assert.Equal(t, http.StatusServiceUnavailable, r.adminStatus("/healthz", ""))
	close(finish)
	assert.Equal(t, http.StatusOK, <-paid)
	_, err = io.ReadAll(stream.Body)
	assert.Error(t, err)
}
