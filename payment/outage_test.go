package payment_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/subjects"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// instanceWith returns an instance whose calls to the provider go through intercept.
func (s fixture) instanceWith(db store.Database, intercept func(*http.Request, http.RoundTripper) (*http.Response, error)) *payment.Service {
	return s.Start(db, func(base http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) { return intercept(r, base) })
	})
}

func onEveryProvider(t *testing.T, test func(*testing.T, fixture)) {
	for kind, subject := range subjects.All() {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, fixture{adaptertest.NewFixture(t, &subject, nil), t}) })
		})
	}
}

func TestRefundsWaitOutAProviderThatTurnsThemAway(t *testing.T) {
	const refunds = 10
	onEveryProvider(t, func(t *testing.T, s fixture) {
		s.Pay(s.Subject.Pays)
		s.Finish()
		s.script(sim.Fault{Kind: sim.Refuse, Times: 1 << 20})
		unreachable := s.instanceWith(s.DB, func(*http.Request, http.RoundTripper) (*http.Response, error) {
			return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
		})
		for i := range refunds {
			instance := []*payment.Service{unreachable, s.A}[i%2]
			r, err := instance.Refund(ctx, first, strconv.Itoa(i), payment.RefundRequest{Money: usd(int64(10 + i))})
			require.NoError(t, err)
			require.Equal(t, payment.InProgress, r.Status)
		}
		time.Sleep(50 * time.Minute)
		require.Empty(t, s.attention())
		time.Sleep(15 * time.Minute)
		require.Contains(t, s.attention(), payment.ReasonNotSent)

		s.Sim.State().ClearFaults()
		for range 3 {
			s.Finish()
		}
		count, sum := s.Moved(sim.Refund)
		assert.Equal(t, refunds, count)
		assert.Equal(t, sum, s.Payment().Refunded)
		assert.Empty(t, s.attention())
	})
}

func TestChargeObeysRetryAfterWithinItsTimeout(t *testing.T) {
	for retryAfter, want := range map[string]payment.Status{"20": payment.Succeeded, "40": payment.Failed} {
		onStripe(t, func(s fixture) {
			s.script(sim.Fault{Kind: sim.Refuse})
			instance := s.instanceWith(s.DB, func(r *http.Request, base http.RoundTripper) (*http.Response, error) {
				response, err := base.RoundTrip(r)
				if err == nil && response.StatusCode == http.StatusTooManyRequests {
					response.Header.Set("Retry-After", retryAfter)
				}
				return response, err
			})
			p, err := instance.Pay(ctx, first, pays)
			require.NoError(t, err)
			assert.Equal(t, want, p.Status)
			assert.Equal(t, want == payment.Failed, p.Failure != nil && p.Failure.Retryable)
		})
	}
}

func TestProviderThatHangsLeavesRoomForTheOthers(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.Hang, Times: 1 << 20})
		for i := range operation.MaxWaiting {
			go func() { _, _ = s.A.Pay(ctx, id("shop", strconv.Itoa(i), "1"), pays) }()
		}
		synctest.Wait()
		_, err := s.A.Pay(ctx, first, pays)
		require.ErrorIs(t, err, payment.ErrOverloaded)
		_, err = s.A.Get(ctx, first)
		require.ErrorIs(t, err, payment.ErrNotFound)
		_, err = s.A.Payout(ctx, weekly, toSeller)
		require.ErrorIs(t, err, payment.ErrOverloaded)

		elsewhere := pays
		elsewhere.Provider = "other"
		p, err := s.A.Pay(ctx, first, elsewhere)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, p.Status)
	})
}

// failover acknowledges its next commit, and loses it.
type failover struct {
	store.Database
	armed atomic.Bool
}

func (f *failover) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	if f.armed.Swap(false) {
		return store.Result{Record: head.At(time.Now()), Now: time.Now()}, nil
	}
	return f.Database.Commit(ctx, head, also...)
}

func TestReplyIsRecordedThoughTheStoreLostItsSend(t *testing.T) {
	onStripe(t, func(s fixture) {
		db := &failover{Database: s.DB}
		instance := s.Start(db, nil)
		db.armed.Store(true)
		_, err := instance.Pay(ctx, first, pays)
		require.NoError(t, err)
		db.armed.Store(true)
		_, err = instance.Refund(ctx, first, "R", payment.RefundRequest{Money: usd(300)})
		require.NoError(t, err)

		s.Finish()
		p := s.Payment()
		assert.Equal(t, [3]int64{1000, 300, 700}, [3]int64{p.Captured, p.Refunded, p.Refundable})
		assert.Equal(t, []string{"payment.succeeded"}, s.Events(p.ID))
	})
}

// panicky is an adapter with a fault that only one payment meets.
type panicky struct {
	provider.Adapter
	amount int64
}

func (p panicky) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	if op.Amount == p.amount {
		panic("a fault in the adapter")
	}
	return p.Adapter.Lookup(ctx, op)
}

func (p panicky) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	updates, err := p.Adapter.Send(ctx, op, request)
	if op.Amount == p.amount {
		panic("a fault in the adapter")
	}
	return updates, err
}

func TestPanicInAnAdapterFailsOnlyItsRecord(t *testing.T) {
	subject := subjects.Stripe()
	subject.Connect = func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
		adapter, receiver, err := stripe.Connect(base)
		return panicky{adapter, 1313}, receiver, err
	}
	synctest.Test(t, func(t *testing.T) {
		s := fixture{adaptertest.NewFixture(t, &subject, nil), t}
		unlucky := pays
		unlucky.Amount = 1313
		p, err := s.A.Pay(ctx, id("shop", "unlucky", "1"), unlucky)
		require.NoError(t, err)
		assert.Equal(t, payment.Unknown, p.Status)
		s.Pay(stripe.Pending)
		s.Sim.Settle()
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, []payment.Reason{payment.ReasonUnknown}, s.attention())
	})
}
