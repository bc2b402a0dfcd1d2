//go:build unix

package node

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

// billing is job.mjs, with Stripe's simulator and a folder for idem.
type billing struct {
	*testing.T
	stripe   *stripesim.Stripe
	url, dir string
}

func newBilling(t *testing.T) *billing {
	b := &billing{T: t, stripe: stripesim.New(), dir: t.TempDir()}
	api := httptest.NewServer(b.stripe)
	t.Cleanup(api.Close)
	t.Cleanup(b.stripe.Resume)
	b.url = api.URL
	t.Setenv("STRIPE_KEY", "sk_test")
	return b
}

func (b *billing) pointJobAt(url string) {
	b.Setenv("STRIPE_PROXY", strings.TrimPrefix(url, "http://"))
}

func (b *billing) startIdem(settings string) *idemproc.Process {
	settings += "\n[provider.stripe]\nkind = 'stripe'\nproxy_listen = '127.0.0.1:0'\nurl = '" + b.url + "'\n"
	require.NoError(b, os.WriteFile(filepath.Join(b.dir, "idem.toml"), []byte(settings), 0o600))
	idem := idemproc.Serve(b, b.dir, "--config", "idem.toml")
	b.pointJobAt(idem.ProxyURL("stripe"))
	return idem
}

// killJobAfterItsCharge leaves Stripe holding its reply back.
func (b *billing) killJobAfterItsCharge() {
	require.NoError(b, b.stripe.Script(sim.Fault{Kind: sim.Hang}))
	job := node(b.T, "job.mjs", "42", stripesim.Pays)
	require.NoError(b, job.Start())
	require.Eventually(b, func() bool { return len(b.stripe.Ledger.Charges()) == 1 }, time.Minute, 5*time.Millisecond)
	require.NoError(b, job.Process.Kill())
	require.Error(b, job.Wait())
}

// forgetKeys lets Stripe answer, and then a day pass there.
func (b *billing) forgetKeys() {
	b.stripe.Resume()
	require.Eventually(b, func() bool { return b.stripe.Calls()[0].Status != 0 }, time.Minute, 5*time.Millisecond)
	b.stripe.Clock.Advance(25 * time.Hour)
}

func (b *billing) runJob() string {
	output, _ := node(b.T, "job.mjs", "42", stripesim.Pays).Output() // The output says how it ended.
	return strings.TrimSpace(string(output))
}

func (b *billing) idem(args ...string) string {
	result := idemproc.Run(b, b.dir, append(args, "--config", "idem.toml")...)
	require.Zero(b, result.ExitCode, result.Stderr)
	return result.Stdout
}

func TestKilledJobChargesTwiceWithoutTheProxy(t *testing.T) {
	b := newBilling(t)
	b.pointJobAt(b.url)
	b.killJobAfterItsCharge()
	b.forgetKeys()
	assert.Contains(t, b.runJob(), "succeeded")
	assert.Len(t, b.stripe.Ledger.Charges(), 2)
}

func TestKilledJobGetsTheStoredReplyAfterStripeHasForgottenItsKey(t *testing.T) {
	b := newBilling(t)
	idem := b.startIdem("")
	b.killJobAfterItsCharge()
	idem.Terminate()
	idem.AwaitLog(`"msg":"stopping"`)
	b.forgetKeys()
	require.Zero(t, idem.Wait(), "idem stops only once the reply is stored")

	b.startIdem("key_windows.stripe = '1ms'")
	assert.Equal(t, "succeeded: "+b.stripe.Ledger.Charges()[0].Payment, b.runJob())
	assert.Len(t, b.stripe.Calls(), 1)
	assert.Len(t, b.stripe.Ledger.Charges(), 1)
}

func TestKilledJobWithNoStoredReplyIsRefusedAndListed(t *testing.T) {
	b := newBilling(t)
	idem := b.startIdem("defaults.claim_ttl = '1s'")
	b.killJobAfterItsCharge()
	idem.Kill()
	b.forgetKeys()

	// idem's clock cannot be moved, so its window is shortened instead.
	b.startIdem("key_windows.stripe = '1ms'")
	refused := b.runJob()
	assert.Contains(t, refused, "unknown: idem: An earlier call under this name got no verdict")

	var listed admin.Page
	require.NoError(t, json.Unmarshal([]byte(b.idem("list", "--kind", "call", "--status", "unknown", "--json")), &listed))
	require.Len(t, listed.Items, 1)
	call := listed.Items[0]
	assert.Equal(t, "POST /v1/payment_intents id:invoice-42:charge", call.What)
	assert.Contains(t, refused, call.ID)
	assert.Contains(t, b.idem("show", call.ID), b.stripe.Calls()[0].Key)

	b.idem("resolve", call.ID, "--as", "succeeded", "--reason", "it is in the dashboard")
	assert.Contains(t, b.runJob(), "succeeded: idem: An operator has closed")
	assert.Len(t, b.stripe.Calls(), 1)
	assert.Len(t, b.stripe.Ledger.Charges(), 1)
}
