package idemstripe_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

var manual = provider.Terms{Instrument: stripesim.Pays, Manual: true}

func (s shop) countRefunds() (n int) {
	for detail, err := range s.A.All(ctx) {
		require.NoError(s.T, err)
		if detail.Refund != nil {
			n++
		}
	}
	return n
}

// authorization is the form of a payment of 1000 that is only authorized.
const authorization = "amount=1000&currency=usd&capture_method=manual&confirm=true&off_session=true&payment_method=" + stripesim.Pays

func TestAnAdoptedPaymentsReleaseIsNoRefund(t *testing.T) {
	for _, terms := range []provider.Terms{{Money: adaptertest.USD(700)}, {Money: adaptertest.USD(1000), Manual: true}} {
		inShop(t, func(t *testing.T, s shop) {
			id := s.postAsOldClient(intents, authorization)
			s.postAsOldClient(intents+"/"+id+"/capture", "amount_to_capture=700")
			_, err := s.A.Pay(ctx, first, payment.Request{Provider: "it", ProviderID: id, Terms: terms})
			require.NoError(t, err)

			s.takeInOnly("refund.created")
			s.takeInOnly("charge.refunded")
			time.Sleep(time.Minute)
			assert.EqualValues(t, 700, s.expect(payment.Succeeded).Refundable)
			assert.Zero(t, s.countRefunds())
		})
	}
}

func TestAWebhooksReleaseIsNoRefund(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		id := s.Pay(manual).ProviderID
		s.postAsOldClient(intents+"/"+id+"/capture", "amount_to_capture=700")
		s.Finish()
		assert.EqualValues(t, 700, s.expect(payment.Succeeded).Refundable)
		assert.Zero(t, s.countRefunds())

		// A true refund of the same amount counts.
		_, err := s.stripe.Refund(id, 300)
		require.NoError(t, err)
		s.Finish()
		assert.EqualValues(t, 400, s.Payment().Refundable)
		assert.Equal(t, 1, s.countRefunds())
	})
}

func TestACancelledAuthorizationIsNoRefund(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		s.postAsOldClient(intents+"/"+s.Pay(manual).ProviderID+"/cancel", "")
		s.Finish()
		s.expect(payment.Canceled)
		assert.Zero(t, s.countRefunds())
	})
}
