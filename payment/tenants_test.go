package payment_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

func TestAccountsComeAndGoWithNoRestart(t *testing.T) {
	onStripe(t, func(s fixture) {
		var tenants sync.Map
		service, err := payment.New(s.DB, payment.Config{FindProvider: func(_ context.Context, name string) (provider.Adapter, error) {
			if name == "broken" {
				return nil, errors.New("the tenants' database is down")
			}
			found, _ := tenants.Load(name)
			adapter, _ := found.(provider.Adapter)
			return adapter, nil
		}})
		require.NoError(t, err)
		running, stop := context.WithCancel(ctx)
		defer stop()
		go service.Run(running)

		request := pays
		request.Provider = "broken"
		_, err = service.Pay(ctx, first, request)
		require.ErrorContains(t, err, "database is down")
		request.Provider = "tenant"
		_, err = service.Pay(ctx, first, request)
		require.EqualError(t, err, `provider is "tenant", and no account has that name`)

		adapter, _, err := stripe.Connect(sim.Transport(s.Sim))
		require.NoError(t, err)
		tenants.Store("tenant", adapter)
		s.silence()
		_, err = service.Pay(ctx, first, request)
		require.NoError(t, err)

		tenants.Delete("tenant")
		s.Sim.State().ClearFaults()
		time.Sleep(time.Minute)
		require.Equal(t, payment.Unknown, s.Payment().Status)
		tenants.Store("tenant", adapter)
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, 1, s.charges())
	})
}

func TestOrderWithATotalIsPaidOnceUnderARace(t *testing.T) {
	onStripe(t, func(s fixture) {
		var paid []payment.PaidOrder
		service := s.service(payment.Config{Prefix: "split", Handler: func(_ context.Context, e event.Event) error {
			if order, err := payment.DecodeOrder(e); err == nil {
				paid = append(paid, order)
			}
			return nil
		}}, testAccount)
		running, stop := context.WithCancel(ctx)
		stopped := make(chan struct{})
		go func() { service.Run(running); close(stopped) }()

		var calls sync.WaitGroup
		for _, attempt := range []string{"a", "b", "c", "d", "e", "f"} {
			calls.Go(func() {
				request := pays
				request.Amount, request.OrderTotal = 500, 1500
				if _, err := service.Pay(ctx, id("shop", "O1", attempt), request); err != nil {
					assert.ErrorIs(t, err, payment.ErrOverCap)
				}
			})
		}
		calls.Wait()
		time.Sleep(time.Minute)
		stop()
		<-stopped

		order, err := service.GetOrder(ctx, "shop", "O1")
		require.NoError(t, err)
		assert.False(t, order.Open)
		assert.Equal(t, 3, s.charges())
		assert.Equal(t, []payment.PaidOrder{{Merchant: "shop", Order: "O1", Total: 1500, Currency: "USD", Captured: 1500}}, paid)
	})
}
