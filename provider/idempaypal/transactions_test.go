package idempaypal_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
)

// fetch waits until PayPal lists all that has happened, and applies that.
func fetch(t *testing.T, s *adaptertest.Fixture) reconcile.Summary {
	time.Sleep(paypalsim.ScanLag + 10*time.Minute)
	summary, err := reconcile.New(s.DB, s.A, reconcile.Config{}).Fetch(background, "it", time.Now().Add(-48*time.Hour), time.Now(), reconcile.Options{Apply: true})
	require.NoError(t, err)
	return summary
}

func TestReconcilingByTheTransactionSearch(t *testing.T) {
	withFixture(t, "a chargeback and its return", func(t *testing.T, s *adaptertest.Fixture, f front) {
		id := s.Pay(wallet).ProviderID
		require.NoError(t, f.OpenDispute(id))
		require.NoError(t, f.LoseDispute(id))
		fetch(t, s)
		assert.EqualValues(t, 1000, s.Payment().Disputed)
		require.NoError(t, f.WinDispute(id))
		fetch(t, s)
		assert.Zero(t, s.Payment().Disputed)
		assert.Zero(t, fetch(t, s).Differences)
	})
	withFixture(t, "a payout and its reversal", func(t *testing.T, s *adaptertest.Fixture, f front) {
		id := payOut(t, s.A, seller).ProviderID
		s.Finish()
		summary := fetch(t, s)
		assert.Equal(t, [2]int{1, 0}, [2]int{summary.Counts[reconcile.Matched], summary.Differences})
		require.NoError(t, f.ReversePayout(id, 800))
		fetch(t, s)
		requirePayout(t, s, payment.Reversed)
	})
	withFixture(t, "an unclaimed payout stays pending", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		payOut(t, s.A, paypalsim.UnregisteredReceiver)
		s.Finish()
		assert.Zero(t, fetch(t, s).Differences)
		requirePayout(t, s, payment.Pending)
	})
	withFixture(t, "a seller's payment and its refund are not missing", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		s.Pay(provider.Terms{Instrument: paypalsim.Pays, Beneficiary: seller})
		_, err := s.Refund("R1", 100)
		require.NoError(t, err)
		summary := fetch(t, s)
		assert.Equal(t, [2]int{0, 0}, [2]int{summary.Rows, summary.Differences})
	})
	withFixture(t, "several captures", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		s.Pay(provider.Terms{Instrument: paypalsim.Pays, MultipleCaptures: true})
		for _, parcel := range []string{"1", "2"} {
			_, err := s.A.CapturePart(background, first, parcel, adaptertest.USD(300))
			require.NoError(t, err)
		}
		summary := fetch(t, s)
		assert.Equal(t, [2]int{2, 0}, [2]int{summary.Counts[reconcile.Matched], summary.Differences})
	})
	withFixture(t, "a capture's ID does not become the payment's", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge}))
		s.Pay(wallet)
		f.Clock.Advance(paypalsim.ScanLag)
		_, err := reconcile.New(s.DB, s.A, reconcile.Config{}).Fetch(background, "it", time.Now().Add(-time.Hour), time.Now().Add(time.Hour), reconcile.Options{Apply: true})
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		s.Finish()
		assert.Equal(t, "ORD00000000000001", s.Payment().ProviderID)
		assert.Empty(t, s.Payment().Reasons)
	})
}

func TestAListCoversLongAndBusyPeriods(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, f front) {
		f.ScanLimit = 3
		since := time.Now()
		var want, listed []string
		for i := range 20 {
			_, err := s.A.Pay(background, payment.ID{Merchant: "shop", Order: fmt.Sprint(i), Attempt: "1"}, adaptertest.Request(wallet))
			require.NoError(t, err)
			want = append(want, f.Ledger.Charges()[i].ID)
			// The eleventh falls on the end of the first span.
			f.Clock.Advance(31 * 24 * time.Hour / 10)
		}
		for n, err := range s.Adapter().(report.Lister).List(background, since, f.Clock.Now()) {
			require.NoError(t, err)
			listed = append(listed, n.ID)
		}
		assert.Equal(t, want, listed)
	})
}

func TestAnActivityDownloadIsNamed(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		for _, header := range []string{
			`"Date","Time","TimeZone","Name","Type","Status","Currency","Gross","Fee","Net","Transaction ID","Reference Txn ID","Invoice Number"`,
			`Date;Time;Time zone;Name;Type;Status;Currency;Amount;Receipt ID;Balance`,
		} {
			_, err := reconcile.RunStream(background, s.A, "it", strings.NewReader("\ufeff"+header+"\n"), reconcile.Options{})
			assert.ErrorContains(t, err, "this is PayPal's activity download: download PayPal's settlement (STL) report instead, which has the columns CH, Transaction ID")
		}
	})
}
