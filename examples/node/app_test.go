//go:build unix

package node

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/nodetest"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

func node(t *testing.T, args ...string) *exec.Cmd {
	nodetest.Install(t, ".")
	cmd := exec.CommandContext(t.Context(), "node", args...)
	cmd.Stderr = t.Output()
	return cmd
}

// freeAddress is for the proxy, whose address the app needs before idem can be told the app's.
func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

func startApp(t *testing.T) (url string) {
	t.Setenv("PORT", "0")
	app := node(t, "app.mjs")
	output, err := app.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, app.Start())
	t.Cleanup(func() { _ = app.Wait() }) // the test's context has killed it
	_, err = fmt.Fscanln(output, &url)
	require.NoError(t, err)
	return url
}

func send(t require.TestingT, method, url string, header http.Header, body string) string {
	r, err := http.NewRequest(method, url, strings.NewReader(body))
	require.NoError(t, err)
	r.Header = header
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(text)))
}

func TestALostReplyChargesOnceAndShipsOnce(t *testing.T) {
	stripe := stripesim.New()
	api := httptest.NewServer(stripe)
	defer api.Close()
	t.Setenv("STRIPE_URL", api.URL)
	t.Setenv("STRIPE_PROXY", freeAddress(t))
	t.Setenv("STRIPE_KEY", "sk_test")
	t.Setenv("STRIPE_WEBHOOK_SECRET", stripe.WebhookSecret)
	app := startApp(t)
	t.Setenv("APP_URL", app)
	config, err := filepath.Abs("idem.toml")
	require.NoError(t, err)
	dir := t.TempDir()
	gateway := idemproc.Serve(t, dir, "--config", config, "--store", "sqlite:idem.db")
	pay := func(key, card string) string {
		header := http.Header{"X-User-Id": {"u1"}, "Idempotency-Key": {key}}
		return send(t, http.MethodPost, gateway.URL+"/payments", header, "payment_method="+card)
	}

	require.NoError(t, stripe.Script(sim.Fault{Kind: sim.LoseReply}))
	paid := pay("order-1", stripesim.Pays)
	require.Len(t, stripe.Ledger.Charges(), 1)
	payment := stripe.Ledger.Charges()[0].Payment
	assert.Equal(t, "201 paid: "+payment, paid)
	assert.Equal(t, "201 paid: "+payment, pay("order-1", stripesim.Pays))
	assert.Len(t, stripe.Calls(), 2, "the proxy sent it again, and the retry was the gateway's replay")
	assert.Equal(t, "402 the card was declined", pay("order-2", stripesim.Declines))
	assert.Len(t, stripe.Ledger.Charges(), 1)

	wronglySigned := http.Header{"Stripe-Signature": {fmt.Sprintf("t=%d,v1=%064d", time.Now().Unix(), 0)}}
	assert.Equal(t, "400 bad signature", send(t, http.MethodPost, app+"/stripe", wronglySigned, "{}"))

	for _, e := range append(stripe.Events(), stripe.Events()...) { // every webhook comes twice
		header, body := e.Sign("")
		assert.Regexp(t, "^200", send(t, http.MethodPost, gateway.URL+"/webhooks/stripe", header, string(body)))
	}
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Equal(t, "200 "+payment, send(t, http.MethodGet, app+"/shipments", nil, ""))
	}, time.Minute, 10*time.Millisecond)

	// Stripe charges the card, saves a 500 under the key, and sends no webhook.
	attention := func() string { return idemproc.Run(t, dir, "list", "--attention", "--store", "sqlite:idem.db").Stdout }
	assert.NotContains(t, attention(), "call:")
	require.NoError(t, stripe.Script(sim.Fault{Kind: sim.SavedError}))
	for range 2 {
		assert.Equal(t, "503 not known yet: retry with the same key", pay("order-3", stripesim.Pays))
		assert.Contains(t, attention(), "call:")
	}
	assert.Len(t, stripe.Ledger.Charges(), 2)
}
