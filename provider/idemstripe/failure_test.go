package idemstripe_test

import (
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
)

func TestAnUnexplained402FailsOnceAReplayAndALookupAgree(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusInternalServerError, Times: 1000}))
		assert.Equal(t, payment.Unknown, s.Pay(provider.Terms{Instrument: stripesim.RequestFails}).Status)
		time.Sleep(2 * time.Minute)
		require.ErrorIs(t, s.tryAnother(), payment.ErrOrderHeld, "with no lookup, a replay is not enough")

		s.stripe.ClearFaults()
		time.Sleep(5 * time.Minute)
		assert.Equal(t, "The payment could not be attempted.", s.expect(payment.Failed).Failure.Message)
		require.NoError(t, s.tryAnother())
	})
}

// TestAnUnexplained402GoesByTheLookup gives each operation a 402, once with no effect and once after it has run.
func TestAnUnexplained402GoesByTheLookup(t *testing.T) {
	for operation, perform := range map[string]func(shop) payment.Status{
		sim.OpCharge: func(s shop) payment.Status { return s.Pay(s.Subject.Pays).Status },
		sim.OpCapture: func(s shop) payment.Status {
			s.Pay(provider.Terms{Instrument: stripesim.Pays, MultipleCaptures: true})
			p, err := s.A.CapturePart(ctx, first, "c", adaptertest.USD(300))
			require.NoError(s.T, err)
			return p.Captures[0].Status
		},
		sim.OpRefund: func(s shop) payment.Status {
			s.Pay(s.Subject.Pays)
			r, err := s.Refund("R1", 300)
			require.NoError(s.T, err)
			return r.Status
		},
		sim.OpPayout: func(s shop) payment.Status {
			p, err := s.A.Payout(ctx, weekly, toSeller)
			require.NoError(s.T, err)
			return p.Status
		},
	} {
		for kind, want := range map[sim.FaultKind]payment.Status{sim.Refuse: payment.Failed, sim.SavedError: payment.Succeeded} {
			t.Run(operation+"/"+string(kind), func(t *testing.T) {
				inShop(t, func(t *testing.T, s shop) {
					require.NoError(t, s.stripe.Script(sim.Fault{Kind: kind, Operation: operation, Status: http.StatusPaymentRequired, Times: 100}))
					assert.Equal(t, payment.Unknown, perform(s))
					time.Sleep(2 * time.Minute)
					assert.Equal(t, want, perform(s))
				})
			})
		}
	}
}

var (
	weekly   = payment.PayoutID{Merchant: "shop", Case: "week 1"}
	toSeller = payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: "acct_1"}
)

func TestAPayoutFromAnEmptyBalanceFails(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		s.stripe.EmptyBalance = true
		p, err := s.A.Payout(ctx, weekly, toSeller)
		require.NoError(t, err)
		assert.Equal(t, payment.Failed, p.Status)
		assert.Equal(t, "balance_insufficient", p.Failure.Code)
	})
}

func TestAPayoutThatALateResendMadeIsFound(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Operation: sim.OpPayout, Times: 1000}))
		request := toSeller
		request.ConnectedAccount = "acct_2"
		_, err := s.A.Payout(ctx, weekly, request)
		require.NoError(t, err)
		s.Skip(3 * time.Hour)
		s.stripe.ClearFaults()
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpPayout}))
		s.Skip(2 * time.Hour)

		p, err := s.A.GetPayout(ctx, weekly)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, p.Status)
		require.Len(t, s.stripe.Ledger.Movements(), 1)
		assert.Equal(t, "acct_2", s.stripe.Ledger.Movements()[0].Account)
	})
}
