package server

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

func stripeTable(name, url, more string) string {
	return fmt.Sprintf("[provider.%s]\nkind = 'stripe'\napi_key = 'sk_test'\nurl = '%s'\n%s\n", name, url, more)
}

func TestARequestOutlastsTheGatewayThatAReloadReplaces(t *testing.T) {
	finish := make(chan struct{})
	r := start(t, byHeader+"shutdown_grace = '0s'", func(w http.ResponseWriter, _ *http.Request) {
		<-finish
		fmt.Fprint(w, "paid")
	})
	answered := make(chan reply, 1)
	go func() { answered <- r.pay() }()
	require.Eventually(t, func() bool { return r.runs() == 1 }, patience, poll)

	require.NoError(t, r.reload(byHeader+"shutdown_grace = '0s'\ndefaults.wait = '0s'\nroute = [{ match = 'POST /new' }]"))
	assert.Equal(t, http.StatusBadRequest, r.send("POST /new", "", "X-User-Id", "u1").StatusCode, "the new route needs a key")
	assert.Equal(t, "in-progress", r.pay().outcome())

	r.stop()
	r.logged("stopping")
	assert.ErrorContains(t, r.reload(byHeader), "stopping")
	close(finish)
	assert.Equal(t, "paid", (<-answered).body)
	assert.Equal(t, 1, r.runs())
}

func TestReloadsUnderLoadRefuseNothingAndRunNothingTwice(t *testing.T) {
	const clients, keys = 4, 40
	const waiting = byHeader + "defaults.wait = '10s'\n"
	r := start(t, waiting, nil)
	loaded, done := context.WithCancel(t.Context())
	var load sync.WaitGroup
	for range clients {
		load.Go(func() {
			for i := range keys {
				got := r.send("POST /pay", "", "X-User-Id", "u1", key, strconv.Itoa(i))
				assert.Equal(t, http.StatusOK, got.StatusCode, got.body)
			}
		})
	}
	go func() { load.Wait(); done() }()
	for i := 0; loaded.Err() == nil; i++ {
		require.NoError(t, r.reload(waiting+fmt.Sprintf("skip = ['/%d']", i)))
	}
	assert.Equal(t, keys, r.runs())
	assert.Eventually(t, func() bool {
		r.gateways.mu.Lock()
		defer r.gateways.mu.Unlock()
		return len(r.gateways.open) == 1
	}, patience, poll, "each replaced gateway is let go")
}

func TestARefusedReloadChangesNothing(t *testing.T) {
	s := openShop(t, tokens)
	const rotated = "admin_token = 'other'\n"
	psp := stripeTable("psp", s.pspURL, "")
	for settings, reason := range map[string]string{
		"admin_token = \n":                                                                     "not valid TOML",
		rotated + psp + "[provider.b]\nkind = 'x'":                                             "provider.b.kind must be one of",
		rotated + "max_header = '2KiB'\n" + psp:                                                "only a restart can change max_header",
		rotated + "prefix = 'b'\n" + psp:                                                       "only a restart can change prefix",
		rotated + "send_timeout = '5s'\n" + psp:                                                "only a restart can change send_timeout",
		rotated + psp + "proxy_listen = '127.0.0.1:0'":                                         "only a restart can change provider.psp.proxy_listen",
		rotated + "key_secret = 'sixteen bytes or more'\nadmin_listen = '127.0.0.1:1'\n" + psp: "only a restart can change admin_listen, key_secret",
	} {
		assert.ErrorContains(t, s.reload(settings), reason)
		assert.Equal(t, http.StatusOK, s.callAs("admin", "GET /v1/records", "").StatusCode)
	}
	s.record("PUT "+first, charge(stripesim.Pays), 200, payment.Succeeded)

	gatewayOnly := start(t, byHeader, nil)
	assert.ErrorContains(t, gatewayOnly.reload(byHeader+psp), "whether there is any [provider.NAME]")
}

