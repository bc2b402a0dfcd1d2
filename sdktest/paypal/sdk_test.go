package paypal

import (
	"fmt"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/test/nodetest"
)

func TestNodeSDK(t *testing.T) {
	paypal := paypalsim.New()
	server := httptest.NewServer(sim.WithControl(paypal))
	defer server.Close()

	scanned := nodetest.Run(t, "payments.mjs", server.URL, paypalsim.Pays, paypalsim.Declines)
	assert.Equal(t, "saved 10.00\nback -2.50\npresent 10.00\nheld 4.00\nfirst 3.00\nlast 3.00\n", scanned)
	assert.Equal(t, []string{"charge 1000 saved", "refund 250 back", "charge 1000 present", "charge 400 held", "charge 300 first", "charge 300 last"}, movements(paypal))
}

func TestPayoutsSDK(t *testing.T) {
	paypal := paypalsim.New()
	server := httptest.NewServer(sim.WithControl(paypal))
	defer server.Close()

	nodetest.Run(t, "payouts.mjs", server.URL, paypalsim.LockedReceiver, paypalsim.UnregisteredReceiver)
	assert.Equal(t, []string{"payout 800 item 0", "payout 800 item 2", "payout_reversal 800 item 2", "payout_reversal 800 item 0"}, movements(paypal))
}

func movements(paypal *paypalsim.PayPal) (ledger []string) {
	for _, m := range paypal.Ledger.Movements() {
		ledger = append(ledger, fmt.Sprint(m.Kind, " ", m.Amount, " ", m.Reference))
	}
	return ledger
}
