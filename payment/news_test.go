package payment_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

func newsOf(p payment.Payment, state provider.State, amount int64) provider.News {
	return provider.News{Subject: provider.OfPayment, State: state, PaymentID: p.ProviderID, Money: usd(amount)}
}

func TestPromise8_NewsInAnyOrderEndsTheSame(t *testing.T) {
	var all []provider.News
	for _, state := range []provider.State{"pending", "authorized", "succeeded", "failed", "canceled", "reversed"} {
		all = append(all, provider.News{Subject: provider.OfPayment, State: state, Money: usd(1000)})
	}
	for _, subject := range []provider.Subject{provider.OfRefund, provider.OfDispute} {
		for _, state := range []provider.State{"pending", "succeeded", "failed"} {
			for _, id := range []string{"x", "y"} {
				all = append(all, provider.News{Subject: subject, State: state, ID: id, Money: usd(200)})
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		news := rapid.SliceOfN(rapid.SampledFrom(all), 1, 10).Draw(t, "news")
		again := rapid.Permutation(slices.Concat(news, news)).Draw(t, "shuffled and repeated")
		end := func(news []provider.News) (state string) {
			rapid.SyncTest(t, func(t *rapid.T) {
				s := adaptertest.NewFixture(t, &stripe, nil)
				p := s.Pay(stripe.Pending)
				for _, n := range news {
					n.PaymentID = p.ProviderID
					_, err := s.A.Apply(ctx, "it", payment.FromWebhook, n)
					require.NoError(t, err)
				}
				p = s.Payment()
				state = fmt.Sprint(p.Status, p.Captured, p.Refunded, p.Disputed, p.Refundable)

				time.Sleep(time.Second)
				told := slices.DeleteFunc(s.Events(p.ID), func(e string) bool { return e == "payment.disputed" || e == "payment.dispute_won" })
				require.Contains(t, told, "payment."+string(p.Status))
				require.Len(t, slices.Compact(slices.Sorted(slices.Values(told))), len(told), told)
			})
			return state
		}
		require.Equal(t, end(news), end(again))
	})
}

func TestSuccessAfterARefusal(t *testing.T) {
	inShop(t, func(s shop) {
		s.apply(newsOf(s.Pay(stripe.Declines), provider.StateSucceeded, 1000))
		time.Sleep(time.Second)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())
		assert.Equal(t, []string{"payment.failed", "payment.succeeded"}, s.Events(first.String()))
		_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), pays)
		assert.ErrorIs(t, err, payment.ErrOrderHeld)
	})
}

func TestLateNewsOfAnEarlierAttempt(t *testing.T) {
	inShop(t, func(s shop) {
		failed := s.Pay(stripe.Declines)
		time.Sleep(time.Second)
		_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), pays)
		require.NoError(t, err)

		s.apply(newsOf(failed, provider.StateFailed, 1000))
		order, err := s.B.GetOrder(ctx, "shop", "O1")
		require.NoError(t, err)
		assert.Equal(t, "false failed succeeded", fmt.Sprint(order.Open, " ", order.Attempts[0].Status, " ", order.Attempts[1].Status))

		s.apply(newsOf(failed, provider.StateSucceeded, 1000))
		time.Sleep(time.Second)
		assert.Equal(t, []string{"payment.failed", "payment.duplicate"}, s.Events(failed.ID))
		assert.Equal(t, []payment.Reason{payment.ReasonDuplicate}, s.attention())
		assert.EqualValues(t, 1000, s.Payment().Refundable, "so that the second charge can be given back")
	})
}

func TestSuccessWithAnotherAmountOrCurrency(t *testing.T) {
	for money, refundable := range map[provider.Money]int64{usd(999): 999, usd(1001): 1001, {Amount: 1000, Currency: "EUR"}: 0} {
		inShop(t, func(s shop) {
			news := newsOf(s.Pay(stripe.Pending), provider.StateSucceeded, 0)
			news.Money = money
			s.apply(news, news)
			time.Sleep(time.Second)
			assert.Equal(t, []string{"payment.pending", "payment.mismatched"}, s.Events(first.String()))
			assert.Equal(t, []payment.Reason{payment.ReasonMismatched}, s.attention())
			assert.Equal(t, refundable, s.Payment().Refundable)
		})
	}
}

func TestNewsOfAnotherAccountOrPaymentIsNotOurs(t *testing.T) {
	inShop(t, func(s shop) {
		p := s.Pay(stripe.Pays)
		for account, news := range map[string]provider.News{
			"other": newsOf(p, provider.StateReversed, 1000),
			"it":    {Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: "pi_9", ID: "re_9", Money: usd(1)},
		} {
			ours, err := s.A.Apply(ctx, account, payment.FromWebhook, news)
			require.NoError(t, err)
			assert.False(t, ours)
		}
		assert.Equal(t, p, s.Payment())
	})
}

func TestRefundNewsWithNoReferenceWaitsForOurOwnReply(t *testing.T) {
	inShop(t, func(s shop) {
		p := s.Pay(stripe.Pays)
		s.silence()
		_, err := s.Refund("R", 300)
		require.NoError(t, err)
		news := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: "re_1", Money: usd(300)}
		_, err = s.A.Apply(ctx, "it", payment.FromWebhook, news)
		require.ErrorIs(t, err, payment.ErrTooEarly)

		s.Sim.State().ClearFaults()
		time.Sleep(time.Minute)
		s.apply(news)
		assert.EqualValues(t, 300, s.Payment().Refunded)
	})
}
