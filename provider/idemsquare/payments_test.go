package idemsquare_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/test/subjects"
)

func withFixture(t *testing.T, test func(*testing.T, *adaptertest.Fixture, *squaresim.Square)) {
	synctest.Test(t, func(t *testing.T) {
		s := adaptertest.NewFixture(t, new(subjects.Square()), nil)
		test(t, s, s.Sim.(*squaresim.Square))
	})
}

func attemptWith(t *testing.T, s *adaptertest.Fixture, attempt, instrument string) payment.Payment {
	p, err := s.A.Pay(t.Context(), adaptertest.Attempt(attempt), adaptertest.Request(provider.Terms{Instrument: instrument}))
	require.NoError(t, err)
	return p
}

func TestTheTokenOfADeclinedAttemptIsRejected(t *testing.T) {
	withFixture(t, func(t *testing.T, s *adaptertest.Fixture, _ *squaresim.Square) {
		assert.Equal(t, "GENERIC_DECLINE", attemptWith(t, s, "1", squaresim.DeclinesOnce).Failure.Code)
		resubmitted := attemptWith(t, s, "2", squaresim.DeclinesOnce)
		require.Equal(t, payment.Failed, resubmitted.Status)
		assert.Equal(t, "CARD_TOKEN_USED", resubmitted.Failure.Code)
		assert.Equal(t, payment.Succeeded, attemptWith(t, s, "3", squaresim.Pays).Status)
	})
}

func TestAUsedTokenProvesNothingAfterALostReply(t *testing.T) {
	withFixture(t, func(t *testing.T, s *adaptertest.Fixture, square *squaresim.Square) {
		require.NoError(t, square.Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge}))
		attemptWith(t, s, "1", squaresim.UsedToken)
		time.Sleep(time.Minute)
		assert.Equal(t, payment.ReasonUnknown, s.Payment().Attention)
	})
}

func TestADisputeHasItsReasonAndDueDate(t *testing.T) {
	withFixture(t, func(t *testing.T, s *adaptertest.Fixture, square *squaresim.Square) {
		require.NoError(t, square.OpenDispute(s.Pay(s.Subject.Pays).ProviderID))
		due := time.Now().Add(7 * 24 * time.Hour)
		s.Webhooks()
		dispute := s.Payment().Disputes[0]
		assert.Equal(t, "NO_KNOWLEDGE", dispute.Reason)
		assert.WithinDuration(t, due, dispute.DueBy, time.Second)
	})
}

func TestAListHasWhatWasMadeInItsPeriod(t *testing.T) {
	withFixture(t, func(t *testing.T, s *adaptertest.Fixture, square *squaresim.Square) {
		attemptWith(t, s, "too early", squaresim.Declines)
		time.Sleep(time.Hour)
		since := time.Now()
		id := attemptWith(t, s, "1", squaresim.Pays).ProviderID
		_, err := square.Refund(id, 200)
		require.NoError(t, err)
		square.Settle()
		require.NoError(t, square.OpenDispute(id))
		time.Sleep(time.Hour)

		var listed []string
		for n, err := range s.Adapter().(report.Lister).List(t.Context(), since, time.Now()) {
			require.NoError(t, err)
			assert.Equal(t, id, n.PaymentID)
			assert.WithinDuration(t, since, n.At, time.Second)
			listed = append(listed, fmt.Sprint(n.Subject, " ", n.State, " ", n.Money.Amount))
		}
		assert.Equal(t, []string{"payment succeeded 1000", "refund succeeded 200", "dispute pending 1000"}, listed)
	})
}
