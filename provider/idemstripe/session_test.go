package idemstripe_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func (s shop) payOnPage(p payment.Payment, instrument string) {
	s.Visit(p.Action.URL+"?payment_method="+instrument, false)
}

func TestACompleteSessionIsPendingUntilItsBankAnswers(t *testing.T) {
	for instrument, want := range map[string]payment.Status{stripesim.Pending: payment.Succeeded, stripesim.PendingFails: payment.Failed} {
		for name, learn := range map[string]func(shop){
			"all events": func(s shop) { s.Webhooks() },
			"lookups":    func(shop) { time.Sleep(20 * time.Minute) },
			"session events": func(s shop) {
				for _, verb := range []string{"completed", "async_payment_succeeded", "async_payment_failed"} {
					s.takeInOnly("checkout.session." + verb)
				}
			},
		} {
			t.Run(instrument+"/"+name, func(t *testing.T) {
				inShop(t, func(t *testing.T, s shop) {
					s.payOnPage(s.Pay(hosted), instrument)
					learn(s)
					s.expect(payment.Pending)
					require.ErrorIs(t, s.tryAnother(), payment.ErrOrderHeld)
					s.stripe.Settle()
					learn(s)
					s.expect(want)
				})
			})
		}
	}
}

func TestAVoucherFromASessionIsPendingForDays(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		s.payOnPage(s.Pay(hosted), stripesim.Voucher)
		s.Skip(4 * day)
		s.expect(payment.Pending)
		s.Skip(2 * day)
		assert.Equal(t, "payment_intent_payment_attempt_expired", s.expect(payment.Failed).Failure.Code)
	})
}

func TestASessionsIDFindsItsPayment(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		open := s.Pay(hosted)
		s.payOnPage(open, stripesim.Pays)
		s.Finish()
		assert.Equal(t, []string{"cs_1", "pi_1"}, []string{open.ProviderID, s.expect(payment.Succeeded).ProviderID})
		for _, id := range []string{"cs_1", "pi_1", "ch_1"} {
			found, err := s.A.Find(ctx, id)
			require.NoError(t, err)
			require.Len(t, found, 1, id)
			assert.Equal(t, open.ID, found[0].Payment.ID)
		}
	})
}

func TestARefundThatComesBeforeTheSessionsSuccessIsNotMissed(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		s.payOnPage(s.Pay(hosted), stripesim.Pays)
		_, err := s.stripe.Refund("cs_1", 300)
		require.NoError(t, err)
		s.takeInOnly("refund.created")
		s.takeInOnly("checkout.session.completed")
		time.Sleep(time.Minute)
		assert.EqualValues(t, 700, s.expect(payment.Succeeded).Refundable)
	})
}

func TestACancelledTryDoesNotFreeTheOrderOfAnOpenSession(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		p := s.Pay(hosted)
		ours, err := s.A.Apply(ctx, "it", payment.FromWebhook, provider.News{
			Subject: provider.OfPayment, State: provider.StateCanceled, PaymentID: "pi_9", PaymentReference: p.Reference,
		})
		require.NoError(t, err)
		assert.True(t, ours)
		s.expect(payment.RequiresAction)
	})
}

// TestASessionAuthorizesForSeveralCaptures has only the intent's webhook, which does not say whether they are allowed.
func TestASessionAuthorizesForSeveralCaptures(t *testing.T) {
	for instrument, want := range map[string]error{stripesim.Pays: nil, stripesim.OneCapture: payment.ErrWrongStatus} {
		inShop(t, func(t *testing.T, s shop) {
			terms := hosted
			terms.MultipleCaptures = true
			terms.ConnectedAccount = "acct_1"
			s.payOnPage(s.Pay(terms), instrument)
			s.takeInOnly("payment_intent.amount_capturable_updated")
			s.expect(payment.Authorized)

			_, err := s.A.CapturePart(ctx, first, "1", adaptertest.USD(300))
			require.ErrorIs(t, err, want)
			_, err = s.A.Capture(ctx, first, "2", adaptertest.USD(500))
			require.NoError(t, err)
			s.Finish()
			_, charged := s.Moved(sim.Charge)
			assert.Equal(t, charged, s.expect(payment.Succeeded).Captured)
		})
	}
}

func TestASessionsEventsMayComeInAnyOrder(t *testing.T) {
	endings := map[string]payment.Status{stripesim.Pays: payment.Succeeded, stripesim.Pending: payment.Succeeded, stripesim.PendingFails: payment.Failed}
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			fixture := adaptertest.NewFixture(t, new(subjects.Stripe()), nil)
			s := shop{fixture, fixture.Sim.(*stripesim.Stripe)}
			instrument := rapid.SampledFrom([]string{stripesim.Pays, stripesim.Pending, stripesim.PendingFails}).Draw(t, "instrument")
			p := s.Pay(hosted)
			s.payOnPage(p, stripesim.Declines)
			s.payOnPage(p, instrument)
			s.stripe.Settle()
			for _, e := range rapid.Permutation(s.stripe.Events()).Draw(t, "events") {
				s.ApplyWebhook("it", e)
			}
			s.expect(endings[instrument])
			time.Sleep(time.Minute)
			assert.Equal(t, endings[instrument] == payment.Failed, slices.Contains(s.Events(p.ID), "payment.failed"))
		})
	})
}
