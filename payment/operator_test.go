package payment_test

import (
	"net/http"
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
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/subjects"
)

func as(finding payment.Finding) payment.Resolution {
	return payment.Resolution{As: finding, By: "on-call", Reason: "checked the dashboard"}
}

func TestResolvingAsFailedWaitsOutTheLastSendAndStopsResends(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 20})
		began := time.Now()
		p := s.Pay(stripe.Pays)
		resolved := make(chan payment.Detail)
		go func() {
			detail, err := s.A.Resolve(ctx, p.ID, as(payment.AsFailed))
			assert.NoError(t, err)
			resolved <- detail
		}()
		synctest.Wait()
		s.Sim.State().ClearFaults()
		time.Sleep(20 * time.Second)
		_, err := s.B.Pay(ctx, adaptertest.Attempt("2"), pays)
		require.ErrorIs(t, err, payment.ErrOrderHeld)

		detail := <-resolved
		assert.Equal(t, payment.Failed, detail.Payment.Status)
		assert.InDelta(t, 30, time.Since(began).Seconds(), 0.1)
		assert.Contains(t, detail.History, payment.Entry{
			At: detail.History[2].At, Source: payment.FromOperator, By: "on-call", What: "resolved as failed: checked the dashboard", Status: payment.Unknown,
		})
		_, err = s.B.Pay(ctx, adaptertest.Attempt("2"), pays)
		require.NoError(t, err)
		time.Sleep(time.Hour)
		assert.Equal(t, 1, s.charges())
	})
}

func TestWrongFindingIsContradictedAndThenAccepted(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.silence()
		p := s.Pay(stripe.Pays)
		stale := as(payment.AsFailed)
		stale.Version = store.Version(p.Version - 1)
		_, err := s.A.Resolve(ctx, p.ID, stale)
		require.ErrorIs(t, err, operator.ErrChanged)
		_, err = s.A.Resolve(ctx, p.ID, as(payment.AsAccepted))
		require.ErrorIs(t, err, operator.ErrRefused)
		_, err = s.A.Resolve(ctx, p.ID, as(payment.AsFailed))
		require.NoError(t, err)

		s.Webhooks()
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())
		_, err = s.A.Resolve(ctx, p.ID, as(payment.AsFailed))
		require.ErrorIs(t, err, operator.ErrRefused, "an operator cannot overrule the provider")
		_, err = s.A.Resolve(ctx, p.ID, as(payment.AsAccepted))
		require.NoError(t, err)
		assert.Empty(t, s.attention())
	})
}

func TestResolvedPaymentNeedsItsProviderIDToBeRefunded(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.silence()
		p := s.Pay(stripe.Pays)
		_, err := s.A.Resolve(ctx, p.ID, as(payment.AsSucceeded))
		require.NoError(t, err)
		s.Sim.State().ClearFaults()
		_, err = s.Refund("R", 100)
		require.ErrorIs(t, err, provider.ErrNoProviderID)

		_, err = s.A.Retry(ctx, p.ID, "on-call", "asked by support", 0)
		require.NoError(t, err)
		r, err := s.Refund("R", 100)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)
	})
}

func TestResolvingARefund(t *testing.T) {
	for finding, want := range map[payment.Finding][2]int64{payment.AsSucceeded: {300, 700}, payment.AsFailed: {0, 1000}} {
		onStripe(t, func(s fixture) {
			s.Pay(stripe.Pays)
			s.silence()
			r, err := s.Refund("R", 300)
			require.NoError(t, err)
			assert.Equal(t, payment.Unknown, r.Status)
			assert.EqualValues(t, 700, s.Payment().Refundable)

			detail, err := s.A.Resolve(ctx, r.ID, as(finding))
			require.NoError(t, err)
			assert.EqualValues(t, finding, detail.Refund.Status)
			assert.Equal(t, want, [2]int64{s.Payment().Refunded, s.Payment().Refundable})

			s.Webhooks()
			assert.EqualValues(t, 300, s.Payment().Refunded, "the provider's word counts, once")
		})
	}
}

func (s fixture) resolve(id string, finding payment.Finding) payment.Detail {
	detail, err := s.A.Resolve(ctx, id, as(finding))
	require.NoError(s.t, err)
	return detail
}

func TestProviderOutweighsAnOperatorsFailure(t *testing.T) {
	adyen, manual := subjects.Adyen(), stripe.Pays
	manual.Manual = true
	for want, c := range map[payment.Status]struct {
		subject adaptertest.Subject
		terms   provider.Terms
	}{payment.Succeeded: {adyen, adyen.Pays}, payment.Authorized: {stripe, manual}, payment.Pending: {stripe, stripe.Pending}} {
		synctest.Test(t, func(t *testing.T) {
			s := fixture{adaptertest.NewFixture(t, &c.subject, nil), t}
			s.silence()
			assert.Equal(t, payment.Failed, s.resolve(s.Pay(c.terms).ID, payment.AsFailed).Payment.Status)

			s.Webhooks()
			assert.Equal(t, want, s.Payment().Status)
			assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())
			_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), adaptertest.Request(c.subject.Pays))
			assert.ErrorIs(t, err, payment.ErrOrderHeld)
		})
	}
}

func TestOperatorsSuccessIsContradictedAndTakenBack(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.silence()
		p := s.Pay(stripe.Declines)
		s.resolve(p.ID, payment.AsSucceeded)
		s.Webhooks()
		assert.Equal(t, payment.Succeeded, s.Payment().Status, "the order stays held")
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())

		p = *s.resolve(p.ID, payment.AsFailed).Payment
		assert.Equal(t, payment.Failed, p.Status)
		assert.Zero(t, p.Refundable)
		assert.Empty(t, s.attention())
	})
}

func checkout() provider.Terms {
	terms := stripe.Checkouts["3-D Secure"]
	terms.ReturnURL = "https://shop.test/return"
	return terms
}

func TestResolvingACheckoutAsFailedCancelsItsLink(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(checkout())
		assert.Equal(t, payment.Canceled, s.resolve(p.ID, payment.AsFailed).Payment.Status)
		s.Visit(p.Action.URL, false)
		s.Finish()
		assert.Zero(t, s.charges())
	})
}

func TestCheckoutThatCannotBeCancelledIsFreedOnlyByASecondFinding(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(checkout())
		s.script(sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized, Times: 1 << 20})
		assert.Equal(t, payment.Pending, s.resolve(p.ID, payment.AsFailed).Payment.Status)
		assert.True(t, s.resolve(p.ID, payment.AsFailed).Payment.Status.FreesOrder())
	})
}

func TestRefundThatFailsAgainIsEmittedAgain(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		s.silence()
		r, err := s.Refund("R", 500)
		require.NoError(t, err)
		s.resolve(r.ID, payment.AsFailed)
		update := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: "re_1", Reference: r.Reference}
		s.apply(update)
		s.resolve(r.ID, payment.AsAccepted)
		update.State = provider.StateFailed
		s.apply(update)
		time.Sleep(time.Second)
		assert.Equal(t, []string{"refund.unknown", "refund.failed", "refund.succeeded", "refund.failed"}, s.Events(r.ID))
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())
	})
}
