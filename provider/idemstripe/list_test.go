package idemstripe_test

import (
	"bytes"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
)

// trade captures 700 of a hosted payment in two parts, refunds 100, has the rest disputed, and pays out 800, of which 200 comes back.
func (s shop) trade() {
	terms := hosted
	terms.MultipleCaptures = true
	s.payOnPage(s.Pay(terms), stripesim.Pays)
	s.Webhooks()
	_, err := s.A.CapturePart(ctx, first, "1", adaptertest.USD(300))
	require.NoError(s.T, err)
	_, err = s.A.Capture(ctx, first, "2", adaptertest.USD(400))
	require.NoError(s.T, err)
	_, err = s.Refund("R1", 100)
	require.NoError(s.T, err)
	require.NoError(s.T, s.stripe.OpenDispute("pi_1"))
	payout, err := s.A.Payout(ctx, weekly, toSeller)
	require.NoError(s.T, err)
	require.NoError(s.T, s.stripe.ReversePayout(payout.ProviderID, 200))
	s.Finish()
}

func TestADisputeHasItsReasonAndDueDate(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		dueBy := time.Now().Add(14 * day).UTC()
		s.trade()
		assert.Equal(t, []payment.Dispute{{ID: "dp_1", Amount: 600, Status: payment.DisputeOpen, Reason: "fraudulent", DueBy: dueBy}}, s.Payment().Disputes)
	})
}

func TestTheReportMatchesCapturesAndTransfers(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		s.trade()
		var found []string
		_, err := reconcile.Run(ctx, s.A, "it", bytes.NewReader(s.stripe.Export()), reconcile.Options{Each: func(f reconcile.Finding) error {
			found = append(found, fmt.Sprint(f.Outcome, " ", f.Type))
			return nil
		}})
		require.NoError(t, err)
		assert.ElementsMatch(t, []string{
			"matched payment", "matched payment", "matched refund", "matched chargeback", "matched transfer", "matched transfer_returned",
		}, found)
	})
}

func TestListYieldsWhatWasMadeInThePeriod(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		since := time.Now().UTC()
		s.trade()
		until := time.Now()
		for range 150 {
			s.postAsOldClient(intents+"/"+s.postAsOldClient(intents, authorization)+"/capture", "amount_to_capture=700")
		}
		lister := s.Adapter().(report.Lister)

		var listed []string
		for n, err := range lister.List(ctx, since, until) {
			require.NoError(t, err)
			assert.Equal(t, since, n.At)
			listed = append(listed, fmt.Sprint(n.Subject, " ", n.State, " ", n.Money.Amount))
		}
		assert.Equal(t, []string{"payment succeeded 700", "refund succeeded 100", "dispute pending 600", "payout succeeded 800", "payout reversed 200"}, listed)

		later := map[provider.Subject]int{}
		for n, err := range lister.List(ctx, until, until.Add(time.Millisecond)) {
			require.NoError(t, err)
			later[n.Subject]++
		}
		assert.Equal(t, map[provider.Subject]int{provider.OfPayment: 150}, later, "two pages, and no release")

		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusForbidden}))
		var errs []error
		for _, err := range lister.List(ctx, since, until) {
			errs = append(errs, err)
		}
		require.Len(t, errs, 1)
		assert.True(t, provider.IsStatus(errs[0], http.StatusForbidden))
	})
}
