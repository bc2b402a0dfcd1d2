package payment_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
)

// hourAhead is a store whose clock is not this machine's. It counts the reads of orders.
type hourAhead struct {
	store.Database
	reads  atomic.Int64
	locked atomic.Bool
}

func (h *hourAhead) Get(ctx context.Context, key store.Key) (store.Result, error) {
	if key.Kind == "order" {
		h.reads.Add(1)
	}
	result, err := h.Database.Get(ctx, key)
	result.Now = result.Now.Add(time.Hour)
	return result, err
}

func (h *hourAhead) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	if h.locked.Load() {
		return store.Result{}, store.ErrBusy
	}
	result, err := h.Database.Commit(ctx, head, also...)
	result.Now = result.Now.Add(time.Hour)
	return result, err
}

func TestBusyServiceBeginsAnOrderWithoutAReadAndByTheStoresClock(t *testing.T) {
	inShop(t, func(s shop) {
		db := &hourAhead{Database: s.DB}
		service := s.Start(db, nil)
		readsFor := func(order, attempt string, want error) int64 {
			before := db.reads.Load()
			p, err := service.Pay(ctx, payment.ID{Merchant: "shop", Order: order, Attempt: attempt}, adaptertest.Request(stripe.Pays))
			if want != nil {
				require.EqualError(t, err, want.Error())
			} else {
				require.NoError(t, err)
				assert.WithinDuration(t, time.Now().Add(time.Hour), p.CreatedAt, 0)
			}
			return db.reads.Load() - before
		}
		assert.EqualValues(t, 1, readsFor("a", "1", nil))
		time.Sleep(50 * time.Millisecond)
		assert.EqualValues(t, 0, readsFor("b", "1", nil))
		assert.EqualValues(t, 1, readsFor("b", "1", nil), "a repeat")
		assert.EqualValues(t, 1, readsFor("b", "2", &payment.HeldError{By: payment.ID{Merchant: "shop", Order: "b", Attempt: "1"}}))
		time.Sleep(time.Second)
		_, err := service.Pay(ctx, payment.ID{Merchant: "shop", Order: "a", Attempt: "1"}, adaptertest.Request(stripe.Pays))
		require.NoError(t, err)
		assert.EqualValues(t, 1, readsFor("c", "1", nil), "the last commit is too old, and a read does not count")
		db.locked.Store(true)
		assert.EqualValues(t, 1, readsFor("c", "1", nil), "a repeat needs no write")
		assert.EqualValues(t, 1, readsFor("d", "1", store.ErrBusy))
		charges, _ := s.Moved(sim.Charge)
		assert.Equal(t, 3, charges)
	})
}
