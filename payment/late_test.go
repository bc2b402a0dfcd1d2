package payment_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

func TestPromise7_RefundThatBeatsThePaymentsIDIsCounted(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.LoseReply}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized, Times: 6})
		require.Equal(t, payment.Unknown, s.Pay(stripe.Pays).Status)
		s.refundElsewhere(s.Sim.State().Events()[0].Payment, 1000)
		s.Sim.Settle()
		for _, e := range slices.Backward(s.Sim.State().Events()) {
			s.ApplyWebhook("it", e)
		}
		time.Sleep(time.Hour)
		_, err := s.Refund("R", 1)
		assert.ErrorIs(t, err, payment.ErrOverCap)
	})
}

func TestPromise7_RefundThatMayBeOursOrNotIsCountedMeanwhile(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		s.script(sim.Fault{Kind: sim.LoseRequest, Operation: "refund", Times: 12})
		_, err := s.Refund("R1", 400)
		require.NoError(t, err)
		s.refundElsewhere(p.ProviderID, 400)
		s.Sim.Settle()
		s.Webhooks()
		_, err = s.Refund("R2", 201)
		require.ErrorIs(t, err, payment.ErrOverCap)

		s.Sim.State().ClearFaults()
		s.Finish()
		assert.Equal(t, [2]int64{800, 200}, [2]int64{s.Payment().Refunded, s.Payment().Refundable})
	})
}

func TestEventWithOnlyATotalHasTheRefundsLookedUp(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		s.refundElsewhere(p.ProviderID, 300)
		ours, err := s.A.ApplyWebhook(ctx, "it", &provider.Reading{About: &provider.News{PaymentID: p.ProviderID}, Refunded: 300})
		require.NoError(t, err)
		assert.True(t, ours)
		time.Sleep(5 * time.Second)
		assert.EqualValues(t, 700, s.Payment().Refundable)
	})
}

// slowBank shows as processing what has succeeded.
type slowBank struct{ http.RoundTripper }

func (b slowBank) RoundTrip(r *http.Request) (*http.Response, error) {
	reply, err := b.RoundTripper.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(reply.Body)
	body = bytes.ReplaceAll(body, []byte(`"succeeded"`), []byte(`"processing"`))
	reply.Body, reply.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return reply, err
}

func TestCaptureThatIsProcessingIsFollowed(t *testing.T) {
	onStripe(t, func(s fixture) {
		terms := stripe.Pays
		terms.Manual = true
		s.Pay(terms)
		p, err := s.Start(s.DB, func(base http.RoundTripper) http.RoundTripper { return slowBank{base} }).Capture(ctx, first, "C", usd(1000))
		require.NoError(t, err)
		assert.Equal(t, payment.Pending, p.Captures[0].Status)
		time.Sleep(5 * time.Second)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, payment.Succeeded, s.Payment().Captures[0].Status)
	})
}

func TestLateSuccessCancelsTheOtherCheckoutAtOnce(t *testing.T) {
	onStripe(t, func(s fixture) {
		declined, second := s.Pay(stripe.Declines), adaptertest.Attempt("2")
		_, err := s.A.Pay(ctx, second, adaptertest.Request(checkout()))
		require.NoError(t, err)
		time.Sleep(11 * time.Minute)
		s.apply(updateOf(declined, provider.StateSucceeded, 1000))
		time.Sleep(time.Second)
		rival, err := s.A.Get(ctx, second)
		require.NoError(t, err)
		assert.Equal(t, payment.Canceled, rival.Status)
	})
}

// watched counts commits. If lose is set, it runs after the next, whose acknowledgement is then lost.
type watched struct {
	store.Database
	commits atomic.Int64
	lose    func()
}

func (w *watched) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	w.commits.Add(1)
	result, err := w.Database.Commit(ctx, head, also...)
	if meanwhile := w.lose; meanwhile != nil {
		w.lose = nil
		meanwhile()
		return store.Result{}, errors.New("the acknowledgement was lost")
	}
	return result, err
}

func TestSendIsDeliveredThoughItsAcknowledgementWasLostAndAnotherWrote(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.Pay(stripe.Pays)
		db := &watched{Database: s.DB, lose: func() {
			_, err := s.Refund("other", 1)
			assert.NoError(t, err)
		}}
		r, err := s.Start(db, nil).Refund(ctx, first, "R", payment.RefundRequest{Money: usd(100)})
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)
		count, sum := s.Moved(sim.Refund)
		assert.Equal(t, [2]int64{2, 101}, [2]int64{int64(count), sum})
	})
}

func TestBacklogIsNotRewrittenWhileItWaits(t *testing.T) {
	const backlog = 1000
	synctest.Test(t, func(t *testing.T) {
		memory := memstore.New(memstore.Config{})
		t.Cleanup(func() { assert.NoError(t, memory.Close()) })
		db := &watched{Database: memory}
		s := adaptertest.NewFixture(t, &stripe, db)
		for i := range backlog {
			_, err := s.A.Pay(ctx, payment.ID{Merchant: "shop", Order: strconv.Itoa(i), Attempt: "1"}, adaptertest.Request(stripe.Pending))
			require.NoError(t, err)
		}
		time.Sleep(time.Second / 2) // for their events
		before := db.commits.Load()
		time.Sleep(20 * time.Second)
		assert.Less(t, db.commits.Load()-before, int64(3*backlog))
	})
}

func (s fixture) refundElsewhere(providerID string, amount int64) {
	_, err := s.Sim.Refund(providerID, amount)
	require.NoError(s.t, err)
}

func TestOperatorPlacesARefundThatHasNoReference(t *testing.T) {
	onStripe(t, func(s fixture) {
		p := s.Pay(stripe.Pays)
		s.silence()
		r, err := s.Refund("R", 250)
		require.NoError(t, err)
		_, err = s.A.Apply(ctx, "it", payment.FromWebhook,
			provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, PaymentID: p.ProviderID, ID: "re_1", Money: usd(250)})
		require.ErrorIs(t, err, payment.ErrTooEarly)
		assert.EqualValues(t, 500, s.Payment().Refundable)

		assert.Equal(t, "re_1", s.resolve(r.ID, payment.AsSucceeded).Refund.ProviderID)
		assert.EqualValues(t, 750, s.Payment().Refundable)
	})
}
