package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
)

const (
	// price is in cents.
	price = 2500
	// stripeTries is a first try and the two retries of Stripe's Go SDK.
	stripeTries = 3
)

// shop is the checkout handler, the same with idem and without.
type shop struct {
	client    *http.Client
	stripeURL string
	stripeKey func(context.Context) (string, error)
	// interruption runs once, between the next charge and its receipt.
	interruption atomic.Pointer[func()]
}

// receipt has the one field that the demo needs, of Stripe's reply and the shop's.
type receipt struct {
	ID string `json:"id"`
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	paid, err := s.charge(r.Context(), r.FormValue("order"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	if interrupt := s.interruption.Swap(nil); interrupt != nil {
		(*interrupt)()
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusCreated)
	_ = json.NewEncoder(w).Encode(paid) // a customer who has gone will retry
}

func (s *shop) afterNextCharge(interrupt func()) { s.interruption.Store(&interrupt) }

func chargeForm(order string) url.Values {
	return url.Values{
		"amount": {strconv.Itoa(price)}, "currency": {"usd"}, "metadata[order]": {order},
		"payment_method": {"pm_card_visa"}, "confirm": {"true"},
	}
}

// charge retries a lost connection under one key, as an SDK does.
func (s *shop) charge(ctx context.Context, order string) (receipt, error) {
	key, err := s.stripeKey(ctx)
	if err != nil {
		return receipt{}, err
	}
	for range stripeTries {
		var reply reply
		reply, err = post(ctx, s.client, s.stripeURL+"/v1/payment_intents", key, chargeForm(order))
		if err != nil {
			continue
		}
		if reply.status != http.StatusOK {
			return receipt{}, fmt.Errorf("the charge got status %d", reply.status)
		}
		return receipt{reply.payment}, nil
	}
	return receipt{}, err
}