func TestAReloadRotatesSecretsAndKeepsWhatIsUnchanged(t *testing.T) {
	token, apiKey := tempFile(t, []byte("old\n")), tempFile(t, []byte("sk_old\n"))
	const url = "http://127.0.0.1:1"
	settings := byHeader + "admin_token = '${file:" + token + "}'\n" + stripeTable("kept", url, "") +
		"[provider.rotated]\nkind = 'stripe'\nurl = '" + url + "'\napi_key = '${file:" + apiKey + "}'"
	r := start(t, settings, nil)
	kept, rotated := r.payments.Adapter(t.Context(), "kept"), r.payments.Adapter(t.Context(), "rotated")
	gateway := r.current.Load().gateway
	assert.Equal(t, http.StatusOK, r.callAs("old", "GET /v1/records", "").StatusCode)

	require.NoError(t, os.WriteFile(token, nil, 0o600))
	require.ErrorContains(t, r.reload(settings), "admin_token names a file that is empty")
	require.NoError(t, os.WriteFile(token, []byte("new${NOT_EXPANDED}\r\n"), 0o600))
	require.NoError(t, os.WriteFile(apiKey, []byte("sk_new"), 0o600))
	require.NoError(t, r.reload("log_level = 'error'\n"+settings))

	assert.Equal(t, http.StatusUnauthorized, r.callAs("old", "GET /v1/records", "").StatusCode)
	assert.Equal(t, http.StatusOK, r.callAs("new${NOT_EXPANDED}", "GET /v1/records", "").StatusCode)
	assert.Same(t, kept, r.payments.Adapter(t.Context(), "kept"))
	assert.NotSame(t, rotated, r.payments.Adapter(t.Context(), "rotated"))
	assert.Same(t, gateway, r.current.Load().gateway)
	r.pay()
	assert.NotContains(t, r.logged("reloaded"), "/pay")

	require.NoError(t, r.reload(byHeader))
	assert.Nil(t, r.payments.Adapter(t.Context(), "kept"))
	require.NoError(t, r.reload(settings), "the first provider may come back")
	assert.NotNil(t, r.payments.Adapter(t.Context(), "kept"))
}

// writeCertificate writes a new certificate and its key to a file, and returns roots that trust only it.
func writeCertificate(t *testing.T, file string) *x509.CertPool {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"idem.test"}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	require.NoError(t, err)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded})...)
	require.NoError(t, os.WriteFile(file, text, 0o600))
	roots := x509.NewCertPool()
	require.True(t, roots.AppendCertsFromPEM(text))
	return roots
}

func TestAReloadRenewsTheCertificateOfEveryListener(t *testing.T) {
	file := tempFile(t, nil)
	writeCertificate(t, file)
	settings := byHeader + fmt.Sprintf("tls = { cert = %q, key = %[1]q }\n", file) + stripeTable("psp", "http://127.0.0.1:1", "proxy_listen = '127.0.0.1:0'")
	r := start(t, settings, nil)
	renewed := writeCertificate(t, file)
	require.NoError(t, r.reload(settings))
	for _, url := range []string{r.URL(), r.AdminURL(), r.ProxyURL("psp")} {
		conn, err := tls.Dial("tcp", strings.TrimPrefix(url, "https://"), &tls.Config{RootCAs: renewed, ServerName: "idem.test"})
		require.NoError(t, err, url)
		conn.Close()
	}
}

func TestAReloadRedirectsAProxyAndStartsASchedule(t *testing.T) {
	const proxied = "proxy_listen = '127.0.0.1:0'\n"
	r := start(t, byHeader+stripeTable("psp", "http://127.0.0.1:1", proxied), nil)
	psp := httptest.NewServer(stripesim.New())
	t.Cleanup(psp.Close)
	require.NoError(t, r.reload(byHeader+stripeTable("psp", psp.URL, proxied+"reconcile_every = '1h'")))

	request, err := http.NewRequest(http.MethodGet, r.ProxyURL("psp")+"/v1/payment_intents", nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer sk_test")
	assert.Equal(t, http.StatusOK, r.do(request).StatusCode)
	r.logged("msg=reconciled provider=psp")
}

func TestLivenessDoesNotDependOnTheStore(t *testing.T) {
	r := start(t, byHeader, nil)
	require.NoError(t, r.store.Close())
	assert.Equal(t, http.StatusServiceUnavailable, r.callAs("", "GET /healthz", "").StatusCode)
	assert.Equal(t, http.StatusOK, r.callAs("", "GET /livez", "").StatusCode)
}

func TestARestartDoesNotThrowAwayAMemoryStore(t *testing.T) {
	r := start(t, byHeader, nil)
	r.pay()
	assert.ErrorContains(t, r.Restart(t.Context()), "memory: store")
	assert.Equal(t, "replayed", r.pay().outcome())
}
