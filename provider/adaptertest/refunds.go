package adaptertest

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
)

// refunded checks the record and the ledger against each other.
func (s *Fixture) refunded(count int, sum int64) {
	s.Finish()
	p := s.Payment()
	assert.Equal(s.T, []int64{sum, p.Captured - sum}, []int64{p.Refunded, p.Refundable}, "refunded and refundable")
	moved, amount := s.Moved(sim.Refund)
	assert.Equal(s.T, []int64{int64(count), sum}, []int64{int64(moved), amount}, "the ledger")
}

func (s *Fixture) refundOf(refundCase string) payment.Refund {
	r, err := s.B.GetRefund(background, first, refundCase)
	require.NoError(s.T, err)
	return r
}

func refund(s *Fixture) {
	s.Pay(s.Subject.Pays)
	for _, refundCase := range []string{"R1", "R1", "R2"} {
		_, err := s.Refund(refundCase, 500)
		require.NoError(s.T, err)
	}
	_, err := s.Refund("R1", 400)
	require.ErrorIs(s.T, err, payment.ErrMismatch)
	_, err = s.Refund("R3", 1)
	require.ErrorIs(s.T, err, payment.ErrOverCap)

	s.refunded(2, 1000)
	for _, refundCase := range []string{"R1", "R2"} {
		s.emitted(s.refundOf(refundCase).ID, "refund.succeeded")
	}
	assert.Empty(s.T, s.failed, "webhooks that could not be taken in")
	s.requireStatus(payment.Succeeded, 1000)
	s.orderIsFree(false)
}

func refundRace(s *Fixture) {
	s.Pay(s.Subject.Pays)
	var all sync.WaitGroup
	var admitted atomic.Int32
	for i := range 50 {
		all.Go(func() {
			_, err := []*payment.Service{s.A, s.B}[i%2].Refund(background, first, fmt.Sprint(i), payment.RefundRequest{Money: USD(300)})
			if err == nil {
				admitted.Add(1)
			} else {
				assert.ErrorIs(s.T, err, payment.ErrOverCap)
			}
		})
	}
	all.Wait()
	s.refunded(3, 900)
	calls := 0
	for _, call := range s.Sim.State().Calls() {
		if call.Operation == sim.OpRefund {
			calls++
		}
	}
	assert.Equal(s.T, []int{3, 3}, []int{int(admitted.Load()), calls}, "admitted, and calls that reached the provider")
}

func refundFailsLater(s *Fixture) {
	s.Pay(s.Subject.Pays)
	_, err := s.Refund("R1", 300)
	require.NoError(s.T, err)
	s.refunded(1, 300)

	require.NoError(s.T, s.Sim.FailRefund(s.refundOf("R1").ProviderID))
	s.Finish()
	r := s.refundOf("R1")
	if retrier, ok := s.Sim.(sim.Retrier); ok {
		// The provider may still pay it, so its amount is not free.
		assert.Equal(s.T, "pending late_failure", fmt.Sprint(r.Status, " ", r.Attention))
		assert.EqualValues(s.T, 700, s.Payment().Refundable)
		require.NoError(s.T, retrier.RetryRefund(r.ProviderID))
		s.Finish()
		r = s.refundOf("R1")
		assert.Equal(s.T, "succeeded ", fmt.Sprint(r.Status, " ", r.Attention))
		return
	}
	assert.Equal(s.T, "failed contradicted", fmt.Sprint(r.Status, " ", r.Attention))
	assert.EqualValues(s.T, 1000, s.Payment().Refundable)
	s.emitted(r.ID, "refund.failed")
}

func refundElsewhere(s *Fixture) {
	p := s.Pay(s.Subject.Pays)
	for range 2 {
		_, err := s.Sim.Refund(p.ProviderID, 400)
		require.NoError(s.T, err)
		s.Finish()
	}
	s.applied["it"] = 0 // every webhook comes again
	s.refunded(2, 800)
	_, err := s.Refund("R1", 201)
	require.ErrorIs(s.T, err, payment.ErrOverCap)
}

func dispute(s *Fixture) {
	p := s.Pay(s.Subject.Pays)
	require.NoError(s.T, s.Sim.Reverse(p.ProviderID))
	s.Finish()
	s.applied["it"] = 0
	s.Finish()

	p = s.Payment()
	assert.Equal(s.T, []int64{0, 0}, []int64{p.Refundable, p.Refunded})
	_, err := s.Refund("R1", 1)
	require.Error(s.T, err)
	assert.EqualValues(s.T, 1000, p.Disputed)
	s.emitted(p.ID, "payment.disputed")
	s.orderIsFree(false)
}

func disputeWonAfterItsLoss(s *Fixture) {
	disputer, ok := s.Sim.(sim.Disputer)
	if !ok {
		return
	}
	p := s.Pay(s.Subject.Pays)
	for _, step := range []struct {
		play       func(payment string) error
		refundable int64
	}{{disputer.OpenDispute, 0}, {disputer.LoseDispute, 0}, {disputer.WinDispute, 1000}} {
		require.NoError(s.T, step.play(p.ProviderID))
		s.Finish()
		assert.Equal(s.T, step.refundable, s.Payment().Refundable)
	}
	s.applied["it"] = 0 // Every webhook comes again.
	_, err := s.Refund("R1", 1000)
	require.NoError(s.T, err)
	s.refunded(1, 1000)
	assert.Zero(s.T, s.Payment().Disputed)
}

func adopt(s *Fixture) {
	// A service with a store of its own makes the payment, and staff refund part of it.
	elsewhere := NewFixture(s.T, s.Subject, nil)
	made, err := s.Start(elsewhere.DB, nil).Pay(background, Attempt("old"), Request(s.Subject.Pays))
	require.NoError(s.T, err)
	_, err = s.Sim.Refund(made.ProviderID, 400)
	require.NoError(s.T, err)
	s.Sim.Settle()
	adapter, _, err := s.Subject.Connect(sim.Transport(s.Sim))
	require.NoError(s.T, err)
	if adapter.Describe().Lookups {
		s.applied["it"] = len(s.Sim.State().Events()) // so that only the lookup can tell
	}

	request := payment.Request{Provider: "it", ProviderID: made.ProviderID}
	request.Money = USD(1000)
	for range 2 {
		_, err = s.A.Pay(background, first, request)
		require.NoError(s.T, err)
		s.requireStatus(payment.Succeeded, 1000)
	}
	_, err = s.A.Pay(background, payment.ID{Merchant: "shop", Order: "O2", Attempt: "1"}, request)
	require.ErrorIs(s.T, err, payment.ErrMismatch)

	s.refunded(1, 400)
	_, err = s.Refund("R1", 601)
	require.ErrorIs(s.T, err, payment.ErrOverCap)
	_, err = s.Refund("R1", 600)
	require.NoError(s.T, err)
	s.refunded(2, 1000)
	s.requireStatus(payment.Succeeded, 1000)
}

// refundOfNothingLeft asks for a refund of a payment that staff have refunded, with no webhook yet.
func refundOfNothingLeft(s *Fixture) {
	p := s.Pay(s.Subject.Pays)
	_, err := s.Sim.Refund(p.ProviderID, 1000)
	require.NoError(s.T, err)
	s.Sim.Settle()
	_, err = s.Refund("R1", 300)
	require.NoError(s.T, err)
	s.refunded(1, 1000)
	assert.Equal(s.T, payment.Failed, s.refundOf("R1").Status)
}
