package adyen

import (
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/test/nodetest"
)

// serve uses TLS, which the SDK insists on, and has Node.js trust the certificate.
func serve(t *testing.T, simulator *adyensim.Adyen) (url string) {
	server := httptest.NewTLSServer(simulator)
	t.Cleanup(server.Close)
	certificate := filepath.Join(t.TempDir(), "simulator.pem")
	require.NoError(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	t.Setenv("NODE_EXTRA_CA_CERTS", certificate)
	return server.URL
}

func TestTheSDKUnderstandsTheSimulator(t *testing.T) {
	nodetest.Run(t, "verify.mjs") // installs the SDK before serve changes what Node.js trusts
	simulator := adyensim.New()
	simulator.MultipleCaptures = true
	simulator.OfferClosed = true
	require.NoError(t, simulator.Script(sim.Fault{Kind: sim.Refuse, Status: 503}, sim.Fault{Kind: sim.LoseReply}))
	nodetest.Run(t, "calls.mjs", serve(t, simulator))
	simulator.Clock.Advance(12 * time.Hour)
	simulator.Settle()

	movements := simulator.Ledger.Movements()
	var moved []string
	for _, m := range movements {
		moved = append(moved, fmt.Sprint(m.Kind, " ", m.Reference, " ", m.Amount))
	}
	require.Equal(t, []string{"charge paid 1000", "charge challenged 600", "refund refund 250", "charge challenged 300"}, moved)
	assert.Equal(t, "key-paid", movements[0].Key)

	require.NoError(t, simulator.FailRefund(movements[2].ID))
	require.NoError(t, simulator.FailCapture(movements[1].Payment))
	require.NoError(t, simulator.Reverse(movements[0].Payment))
	require.NoError(t, simulator.AnnounceReport())
	args := []string{adyensim.DefaultWebhookSecret}
	for _, event := range simulator.Events() {
		_, body := event.Sign("")
		args = append(args, string(body))
	}
	args = append(args, strings.Replace(args[1], `"value":1000`, `"value":1`, 1))
	assert.Equal(t, `AUTHORISATION true signed
AUTHORISATION false signed
AUTHORISATION true signed
AUTHORISATION true signed
AUTHORISATION true signed
CAPTURE true signed
REFUND true signed
CANCELLATION true signed
TECHNICAL_CANCEL true signed
CAPTURE true signed
CANCELLATION true signed
TECHNICAL_CANCEL false signed
OFFER_CLOSED true signed
REFUND_FAILED true signed
CAPTURE_FAILED true signed
CHARGEBACK true signed
REPORT_AVAILABLE true signed
AUTHORISATION true forged
`, nodetest.Run(t, "verify.mjs", args...))
}
