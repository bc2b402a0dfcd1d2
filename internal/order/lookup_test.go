package order

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// forPaymentAndPayout runs a test on a payment and on a payout that have succeeded.
func forPaymentAndPayout(t *testing.T, test func(t *testing.T, f *fixture, target Target)) {
	t.Run("payment", func(t *testing.T) {
		f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
		test(t, f, Target{ID: f.order.ID})
	})
	t.Run("payout", func(t *testing.T) {
		f := newPayout(t)
		f.answer(succeeded, payoutIs(provider.StateSucceeded, 1000))
		test(t, f, weekOne)
	})
}

func (f *fixture) call(target Target) Call {
	call, err := f.order.Unfinished(target)
	require.NoError(f.t, err)
	return call
}

func TestALookupThatBeganEarlierDoesNotAnswerAnEvent(t *testing.T) {
	forPaymentAndPayout(t, func(t *testing.T, f *fixture, target Target) {
		f.do(RequestAudit{})
		earlier := f.call(target)
		f.do(RequestAudit{})
		f.do(Lookup{Asked: earlier, Audit: true})
		require.NotZero(t, f.call(target).Metadata().Due)
		f.do(Lookup{Asked: f.call(target), Audit: true})
		assert.Zero(t, f.call(target).Metadata().Due)
	})
}

func TestAnEventThatCannotBeLookedUpReachesAnOperator(t *testing.T) {
	for _, ending := range []string{"looked up", "accepted"} {
		forPaymentAndPayout(t, func(t *testing.T, f *fixture, target Target) {
			f.do(RequestAudit{})
			for range auditRounds {
				require.Empty(t, f.call(target).Summary().Reasons)
				f.now = f.call(target).Metadata().Due
				f.do(EndRound{Target: target})
			}
			require.Zero(t, f.call(target).Metadata().Due)
			require.Equal(t, []Reason{ReasonStuck}, f.call(target).Summary().Reasons)

			if ending == "accepted" {
				f.resolve(target, operator.Accepted)
			} else {
				f.do(Retry{Target: target})
				f.do(Lookup{Asked: f.call(target), Audit: true})
			}
			assert.Empty(t, f.call(target).Summary().Reasons, ending)
		})
	}
}

// The instance that waited for the reply was paused, and another has freed the order meanwhile.
func TestLinkThatComesAfterItWasGivenUpIsShownToNobody(t *testing.T) {
	f := newFixture(t, stripeLike)
	checkout := request(false)
	checkout.RetryOnDecline = true
	f.do(Pay{checkout})
	sent := f.sent
	sent.Request = provider.Request{Inert: true}
	f.order.Attempt.Operations[0].Request = sent.Request
	f.now = f.now.Add(time.Minute)
	f.do(FollowLookup{Target: Target{ID: f.order.ID}, LookedUp: sent.Operation})
	require.Equal(t, Failed, f.payment().Status)

	link := paymentIs(provider.StateRequiresAction)
	link.Action = &provider.Action{URL: "https://bank.test/pay"}
	f.sent = sent
	f.answer(succeeded, link)
	assert.Equal(t, Failed, f.payment().Status)
	assert.Nil(t, f.order.Attempt.Facts.Action)
}
