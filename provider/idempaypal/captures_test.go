package idempaypal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

func TestSeveralCaptures(t *testing.T) {
	twoParcels := func(t *testing.T, s *adaptertest.Fixture) payment.Payment {
		s.Pay(provider.Terms{Instrument: paypalsim.Pays, MultipleCaptures: true})
		for _, parcel := range []string{"1", "2"} {
			_, err := s.A.CapturePart(background, first, parcel, adaptertest.USD(300))
			require.NoError(t, err)
		}
		return s.Payment()
	}
	withFixture(t, "a refund must fit what a dashboard refund leaves of one", func(t *testing.T, s *adaptertest.Fixture, f front) {
		_, err := f.Refund(twoParcels(t, s).Captures[0].ProviderID, 200)
		require.NoError(t, err)
		s.Finish()
		_, err = s.Refund("too much", 301)
		require.ErrorIs(t, err, payment.ErrOverCap)
		r, err := s.Refund("fits the second", 300)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)
	})
	withFixture(t, "a refund goes to the one that is not disputed", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.OpenDispute(twoParcels(t, s).ProviderID))
		s.Finish()
		r, err := s.Refund("R1", 300)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)

		require.NoError(t, f.LoseDispute(s.Payment().ProviderID))
		s.Finish()
		p := s.Payment()
		assert.Equal(t, []int64{300, 300, 0}, []int64{p.Refunded, p.Disputed, p.Refundable}, "the other capture's refund does not settle the dispute")
	})
	withFixture(t, "each can be reversed", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.Reverse(twoParcels(t, s).ProviderID))
		s.Finish()
		assert.EqualValues(t, 600, s.Payment().Disputed)
	})
	withFixture(t, "the authorization lapses with no webhook", func(t *testing.T, s *adaptertest.Fixture, f front) {
		twoParcels(t, s)
		f.Clock.Advance(30 * 24 * time.Hour)
		time.Sleep(25 * time.Hour)
		p := s.Payment()
		assert.Equal(t, payment.Succeeded, p.Status)
		assert.EqualValues(t, 600, p.Captured)
	})
}

func TestADisputeHasItsReasonAndDueDate(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.OpenDispute(s.Pay(wallet).ProviderID))
		due := time.Now().Add(10 * 24 * time.Hour)
		s.Webhooks()
		dispute := s.Payment().Disputes[0]
		assert.Equal(t, "UNAUTHORISED", dispute.Reason)
		assert.WithinDuration(t, due, dispute.DueBy, 0)
	})
}
