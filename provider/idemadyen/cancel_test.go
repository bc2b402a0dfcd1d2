package idemadyen_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
)

func (m merchant) cancel() {
	_, err := m.A.Cancel(m.t.Context(), firstAttempt)
	require.NoError(m.t, err)
}

// cancelKeys returns the key of each cancel that Adyen was sent.
func (m merchant) cancelKeys() (keys []string) {
	for _, call := range m.adyen.Calls() {
		if call.Operation == sim.OpCancel {
			keys = append(keys, call.Key)
		}
	}
	return keys
}

func TestAPaymentThatWasNeverAuthorisedIsNotCancelled(t *testing.T) {
	withFixture(t, "the order is held until the offer is closed", func(t *testing.T, m merchant) {
		m.adyen.OfferClosed = true
		m.Pay(m.Subject.Checkouts["iDEAL"])
		time.Sleep(time.Hour)
		m.Finish()
		m.assertState("pending 0 0", false)
		m.adyen.Clock.Advance(11 * time.Hour)
		m.Finish()
		m.assertState("failed 0 0", true)
		assert.Empty(t, m.cancelKeys())
	})
	withFixture(t, "an offer that closes in silence keeps the order held", func(t *testing.T, m merchant) {
		m.Pay(m.Subject.Checkouts["iDEAL"])
		m.cancel()
		m.adyen.Clock.Advance(12 * time.Hour)
		m.Finish()
		m.assertState("pending 0 0", false)
		assert.Empty(t, m.cancelKeys())
	})
	withFixture(t, "a buyer who pays after all has paid the order", func(_ *testing.T, m merchant) {
		p := m.Pay(m.Subject.Checkouts["iDEAL"])
		m.cancel()
		m.Finish()
		m.Visit(p.Action.URL, false)
		m.backwards()
		m.assertState("succeeded 1000 1000", false)
	})
	withFixture(t, "a hold that comes after all is released", func(t *testing.T, m merchant) {
		m.Pay(manual(m.Subject.Pending))
		m.cancel()
		assert.Empty(t, m.cancelKeys())
		m.Finish()
		m.assertState("canceled 0 0", true)
		assert.Len(t, m.cancelKeys(), 1)
	})
}

func TestARefusedCancelIsMadeAnew(t *testing.T) {
	withFixture(t, "since its key would only replay", func(t *testing.T, m merchant) {
		m.Pay(manual(m.Subject.Pays))
		m.cancel()
		m.deliver("C:PSP:Shop:REF:1000:USD:CANCELLATION:false")
		time.Sleep(time.Minute)
		keys := m.cancelKeys()
		require.Len(t, keys, 2)
		assert.NotEqual(t, keys[0], keys[1])
		m.Finish()
		m.assertState("canceled 0 0", true)
	})
}
