package adaptertest

import (
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
)

var weekly = payment.PayoutID{Merchant: "shop", Case: "seller-7/2027-w01"}

func payoutCases() cases {
	return cases{
		"Payout/Once": payoutOnce, "Payout/Missing": payoutToMissingSeller, "Payout/Options": payoutOptions,
		"Payout/Reversal": payoutReversal, "Payout/NoWebhooks": payoutWithNoWebhooks,
	}.addFaults("Payout", survivePayout)
}

func payoutTo(beneficiary string) payment.PayoutRequest {
	return payment.PayoutRequest{Provider: "it", Money: USD(800), Beneficiary: beneficiary}
}

func (s *Fixture) payOut(instance *payment.Service) error {
	_, err := instance.Payout(background, weekly, payoutTo(s.Subject.Sellers.First))
	return err
}

// requirePayout checks the payout's status, and how much the provider really paid out.
func (s *Fixture) requirePayout(status payment.Status, paid int64) payment.Payout {
	p, err := s.B.GetPayout(background, weekly)
	require.NoError(s.T, err)
	detail, _ := s.B.Detail(background, p.ID)
	require.Equal(s.T, status, p.Status, "%+v\n%s", detail.History, detail.Reply)
	assert.Empty(s.T, p.Reasons)
	_, sum := s.Moved(sim.Payout)
	assert.Equal(s.T, paid, sum, "paid out")
	return p
}

func payoutOnce(s *Fixture) {
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() { assert.NoError(s.T, s.payOut([]*payment.Service{s.A, s.B}[i%2])) })
	}
	all.Wait()
	_, err := s.A.Payout(background, weekly, payoutTo(s.Subject.Sellers.Second))
	require.ErrorIs(s.T, err, payment.ErrMismatch)

	s.Finish()
	s.replayWebhooks()
	p := s.requirePayout(payment.Succeeded, 800)
	s.emitted(p.ID, "payout.succeeded")
	assert.NotEmpty(s.T, p.ProviderID)
	moved := s.Sim.State().Ledger.Movements()[0]
	assert.Equal(s.T, []string{s.Subject.Sellers.First, p.Reference}, []string{moved.Beneficiary, moved.Reference})
	assert.Empty(s.T, s.failed, "webhooks that could not be taken in")
}

func payoutToMissingSeller(s *Fixture) {
	_, err := s.A.Payout(background, weekly, payoutTo(s.Subject.Sellers.Missing))
	require.NoError(s.T, err)
	s.Finish()
	p := s.requirePayout(payment.Failed, 0)
	assert.NotEmpty(s.T, p.Failure.Code)
	s.emitted(p.ID, "payout.failed")
}

// payoutOptions tries each provider's names for the amount and the seller. They are refused, or else change nothing.
func payoutOptions(s *Fixture) {
	other := s.Subject.Sellers.Second
	for _, options := range []string{
		`{"amount":1}`, `{"destination":"` + other + `"}`, `{"items":[{"receiver":"` + other + `"}]}`,
		`{"items":[{},{"receiver":"` + other + `","amount":{"currency":"USD","value":"5.00"}}]}`,
	} {
		request := payoutTo(s.Subject.Sellers.First)
		request.Options = []byte(options)
		if _, err := s.A.Payout(background, payment.PayoutID{Merchant: "shop", Case: options}, request); err != nil {
			require.ErrorContains(s.T, err, "options")
		}
	}
	s.Finish()
	for _, m := range s.Sim.State().Ledger.Movements() {
		assert.Equal(s.T, s.Subject.Sellers.First, m.Beneficiary)
		assert.EqualValues(s.T, 800, m.Amount)
	}
}

func payoutReversal(s *Fixture) {
	reverser, ok := s.Sim.(sim.PayoutReverser)
	if !ok {
		return
	}
	require.NoError(s.T, s.payOut(s.A))
	s.Finish()
	p := s.requirePayout(payment.Succeeded, 800)
	if !s.Subject.WholeReversals {
		require.NoError(s.T, reverser.ReversePayout(p.ProviderID, 300))
		s.Finish()
		p = s.requirePayout(payment.Succeeded, 800)
		assert.EqualValues(s.T, 300, p.Reversed)
	}
	require.NoError(s.T, reverser.ReversePayout(p.ProviderID, 800-p.Reversed))
	s.Finish()
	s.replayWebhooks()
	require.NoError(s.T, s.payOut(s.A))
	assert.EqualValues(s.T, 800, s.requirePayout(payment.Reversed, 800).Reversed)
	s.emitted(p.ID, "payout.reversed")
}

// payoutWithNoWebhooks leaves only a lookup to find a payout whose reply was an error.
func payoutWithNoWebhooks(s *Fixture) {
	require.NoError(s.T, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpPayout}))
	require.NoError(s.T, s.payOut(s.A))
	s.Sim.Settle()
	time.Sleep(10 * time.Minute)
	s.requirePayout(payment.Succeeded, 800)
}

func survivePayout(s *Fixture, f fault) {
	s.performWithFault(sim.OpPayout, f, s.payOut)
	s.Finish()
	s.Finish()
	s.emitted(s.requirePayout(payment.Succeeded, 800).ID, "payout.succeeded")
}
