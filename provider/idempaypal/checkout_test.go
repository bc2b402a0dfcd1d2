package idempaypal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

var hosted = provider.Terms{Hosted: true, ReturnURL: "https://shop.test/return"}

func continuePayment(t *testing.T, s *adaptertest.Fixture) payment.Payment {
	p, err := s.A.Continue(background, first, nil)
	require.NoError(t, err)
	return p
}

func TestAnOrderExpiresAfterThreeHours(t *testing.T) {
	request := adaptertest.Request(provider.Terms{})
	request.ExpiresIn = 48 * time.Hour
	start := func(t *testing.T, s *adaptertest.Fixture) payment.Payment {
		p, err := s.A.Pay(background, first, request)
		require.NoError(t, err)
		return p
	}
	withFixture(t, "though the application would wait longer", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		start(t, s)
		time.Sleep(3*time.Hour - time.Minute)
		assert.Equal(t, payment.RequiresAction, s.Payment().Status)
		time.Sleep(2 * time.Minute)
		assert.Equal(t, payment.Canceled, s.Payment().Status)
	})
	withFixture(t, "a lookup finds that it is gone", func(t *testing.T, s *adaptertest.Fixture, f front) {
		start(t, s)
		f.Clock.Advance(3 * time.Hour)
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Canceled, s.Payment().Status)
	})
	withFixture(t, "a continue finds that it is gone", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Visit(start(t, s).Action.URL, false)
		f.Clock.Advance(3 * time.Hour)
		assert.Equal(t, payment.Canceled, continuePayment(t, s).Status)
	})
	withFixture(t, "a continue whose reply was lost has paid it", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Visit(start(t, s).Action.URL, false)
		require.NoError(t, f.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpContinue}))
		continuePayment(t, s)
		f.Clock.Advance(3 * time.Hour)
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
	})
}

func TestABuyersSecondTry(t *testing.T) {
	withFixture(t, "the declined funds are not tried again, and a new approval is completed", func(t *testing.T, s *adaptertest.Fixture, f front) {
		link := s.Pay(hosted).Action.URL
		s.Visit(link, true)
		s.Finish()
		time.Sleep(10 * time.Minute)
		p := s.Payment()
		require.Equal(t, payment.RequiresAction, p.Status)
		assert.Equal(t, "INSTRUMENT_DECLINED", p.Failure.Code)
		assert.Equal(t, 1, f.count(sim.OpContinue))

		s.Visit(link, false)
		s.Finish()
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
	})
	withFixture(t, "unless it was asked for, a decline is final at once", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		s.Visit(s.Pay(provider.Terms{}).Action.URL, true)
		assert.Equal(t, payment.Failed, continuePayment(t, s).Status)
	})
	withFixture(t, "a declined card ends its order", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		request := adaptertest.Request(provider.Terms{Instrument: "card:" + paypalsim.NeedsAction})
		request.RetryOnDecline = true
		p, err := s.A.Pay(background, first, request)
		require.NoError(t, err)
		s.Visit(p.Action.URL, true)
		assert.Equal(t, payment.Failed, continuePayment(t, s).Status)
	})
}

func TestAnApprovedOrderThatPayPalRefuses(t *testing.T) {
	for _, code := range []string{"TRANSACTION_BLOCKED_BY_PAYEE", "PAYER_ACCOUNT_RESTRICTED", "ORDER_EXPIRED", "PAYER_ACTION_REQUIRED"} {
		for name, terms := range map[string]provider.Terms{"link": {}, "hosted": hosted} {
			withFixture(t, "fails once: "+code+"/"+name, func(t *testing.T, s *adaptertest.Fixture, f front) {
				s.Visit(s.Pay(terms).Action.URL+"&issue="+code, false)
				s.Finish()
				time.Sleep(2 * time.Hour)
				p := s.Payment()
				require.Equal(t, payment.Failed, p.Status)
				assert.Equal(t, code, p.Failure.Code)
				assert.Equal(t, 1, f.count(sim.OpContinue))
			})
		}
	}
	withFixture(t, "with a code that idem does not know", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Visit(s.Pay(provider.Terms{}).Action.URL+"&issue=NOT_IN_THE_SPECIFICATION", false)
		s.Finish()
		assert.Equal(t, payment.ReasonUnknown, s.Payment().Attention)

		time.Sleep(5 * time.Hour)
		assert.Equal(t, payment.Canceled, s.Payment().Status, "the order has expired unpaid")
		keys := map[string]bool{}
		for _, call := range f.Calls() {
			if call.Operation == sim.OpContinue {
				keys[call.Key] = true
			}
		}
		assert.Len(t, keys, 1)
		assert.Less(t, f.count(sim.OpContinue), 20)
	})
}
