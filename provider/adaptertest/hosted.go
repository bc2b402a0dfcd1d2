package adaptertest

import (
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

const returnURL = "https://shop.test/return"

// hosted names the usual customer, since some providers make no page without one.
func (s *Subject) hosted() provider.Terms {
	return provider.Terms{Hosted: true, Customer: s.Pays.Customer, ReturnURL: returnURL}
}

func hostedCases(description *provider.Description) cases {
	// Subject.Uncancellable may have this name too.
	const name = "hosted"
	all := cases{
		"Hosted/Returns":      func(s *Fixture) { buyerReturns(s, name, s.Subject.hosted()) },
		"Hosted/NeverReturns": func(s *Fixture) { buyerNeverReturns(s, name, s.Subject.hosted()) },
		"Hosted/Leaves":       func(s *Fixture) { buyerLeaves(s, name, s.Subject.hosted()) },
	}
	if !description.DeclineKeepsOpen {
		all["Hosted/Fails"] = func(s *Fixture) { buyerFails(s, name, s.Subject.hosted()) }
	}
	if description.Lookups {
		all["Hosted/NoWebhooks"] = paidWithNoWebhooks
		all["Hosted/CancelComesTooLate"] = cancelComesTooLate
	}
	return all.addFaults("Hosted", surviveHostedCheckout)
}

func paidWithNoWebhooks(s *Fixture) {
	s.Visit(s.checkout(s.Subject.hosted()), false)
	time.Sleep(10 * time.Minute)
	s.emitted(s.requireStatus(payment.Succeeded, 1000).ID, "payment.succeeded")
}

// cancelComesTooLate cancels a checkout that the buyer has just finished. The order is freed only if
// no money has moved.
func cancelComesTooLate(s *Fixture) {
	s.Visit(s.checkout(s.Subject.hosted()), false)
	_, err := s.A.Cancel(background, first)
	require.NoError(s.T, err)
	_, charged := s.Moved(sim.Charge)
	if charged > 0 {
		s.orderIsFree(false)
	}
	s.Finish()
	if charged > 0 {
		assert.Empty(s.T, s.requireStatus(payment.Succeeded, 1000).Reasons)
	} else {
		s.requireStatus(payment.Canceled, 0)
	}
}

// surviveHostedCheckout checks that the buyer gets a link that works, or else that the order is freed.
func surviveHostedCheckout(s *Fixture, f fault) {
	s.performWithFault(sim.OpCharge, f, func(instance *payment.Service) error {
		_, err := instance.Pay(background, first, Request(s.Subject.hosted()))
		return err
	})
	s.Finish()
	s.Finish()
	if p := s.Payment(); p.Status == payment.RequiresAction {
		_, err := s.A.Continue(background, first, s.Visit(p.Action.URL, false))
		require.NoError(s.T, err)
		s.Finish()
		assert.Empty(s.T, s.requireStatus(payment.Succeeded, 1000).Reasons)
		return
	}
	s.Skip(3 * time.Hour)
	s.requireStatus(payment.Failed, 0)
	s.orderIsFree(true)
}
