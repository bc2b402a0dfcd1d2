package order

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

var (
	weekOne  = Target{ID: ID{Merchant: "shop", Order: "seller:7/w01"}, Payout: true}
	toSeller = StartPayout{Provider: "bank", Money: usd(1000), Beneficiary: "seller-7", Fingerprint: "first"}
)

func newPayout(t *testing.T) *fixture {
	f := newFixture(t, provider.Description{Kind: "stripe", Lookups: true, Payouts: true, Mode: provider.Live})
	f.order = Order{ID: weekOne.ID}
	f.do(toSeller)
	return f
}

func payoutIs(state provider.State, amount int64) provider.News {
	return provider.News{Subject: provider.OfPayout, State: state, ID: "tr_1", Money: usd(amount)}
}

func TestAPayoutIsSentOnceForItsCase(t *testing.T) {
	f := newPayout(t)
	assert.Equal(t, downstream.Origin(nil, "payout", "", "shop", "seller:7/w01"), f.sent.Origin)
	assert.Equal(t, "seller-7", f.sent.Describe().Payment.Beneficiary)
	f.answer(succeeded, payoutIs(provider.StateSucceeded, 1000))

	f.do(toSeller)
	assert.Nil(t, f.sent)
	other := toSeller
	other.Beneficiary, other.Fingerprint = "seller-8", "second"
	assert.ErrorIs(t, f.try(other), ErrMismatch)
	assert.Equal(t, []string{"payout.succeeded"}, f.eventTypes())
	assert.Zero(t, f.order.Payout.Due)

	parsed, ok := ParseTarget(f.order.Payout.Summary.ID)
	assert.True(t, ok)
	assert.Equal(t, weekOne, parsed)
	assert.NotEqual(t, weekOne.ID.OrderStoreID(), weekOne.OrderStoreID(), "an order of the same name is another record")
}

func TestAProviderWithoutPayoutsRefusesThem(t *testing.T) {
	f := newFixture(t, adyenLike)
	var wrong *provider.InputError
	require.ErrorAs(t, f.try(toSeller), &wrong)
	assert.Equal(t, "provider", wrong.Field)
}

func TestWhatBecomesOfAPayout(t *testing.T) {
	paid, pending := payoutIs(provider.StateSucceeded, 1000), payoutIs(provider.StatePending, 1000)
	second, test := paid, payoutIs(provider.StateReversed, 1000)
	second.ID = "tr_2"
	test.Mode = provider.Test
	for name, c := range map[string]struct {
		updates  []provider.News
		status   Status
		reversed int64
		reason   Reason
	}{
		"unclaimed":            {[]provider.News{pending}, Pending, 0, ""},
		"claimed":              {[]provider.News{pending, paid, pending}, Succeeded, 0, ""},
		"partly reversed":      {[]provider.News{payoutIs(provider.StateReversed, 400), payoutIs(provider.StateReversed, 100)}, Succeeded, 400, ""},
		"reversed":             {[]provider.News{paid, payoutIs(provider.StateReversed, 1000), paid}, Reversed, 1000, ""},
		"another amount":       {[]provider.News{payoutIs(provider.StateSucceeded, 999)}, Succeeded, 0, ReasonMismatched},
		"paid twice":           {[]provider.News{paid, second}, Succeeded, 0, ReasonDuplicate},
		"failed after success": {[]provider.News{paid, payoutIs(provider.StateFailed, 1000)}, Failed, 0, ReasonContradicted},
		"a test event":         {[]provider.News{paid, test}, Succeeded, 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := newPayout(t)
			f.answer(lost)
			f.now = f.now.Add(time.Minute)
			for _, update := range c.updates {
				f.webhook(update)
			}
			summary := f.order.Payout.Summary
			assert.Equal(t, []any{c.status, c.reversed, c.reason}, []any{summary.Status, summary.Reversed, summary.Attention})
			assert.Equal(t, c.status == Pending, !f.order.Payout.Due.IsZero(), "only a pending payout is looked up again")
		})
	}
}

func TestAnUnknownPayoutIsResentOnlyWhileItsKeyLasts(t *testing.T) {
	f := newPayout(t)
	f.answer(lost)
	f.do(Resend{weekOne})
	require.NotNil(t, f.sent)
	f.answer(lost)

	f.now = f.now.Add(48 * time.Hour)
	f.do(Resend{weekOne})
	assert.Nil(t, f.sent)
	f.do(EndRound{Target: weekOne})
	assert.Equal(t, ReasonUnknown, f.order.Payout.Summary.Attention)

	f.resolve(weekOne, operator.Succeeded)
	assert.Equal(t, []string{"payout.unknown", "payout.succeeded"}, f.eventTypes())
	assert.Empty(t, f.order.Payout.Summary.Reasons)
}

func TestAPayoutThatDidNotRunWaits(t *testing.T) {
	f := newPayout(t)
	f.answer(turnedAway)
	assert.Equal(t, InProgress, f.order.Payout.Summary.Status)

	f.now = f.now.Add(notSentAfter)
	f.do(EndRound{Target: weekOne})
	assert.Equal(t, ReasonNotSent, f.order.Payout.Summary.Attention)
	f.resolve(weekOne, operator.Failed)
	f.do(Resend{weekOne})
	assert.Nil(t, f.sent)
	assert.Equal(t, []string{"payout.failed"}, f.eventTypes())
}

func TestAPayoutThatTheStoreLostIsStoredAgain(t *testing.T) {
	f := newPayout(t)
	f.order = Order{ID: weekOne.ID}
	f.answer(succeeded, payoutIs(provider.StateSucceeded, 1000))
	assert.Equal(t, Succeeded, f.order.Payout.Summary.Status)
}

func TestAForgottenPayoutKeepsNoReply(t *testing.T) {
	f := newPayout(t)
	reply := succeeded
	reply.Body = []byte(`{"note":"for Ada Lovelace"}`)
	f.answer(reply, payoutIs(provider.StateSucceeded, 1000))
	require.Contains(t, f.encode(), "Lovelace")
	f.do(Forget{Target: weekOne, By: "on-call", Reason: "asked"})
	assert.NotContains(t, f.encode(), "Lovelace")
}
