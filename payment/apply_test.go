package payment_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
)

func updateOf(p payment.Payment, state provider.State, amount int64) provider.News {
	return provider.News{Subject: provider.OfPayment, State: state, PaymentID: p.ProviderID, Money: usd(amount)}
}

func TestSuccessAfterARefusal(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.apply(updateOf(s.Pay(stripe.Declines), provider.StateSucceeded, 1000))
		time.Sleep(time.Second)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, []payment.Reason{payment.ReasonContradicted}, s.attention())
		assert.Equal(t, []string{"payment.failed", "payment.succeeded"}, s.Events(first.String()))
		_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), pays)
		assert.ErrorIs(t, err, payment.ErrOrderHeld)
	})
}

func TestLateUpdateOfAnEarlierAttempt(t *testing.T) {
	onStripe(t, func(s fixture) {
		failed := s.Pay(stripe.Declines)
		time.Sleep(time.Second)
		_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), pays)
		require.NoError(t, err)

		s.apply(updateOf(failed, provider.StateFailed, 1000))
		order, err := s.B.GetOrder(ctx, "shop", "O1")
		require.NoError(t, err)
		assert.Equal(t, "false failed succeeded", fmt.Sprint(order.Open, " ", order.Attempts[0].Status, " ", order.Attempts[1].Status))

		s.apply(updateOf(failed, provider.StateSucceeded, 1000))
		time.Sleep(time.Second)
		assert.Equal(t, []string{"payment.failed", "payment.duplicate"}, s.Events(failed.ID))
		assert.Equal(t, []payment.Reason{payment.ReasonDuplicate}, s.attention())
		assert.EqualValues(t, 1000, s.Payment().Refundable, "so that the second charge can be given back")
	})
}

func TestSuccessWithAnotherAmountOrCurrency(t *testing.T) {
	for money, refundable := range map[provider.Money]int64{usd(999): 999, usd(1001): 1001, {Amount: 1000, Currency: "EUR"}: 0} {
		onStripe(t, func(s fixture) {
			update := updateOf(s.Pay(stripe.Pending), provider.StateSucceeded, 0)
			update.Money = money
			s.apply(update, update)
			time.Sleep(time.Second)
			assert.Equal(t, []string{"payment.pending", "payment.mismatched"}, s.Events(first.String()))
			assert.Equal(t, []payment.Reason{payment.ReasonMismatched}, s.attention())
			assert.Equal(t, refundable, s.Payment().Refundable)
		})
	}
}

func TestUpdateOfAnotherAccountOrPaymentIsNotOurs(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		for account, update := range map[string]provider.News{
			"other": updateOf(p, provider.StateReversed, 1000),
			"it":    {Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: "pi_9", ID: "re_9", Money: usd(1)},
		} {
			ours, err := s.A.Apply(ctx, account, payment.FromWebhook, update)
			require.NoError(t, err)
			assert.False(t, ours)
		}
		assert.Equal(t, p, s.Payment())
	})
}

func TestRefundUpdateWithNoReferenceWaitsForOurOwnReply(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		s.silence()
		_, err := s.Refund("R", 300)
		require.NoError(t, err)
		update := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: "re_1", Money: usd(300)}
		_, err = s.A.Apply(ctx, "it", payment.FromWebhook, update)
		require.ErrorIs(t, err, payment.ErrTooEarly)

		s.Sim.State().ClearFaults()
		time.Sleep(time.Minute)
		s.apply(update)
		assert.EqualValues(t, 300, s.Payment().Refunded)
	})
}

func TestInstanceWithNoCredentialsAppliesWebhooksAndLeavesLookupsToOthers(t *testing.T) {
	onStripe(t, func(s fixture) {
		p, bare := s.Pay(stripe.Pays), s.withoutCredentials()
		refundID, err := s.Sim.Refund(p.ProviderID, 300)
		require.NoError(t, err)
		update := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: refundID, Money: usd(300)}
		_, err = bare.ApplyWebhook(ctx, "it", &provider.Reading{News: []provider.News{update}})
		require.NoError(t, err)
		assert.EqualValues(t, 700, s.Payment().Refundable)

		require.NoError(t, s.Sim.FailRefund(refundID))
		ours, err := bare.ApplyWebhook(ctx, "it", &provider.Reading{About: &provider.News{Subject: provider.OfRefund, ID: refundID}, Suspect: true})
		require.NoError(t, err)
		require.True(t, ours)
		time.Sleep(5 * time.Second)
		assert.EqualValues(t, 1000, s.Payment().Refundable)
	})
}

// counting counts the records that are read.
type counting struct {
	store.Database
	read int
}

func (c *counting) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	records, err := c.Database.List(ctx, q)
	c.read += len(records)
	return records, err
}

func (c *counting) Get(ctx context.Context, key store.Key) (store.Result, error) {
	if key.Kind != "dest" { // the destinations are read by the clock, however many events there are
		c.read++
	}
	return c.Database.Get(ctx, key)
}

func TestEachDashboardRefundCostsTheSame(t *testing.T) {
	onStripe(t, func(s fixture) {
		p, db := s.Pay(stripe.Pays), &counting{Database: s.DB}
		instance := s.Start(db, nil)
		costs := map[int]bool{}
		for i := range 200 {
			before := db.read
			update := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: fmt.Sprint("re_", i), Money: usd(1)}
			_, err := instance.Apply(ctx, "it", payment.FromWebhook, update)
			require.NoError(t, err)
			costs[db.read-before] = true
		}
		assert.Len(t, costs, 1)
		assert.EqualValues(t, 200, s.Payment().Refunded)
	})
}
