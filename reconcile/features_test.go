package reconcile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
)

func TestEachOfSeveralCapturesHasARow(t *testing.T) {
	everywhere(t, func(t *testing.T, s fixture) {
		terms := s.Subject.Pays
		terms.MultipleCaptures = true
		id := adaptertest.Attempt("1")
		if _, err := s.A.Pay(ctx, id, adaptertest.Request(terms)); err != nil {
			require.ErrorContains(t, err, "capture", "only a provider that has no multiple captures may refuse")
			return
		}
		s.Finish()
		for _, parcel := range []string{"first", "second"} {
			_, err := s.A.CapturePart(ctx, id, parcel, adaptertest.USD(300))
			require.NoError(t, err)
			s.Finish()
		}
		s.matches(s.Sim.Export())

		p := s.Payment()
		s.apply(plain(p, "$id,$ref,payment,3.00,USD"), "matched payment "+p.Order)
		s.apply(plain(p, "$id,$ref,payment,7.00,USD"), "amount_differs payment "+p.Order)
		assert.Equal(t, payment.Authorized, s.Payment().Status, "a report never ends the authorization")
	})
}

func TestTwoPartsOfAnOrderAreNoDuplicate(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		for _, attempt := range []string{"deposit", "balance"} {
			request := adaptertest.Request(s.Subject.Pays)
			request.OrderTotal = 2 * request.Amount
			_, err := s.A.Pay(ctx, adaptertest.Attempt(attempt), request)
			require.NoError(t, err)
		}
		s.matches(s.Sim.Export())
	})
}

func TestAReportBringsAPayoutsReversal(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		id := payment.PayoutID{Merchant: "shop", Case: "w01"}
		paid, err := s.A.Payout(ctx, id, payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: s.Subject.Sellers.First})
		require.NoError(t, err)
		s.apply(s.Sim.Export(), "matched transfer")

		// A reversal has an ID of its own, so only its transfer's metadata names the payout.
		reversal := []byte("reporting_category,source_id,payment_intent_id,gross,currency,created_utc,transfer_metadata[idem_reference]\n" +
			"transfer_reversal,trr_1,,8.00,usd,2027-03-16 12:00:00," + paid.Reference + "\n")
		s.apply(reversal, "reversed transfer_returned")
		paid, err = s.A.GetPayout(ctx, id)
		require.NoError(t, err)
		assert.Equal(t, payment.Reversed, paid.Status)
		s.matches(reversal)

		s.apply(plain(payment.Payment{}, "tr_other,,transfer,1.00,USD"))
		// This one has a reference of idem's, as after a restore that has lost its record.
		s.apply(plain(payment.Payment{}, "tr_lost,0123456789abcdef0123456789abcdef,transfer,1.00,USD"), "missing_here transfer")
	})
}

func TestPayPalsReportHasPayoutsAndSettlesNoneThatIsUnclaimed(t *testing.T) {
	at(t, "paypal", func(t *testing.T, s fixture) {
		pay := func(name, receiver string) func() payment.Payout {
			id := payment.PayoutID{Merchant: "shop", Case: name}
			_, err := s.A.Payout(ctx, id, payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: receiver})
			require.NoError(t, err)
			s.Finish()
			return func() payment.Payout {
				payout, err := s.A.GetPayout(ctx, id)
				require.NoError(t, err)
				return payout
			}
		}
		paid, unclaimed := pay("paid", s.Subject.Sellers.First), pay("unclaimed", paypalsim.UnregisteredReceiver)
		s.apply(s.Sim.Export(), "matched transfer", "matched transfer")
		assert.Equal(t, payment.Pending, unclaimed().Status)

		report := func(rows ...string) []byte {
			return []byte("CH,Transaction ID,Transaction Event Code,Transaction Debit or Credit,Custom Field,Gross Transaction Amount," +
				"Gross Transaction Currency,Transaction Completion Date,Invoice ID,PayPal Reference ID\n" +
				strings.Join(append(rows, ""), ",800,USD,2027/03/20 12:00:00 -0700,,\n"))
		}
		s.apply(report("SB,A1,T0001,DR,"+paid().Reference, "SB,A2,T0001,DR,"+paid().Reference), "matched transfer", "duplicate_charge transfer")
		s.apply(report("SB,B1,T1114,CR,"+unclaimed().Reference), "reversed transfer_returned")
		assert.Equal(t, payment.Pending, unclaimed().Status)
		s.apply(report("SB,C1,T1115,CR,"+paid().Reference), "reversed transfer_returned")
		assert.Equal(t, payment.Reversed, paid().Status)
		s.apply(report("SB,D1,T0001,DR,another system's"))
	})
}
