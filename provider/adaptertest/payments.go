package adaptertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

var background = context.Background()

func pay(s *Fixture) {
	p := s.Pay(s.Subject.Pays)
	assert.Equal(s.T, []int64{1000, 1000}, []int64{p.Captured, p.Refundable})
	assert.NotEmpty(s.T, p.ProviderID)
	assert.Equal(s.T, p, s.Pay(s.Subject.Pays))
	s.requireStatus(payment.Succeeded, 1000)
	assert.Equal(s.T, p.Reference, s.Sim.State().Ledger.Charges()[0].Reference)

	s.Finish()
	assert.Empty(s.T, s.requireStatus(payment.Succeeded, 1000).Attention)
	assert.Equal(s.T, []string{"payment.succeeded"}, s.Events(p.ID))
	assert.Empty(s.T, s.failed, "webhooks that could not be taken in")
	s.orderIsFree(false)
}

func decline(s *Fixture) {
	p := s.Pay(s.Subject.Declines)
	s.requireStatus(payment.Failed, 0)
	assert.NotEmpty(s.T, p.Failure.Code)
	s.Finish()
	assert.Equal(s.T, []string{"payment.failed"}, s.Events(p.ID))
	s.orderIsFree(true)
}

func pending(s *Fixture) {
	s.Pay(s.Subject.Pending)
	s.requireStatus(payment.Pending, 0)
	s.orderIsFree(false)
	s.Finish()
	s.emitted(s.requireStatus(payment.Succeeded, 1000).ID, "payment.succeeded")
}

func refusedCall(s *Fixture) {
	require.NoError(s.T, s.Sim.State().Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpCharge, Status: http.StatusForbidden}))
	s.Pay(s.Subject.Pays)
	s.requireStatus(payment.Failed, 0)
	s.orderIsFree(true)
}

// options tries each provider's name for the amount. It is refused, or else it changes nothing.
func options(s *Fixture) {
	for i, text := range []string{
		`{"amount":1}`, `{"Amount":1}`, `{"amount":{"value":1}}`, `{"amount_money":{"amount":1}}`, `{"tip_money":{"amount":1,"currency":"USD"}}`,
		`{"purchase_units":[{"amount":{"value":"0.01"}}]}`, `{"purchase_units":[{},{"amount":{"currency_code":"USD","value":"5.00"}}]}`,
	} {
		request := Request(s.Subject.Pays)
		options := map[string]json.RawMessage{}
		_, _ = json.Unmarshal(request.Options, &options), json.Unmarshal([]byte(text), &options)
		request.Options, _ = json.Marshal(options)
		if _, err := s.A.Pay(background, payment.ID{Merchant: "shop", Order: fmt.Sprint(i), Attempt: "1"}, request); err != nil {
			require.ErrorContains(s.T, err, "options", text)
			require.IsType(s.T, &provider.InputError{}, err)
		}
	}
	for _, charge := range s.Sim.State().Ledger.Charges() {
		assert.EqualValues(s.T, 1000, charge.Amount)
	}
}

// currencies has those whose decimals differ, in ISO 4217 or at some provider. Each is refused, or
// else comes back as it was sent.
func currencies(s *Fixture) {
	for _, currency := range []string{"JPY", "KWD", "ISK", "CLP", "IDR", "CVE", "MGA", "HUF", "TWD", "UGX"} {
		request := Request(s.Subject.Pays)
		request.Money = provider.Money{Amount: 120_000, Currency: currency}
		p, err := s.A.Pay(background, payment.ID{Merchant: "shop", Order: currency, Attempt: "1"}, request)
		if _, refused := errors.AsType[*provider.InputError](err); !refused && p.Status != payment.Failed {
			require.NoError(s.T, err)
			assert.Equal(s.T, "succeeded 120000 ", fmt.Sprint(p.Status, " ", p.Captured, " ", p.Attention), currency)
		}
	}
	assert.NotEmpty(s.T, s.Sim.State().Ledger.Charges())
}

