package sim_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/idemtest/sim"
)

func TestThePlainExportHasPayouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core := sim.NewCore(nil, nil)
		core.Move(sim.Movement{Kind: sim.Payout, ID: "po_1", Payment: "po_1", Reference: "ref", Amount: 1000, Currency: "USD"})
		core.Move(sim.Movement{Kind: sim.PayoutReversal, ID: "rv_1", Payment: "po_1", Amount: 250, Currency: "USD"})
		assert.Equal(t, []string{
			"provider_id,reference,type,amount,currency,date",
			"po_1,ref,transfer,10.00,USD,2000-01-01T00:00:00Z",
			"po_1,,transfer_returned,2.50,USD,2000-01-01T00:00:00Z",
		}, strings.Fields(string(core.PlainExport())))
	})
}
