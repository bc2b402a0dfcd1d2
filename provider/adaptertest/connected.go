package adaptertest

import (
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

func connectedAccountCases() cases {
	return cases{
		"ConnectedAccount/EveryCall": everyCallIsTheSellers, "ConnectedAccount/Lookups": lookupsOfTwoSellers,
		"ConnectedAccount/Missing": missingConnectedAccount, "ConnectedAccount/Forgery": eventOfAnotherSeller,
	}
}

func onAccount(terms provider.Terms, account string) provider.Terms {
	terms.ConnectedAccount = account
	return terms
}

func everyCallIsTheSellers(s *Fixture) {
	seller := s.Subject.Sellers.First
	terms := onAccount(s.Subject.Pays, seller)
	terms.Manual = true
	p := s.Pay(terms)
	assert.Equal(s.T, seller, p.ConnectedAccount)
	_, err := s.A.Capture(background, first, "c", USD(1000))
	require.NoError(s.T, err)
	s.Finish()

	require.NoError(s.T, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpRefund}))
	_, err = s.Refund("R1", 300)
	require.NoError(s.T, err)
	s.loseWebhooks()
	s.refunded(1, 300)

	// Only the seller's webhooks tell of these.
	_, err = s.Sim.Refund(p.ProviderID, 200)
	require.NoError(s.T, err)
	s.refunded(2, 500)
	require.NoError(s.T, s.Sim.Reverse(p.ProviderID))
	s.Finish()
	assert.EqualValues(s.T, 500, s.requireStatus(payment.Succeeded, 1000).Disputed)

	for _, call := range s.Sim.State().Calls() {
		assert.Equal(s.T, seller, call.Account, call.Endpoint)
	}
}

// lookupsOfTwoSellers leaves a payment unknown on each of three accounts at once, with no webhooks.
func lookupsOfTwoSellers(s *Fixture) {
	accounts := []string{s.Subject.Sellers.First, "", s.Subject.Sellers.Second}
	require.NoError(s.T, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge, Times: len(accounts)}))
	idOn := func(account string) payment.ID {
		return payment.ID{Merchant: "shop", Order: "on " + account, Attempt: "1"}
	}
	for _, account := range accounts {
		_, err := s.A.Pay(background, idOn(account), Request(onAccount(s.Subject.Pays, account)))
		require.NoError(s.T, err)
	}
	time.Sleep(30 * time.Second)

	charges := s.Sim.State().Ledger.Charges()
	require.Len(s.T, charges, len(accounts))
	for i, account := range accounts {
		p, err := s.A.Get(background, idOn(account))
		require.NoError(s.T, err)
		assert.Equal(s.T, payment.Succeeded, p.Status, account)
		assert.Equal(s.T, []string{account, p.ProviderID}, []string{charges[i].Account, charges[i].Payment})
	}
}

func missingConnectedAccount(s *Fixture) {
	s.Pay(onAccount(s.Subject.Pays, s.Subject.Sellers.Missing))
	assert.NotEmpty(s.T, s.requireStatus(payment.Failed, 0).Failure.Code)
	s.orderIsFree(true)
}

// eventOfAnotherSeller has a seller put the reference of an unpaid payment on a payment of their own.
func eventOfAnotherSeller(s *Fixture) {
	// Another store derives the same reference for the same order.
	elsewhere := NewFixture(s.T, s.Subject, nil)
	paid, err := s.Start(elsewhere.DB, nil).Pay(background, first, Request(onAccount(s.Subject.Pays, s.Subject.Sellers.Second)))
	require.NoError(s.T, err)
	unpaid := s.Pay(onAccount(s.Subject.Pending, s.Subject.Sellers.First))
	require.Equal(s.T, paid.Reference, unpaid.Reference)

	s.Webhooks()
	p := s.Payment()
	assert.Equal(s.T, payment.Pending, p.Status)
	assert.Equal(s.T, unpaid.ProviderID, p.ProviderID)
}