func (s *Fixture) authorize() payment.Payment {
	terms := s.Subject.Pays
	terms.Manual = true
	s.Pay(terms)
	return s.requireStatus(payment.Authorized, 0)
}

func capture(s *Fixture) {
	assert.Zero(s.T, s.authorize().Refundable)
	s.orderIsFree(false)
	_, err := s.A.Capture(background, first, "c", USD(1001))
	require.ErrorIs(s.T, err, payment.ErrOverCap)

	amount := int64(600)
	if s.Subject.WholeCaptures {
		_, err = s.A.Capture(background, first, "c", USD(amount))
		require.IsType(s.T, &provider.InputError{}, err)
		amount = 1000
	}
	for range 2 {
		_, err = s.A.Capture(background, first, "c", USD(amount))
		require.NoError(s.T, err)
	}
	_, err = s.A.Capture(background, first, "another", USD(100))
	require.ErrorIs(s.T, err, payment.ErrWrongStatus)

	s.Finish()
	p := s.requireStatus(payment.Succeeded, amount)
	assert.Equal(s.T, []int64{amount, amount}, []int64{p.Captured, p.Refundable})
	require.Len(s.T, p.Captures, 1)
	assert.Equal(s.T, payment.Succeeded, p.Captures[0].Status)
	assert.Equal(s.T, []string{"payment.authorized", "payment.succeeded"}, s.Events(p.ID))

	var keys []string
	for _, call := range s.Sim.State().Calls() {
		if call.Ran && call.Key != "" {
			assert.NotContains(s.T, keys, call.Key, "two operations share a key")
			keys = append(keys, call.Key)
		}
	}
	_, err = s.Refund("r", amount)
	require.NoError(s.T, err)
	s.Finish()
	assert.Equal(s.T, amount, s.Payment().Refunded)
}

func cancel(s *Fixture) {
	s.authorize()
	for range 2 {
		_, err := s.A.Cancel(background, first)
		require.NoError(s.T, err)
	}
	_, err := s.A.Capture(background, first, "c", USD(1000))
	require.ErrorIs(s.T, err, payment.ErrWrongStatus)
	s.Finish()
	s.emitted(s.requireStatus(payment.Canceled, 0).ID, "payment.canceled")
	s.orderIsFree(true)
}

func manyAttempts(s *Fixture) {
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			request := Request(s.Subject.Pays)
			request.Provider = []string{"it", "other"}[i/2%2]
			if _, err := []*payment.Service{s.A, s.B}[i%2].Pay(background, Attempt(fmt.Sprint(i)), request); err != nil {
				assert.ErrorIs(s.T, err, payment.ErrOrderHeld)
			}
		})
	}
	all.Wait()
	s.Finish()
	assert.Len(s.T, slices.Concat(s.Sim.State().Ledger.Charges(), s.Other.State().Ledger.Charges()), 1)
}

func signatures(s *Fixture) {
	s.Pay(s.Subject.Pays)
	s.Sim.Settle()
	events, receiver := s.Sim.State().Events(), s.receivers["it"]
	require.NotEmpty(s.T, events)
	identities := map[string]bool{}
	for _, e := range events {
		header, body := e.Sign(WebhookURL)
		one, err := receiver.Verify(background, header, body)
		require.NoError(s.T, err)
		header, body = e.Sign(WebhookURL)
		two, err := receiver.Verify(background, header, body)
		require.NoError(s.T, err)
		assert.Equal(s.T, []string{one[0].Identity, one[0].Stable}, []string{two[0].Identity, two[0].Stable}, "a redelivery")
		identities[one[0].Identity] = true

		_, err = receiver.Verify(background, http.Header{}, []byte(`{"id":"1"}`))
		require.ErrorIs(s.T, err, provider.ErrSignature)
	}
	assert.Len(s.T, identities, len(events))
}
