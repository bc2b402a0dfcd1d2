package payment_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

// withoutCredentials is an instance that has no provider, as an operator's command may be.
func (s fixture) withoutCredentials() *payment.Service {
	service, err := payment.New(s.DB, payment.Config{})
	require.NoError(s.t, err)
	return service
}

// payUnseen makes the first attempt, which is charged without idem learning of it, and returns its
// ID at the provider. The instances cannot reach the provider until its faults are cleared.
func (s fixture) payUnseen() (providerID string) {
	s.silence()
	require.Equal(s.t, payment.Unknown, s.Pay(s.Subject.Pays).Status)
	events := s.Sim.State().Events()
	return events[len(events)-1].Payment
}

func (s fixture) payOther() payment.Payment {
	p, err := s.A.Pay(ctx, id("shop", "other", "1"), adaptertest.Request(s.Subject.Pays))
	require.NoError(s.t, err)
	return p
}

func succeededAs(providerID string) payment.Resolution {
	resolution := as(payment.AsSucceeded)
	resolution.ProviderID = providerID
	return resolution
}

func (s fixture) refundedPayment() string {
	s.Sim.Settle()
	for _, m := range s.Sim.State().Ledger.Movements() {
		if m.Kind == sim.Refund {
			return m.Payment
		}
	}
	return ""
}

func TestOperatorCannotGiveAPaymentAnothersID(t *testing.T) {
	onStripe(t, func(s fixture) {
		other, err := s.A.Detail(ctx, s.payOther().ID)
		require.NoError(t, err)
		require.NotEmpty(t, other.Aliases, "its charge's ID")
		stranger, err := s.service(payment.Config{Prefix: "another application"}, testAccount).Pay(ctx, first, pays)
		require.NoError(t, err)
		own := s.payUnseen()
		s.Sim.State().ClearFaults()

		for wrong, why := range map[string]string{
			other.Payment.ProviderID: "belongs to pay:shop:other:1", other.Aliases[0]: "belongs to pay:shop:other:1",
			stranger.ProviderID: "has the reference", "pi_mistyped": "has no payment with that ID",
		} {
			_, err := s.A.Resolve(ctx, first.String(), succeededAs(wrong))
			require.ErrorIs(t, err, operator.ErrRefused)
			assert.ErrorContains(t, err, why)
		}
		require.Equal(t, payment.Unknown, s.Payment().Status)

		_, err = s.A.Resolve(ctx, first.String(), succeededAs(s.Sim.State().Ledger.Charges()[2].ID))
		require.NoError(t, err)
		assert.Equal(t, own, s.Payment().ProviderID, "a charge's ID gives way to the payment's")
	})
}

func TestIDThatCouldNotBeCheckedIsCheckedBeforeARefund(t *testing.T) {
	onStripe(t, func(s fixture) {
		stranger, err := s.service(payment.Config{Prefix: "another application"}, testAccount).Pay(ctx, first, pays)
		require.NoError(t, err)
		own := s.payUnseen()
		_, err = s.withoutCredentials().Resolve(ctx, first.String(), succeededAs(stranger.ProviderID))
		require.NoError(t, err)
		_, err = s.Refund("R", 100)
		require.ErrorIs(t, err, payment.ErrLookup)

		s.Sim.State().ClearFaults()
		_, err = s.Refund("R", 100)
		require.ErrorIs(t, err, provider.ErrNoProviderID)
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.Payment().Reasons)

		_, err = s.withoutCredentials().Resolve(ctx, first.String(), succeededAs(own))
		require.NoError(t, err)
		_, err = s.Refund("R", 100)
		require.NoError(t, err)
		assert.Equal(t, own, s.refundedPayment())
	})
}

func TestWrongIDIsFoundOutAndCorrectedWithNoLookups(t *testing.T) {
	adyen := subjects.Adyen()
	synctest.Test(t, func(t *testing.T) {
		s := fixture{adaptertest.NewFixture(t, &adyen, nil), t}
		own := s.payUnseen()
		s.Sim.State().ClearFaults()
		s.silence()
		other := s.payOther()
		othersEvent := s.Sim.State().Events()[1]
		_, err := s.A.Resolve(ctx, first.String(), succeededAs(othersEvent.Payment))
		require.NoError(t, err)

		s.ApplyWebhook("it", othersEvent)
		assert.Equal(t, []payment.Reason{payment.ReasonIDConflict, payment.ReasonIDConflict}, s.attention())
		_, err = s.Refund("R", 100)
		require.ErrorIs(t, err, payment.ErrWrongStatus)

		_, err = s.A.Resolve(ctx, first.String(), succeededAs(own))
		require.NoError(t, err)
		s.Sim.State().ClearFaults()
		_, err = s.A.Retry(ctx, other.ID, "on-call", "its ID is free again", 0)
		require.NoError(t, err)
		assert.Empty(t, s.attention())
		_, err = s.Refund("R", 100)
		require.NoError(t, err)
		assert.Equal(t, own, s.refundedPayment())
	})
}

func TestOperatorCannotGiveARefundAnothersID(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.Pay(stripe.Pays)
		earlier, err := s.Refund("earlier", 100)
		require.NoError(t, err)
		ofOther, err := s.Sim.Refund(s.payOther().ProviderID, 100)
		require.NoError(t, err)
		s.silence()
		unknown, err := s.Refund("R", 100)
		require.NoError(t, err)
		s.Sim.State().ClearFaults()

		for wrong, why := range map[string]string{earlier.ProviderID: "belongs to " + earlier.ID, ofOther: "of another payment"} {
			_, err := s.A.Resolve(ctx, unknown.ID, succeededAs(wrong))
			assert.ErrorContains(t, err, why)
		}
	})
}

func TestEveryIDOfAPaymentFindsItAndNoneCanBeAdoptedAgain(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		time.Sleep(time.Hour)
		for _, providerID := range []string{p.ProviderID, s.Sim.State().Ledger.Charges()[0].ID} {
			found, err := s.B.Find(ctx, providerID)
			require.NoError(t, err)
			require.Len(t, found, 1)
			assert.Equal(t, p.ID, found[0].Payment.ID)

			adoption := pays
			adoption.ProviderID = providerID
			_, err = s.A.Pay(ctx, id("shop", "again", "1"), adoption)
			assert.ErrorIs(t, err, payment.ErrMismatch)
		}
	})
}
