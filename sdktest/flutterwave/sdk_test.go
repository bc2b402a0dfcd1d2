package flutterwave_test

import (
	"fmt"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/test/nodetest"
)

func TestNodeSDK(t *testing.T) {
	flutterwave := flutterwavesim.New()
	flutterwave.AutoSettle = true
	require.NoError(t, flutterwave.Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge}))
	server := httptest.NewServer(flutterwave)
	defer server.Close()

	nodetest.Run(t, "calls.mjs", server.URL, flutterwavesim.Pays, flutterwavesim.Declines, flutterwavesim.NeedsAction,
		flutterwavesim.Expired, flutterwavesim.Cancelled, flutterwavesim.PendingValidation)

	var moves []string
	for _, m := range flutterwave.Ledger.Movements() {
		moves = append(moves, fmt.Sprintf("%s %d %s", m.Kind, m.Amount, m.Reference))
	}
	assert.Equal(t, []string{
		"charge 250050 order-1", "charge 250050 order-1", "charge 250050 order-3",
		"refund 100000 order-1", "refund 100000 order-1",
	}, moves)
}
