package paypalsim_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
)

func TestScanLagsThreeHours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const (
			path  = "/v1/reporting/transactions?end_date=2000-01-02T00:00:00-0000&start_date="
			scan  = path + "1999-12-31T00:00:00Z"
			first = "transaction_details.0.transaction_info."
		)
		m := newMerchant(t)
		payment := idOf(m.charge(paypalsim.Pays, "a"))
		m.authorize(paypalsim.Pays, "b")
		m.Clock.Advance(time.Hour)
		require.NoError(t, m.Reverse(payment))

		m.Clock.Advance(2*time.Hour - time.Second)
		m.get(scan).is(200).has("total_items", "0")
		m.get(path + "2000-01-01T00:00:00Z").is(404)
		m.Clock.Advance(time.Second)
		m.get(scan).has("total_items", "1").has(first+"transaction_id", payment).has(first+"invoice_id", "a").has(first+"transaction_status", "S")
		m.get(scan+"&balance_affecting_records_only=N").has("total_items", "2")

		m.Clock.Advance(time.Hour)
		next := m.get(scan+"&page_size=1").has("total_pages", "2").has(first+"transaction_status", "V").at("links.0.href")
		m.get(next).has(first+"transaction_event_code", "T1106").has(first+"transaction_amount.value", "-10.00").
			has(first+"paypal_reference_id", payment).has("links.0", "")
		m.get(scan+"&transaction_id="+payment).has("total_items", "1")
		m.get(path+"2000-01-01T00:00:01Z").has("total_items", "1")
		for _, wrong := range []string{path, path + "1999-12-01T00:00:00Z", scan + "&page=0", scan + "&page_size=501"} {
			m.get(wrong).is(400)
		}
	})
}

func TestExport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMerchant(t)
		require.NoError(t, m.Script(sim.Fault{Kind: sim.LateReversal}))
		payment := idOf(m.charge(paypalsim.Pays, "a"))
		m.post(orders, "k", strings.NewReplacer("USD", "HUF", "10.00", "500").Replace(vaulted("CAPTURE", "card", paypalsim.Pays, "b"))).is(201)
		failed, err := m.Refund(payment, 100)
		require.NoError(t, err)
		require.NoError(t, m.FailRefund(failed))
		_, err = m.Refund(payment, 250)
		require.NoError(t, err)
		m.Resume()

		rows := strings.Split(strings.ReplaceAll(string(m.Export()), "1999/12/31 17:00:00 -0700", "T"), "\n")
		assert.Equal(t, []string{
			"SB,CAP00000000000001,a,,,T0006,T,T,CR,1000,USD,DR,30,USD,",
			"SB,CAP00000000000002,b,,,T0005,T,T,CR,50000,HUF,DR,1500,HUF,",
			"SB,REF00000000000002,a,CAP00000000000001,TXN,T1107,T,T,DR,250,USD,DR,0,USD,",
			"SB,REF00000000000003,a,CAP00000000000001,TXN,T1106,T,T,DR,750,USD,DR,0,USD,",
			"SB,OUT00000000000001,,,,T0400,T,T,DR,48500,HUF,DR,0,HUF,",
			"SF,5",
		}, rows[4:10])
		assert.Equal(t, strings.Count(rows[4], ","), strings.Count(rows[3], ","), "a heading for each column")
	})
}
