package payment_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func (s fixture) requireHeld() {
	_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), adaptertest.Request(s.Subject.Pays))
	require.ErrorIs(s.t, err, payment.ErrOrderHeld)
}

func TestDisputeThatIsLostAndThenWonIsRefundableAgain(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, s fixture) {
		s.Pay(s.Subject.Pays)
		s.Finish()
		disputer, charged := s.Sim.(sim.Disputer), s.Sim.State().Ledger.Charges()[0].Payment
		require.NoError(t, disputer.OpenDispute(charged))
		s.Finish()
		require.NoError(t, disputer.LoseDispute(charged))
		s.Finish()
		require.Equal(t, payment.DisputeLost, s.Payment().Disputes[0].Status)
		require.Zero(t, s.Payment().Refundable)
		s.requireHeld()

		require.NoError(t, disputer.WinDispute(charged))
		s.Finish()
		assert.EqualValues(t, 1000, s.Payment().Refundable)
		assert.Subset(t, s.Events(first.String()), []string{"payment.disputed", "payment.dispute_lost", "payment.dispute_won"})
		assert.Empty(t, s.attention())
	})
}

func TestRetryFindsADisputeWhoseLastWebhookNeverCame(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		require.NoError(t, s.Sim.Reverse(p.ProviderID))
		s.Finish()
		require.NoError(t, s.Sim.(sim.Disputer).WinDispute(p.ProviderID))
		detail, err := s.A.Retry(ctx, p.ID, "on-call", "the dashboard shows a win", 0)
		require.NoError(t, err)
		assert.EqualValues(t, 1000, detail.Payment.Refundable)
	})
}

func TestCaptureThatFailsLateHoldsTheOrderUntilAdyenRepairsIt(t *testing.T) {
	adyen := subjects.Adyen()
	for _, manual := range []bool{false, true} {
		for _, newID := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				s, terms := fixture{adaptertest.NewFixture(t, &adyen, nil), t}, adyen.Pays
				terms.Manual = manual
				p := s.Pay(terms)
				if manual {
					_, err := s.A.Capture(ctx, first, "C", usd(1000))
					require.NoError(t, err)
				}
				s.Finish()
				retrier := s.Sim.(sim.Retrier)
				require.NoError(t, retrier.FailCapture(p.ProviderID))
				s.Finish()
				require.Equal(t, []payment.Reason{payment.ReasonLateFailure}, s.attention())
				s.requireHeld()

				require.NoError(t, retrier.RetryCapture(p.ProviderID, newID))
				s.Finish()
				assert.EqualValues(t, 1000, s.Payment().Refundable)
				assert.Empty(t, s.attention())
			})
		}
	}
}
