package adaptertest

import (
	"slices"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// secondTryCases are for a buyer who is declined, on each kind of form or page that the provider has.
func secondTryCases(subject *Subject, simulator sim.Simulator, description *provider.Description) cases {
	forms := map[string]provider.Terms{}
	for name, terms := range subject.Checkouts {
		if !slices.Contains(subject.Uncancellable, name) && !slices.Contains(subject.FinalDeclines, name) {
			forms[name] = terms
		}
	}
	if description.LongestCheckout > 0 {
		forms["Hosted"] = subject.hosted()
	}
	if _, ok := simulator.(sim.FormPayer); ok {
		forms["Form"] = provider.Terms{}
		forms["DeclinedAtOnce"] = subject.Declines
	}

	all := cases{}
	for name, terms := range forms {
		request := Request(terms)
		request.ReturnURL = returnURL
		request.RetryOnDecline = !terms.Hosted
		all["SecondTry/"+name+"/Pays"] = func(s *Fixture) { secondTryPays(s, request) }
		all["SecondTry/"+name+"/NewAttempt"] = func(s *Fixture) { newAttemptCancelsDeclined(s, request) }
	}
	return all
}

// tryToPay plays a buyer who does what an action says.
func (s *Fixture) tryToPay(action *provider.Action, declined bool) {
	var details []byte
	if action.URL != "" {
		details = s.Visit(action.URL, declined)
	} else {
		// A form that has been closed refuses the buyer, and the ledger shows whether it did.
		_ = s.Sim.(sim.FormPayer).PayOnForm(s.Payment().ProviderID, declined)
	}
	_, err := s.A.Continue(background, first, details)
	require.NoError(s.T, err)
	s.Finish()
}

// declineBuyer starts a payment whose buyer is declined, and returns what they are to do next.
func (s *Fixture) declineBuyer(request payment.Request) *provider.Action {
	p, err := s.A.Pay(background, first, request)
	require.NoError(s.T, err)
	s.requireStatus(payment.RequiresAction, 0)
	s.tryToPay(p.Action, true)
	return s.requireStatus(payment.RequiresAction, 0).Action
}

func secondTryPays(s *Fixture, request payment.Request) {
	s.tryToPay(s.declineBuyer(request), false)
	s.replayWebhooks()
	p := s.requireStatus(payment.Succeeded, 1000)
	assert.Nil(s.T, p.Failure)
	assert.Empty(s.T, p.Reasons)
	s.emitted(p.ID, "payment.succeeded")
	assert.NotContains(s.T, s.Events(p.ID), "payment.failed")
}

func newAttemptCancelsDeclined(s *Fixture, request payment.Request) {
	action := s.declineBuyer(request)
	require.NotNil(s.T, s.Payment().Failure)
	s.orderIsFree(true)
	s.tryToPay(action, false)
	s.requireStatus(payment.Failed, 0)
}
