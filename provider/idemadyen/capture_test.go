package idemadyen_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemadyen"
)

func (m merchant) captureFinally(amount int64) {
	_, err := m.A.Capture(m.t.Context(), firstAttempt, "last", adaptertest.USD(amount))
	require.NoError(m.t, err)
}

// assertNothingIsHeld uses that only an authorization with something left can expire.
func (m merchant) assertNothingIsHeld() {
	m.t.Helper()
	assert.ErrorIs(m.t, m.adyen.ExpireAuthorization(m.Payment().ProviderID), sim.ErrWrongState)
}

func TestTheFinalCaptureReleasesTheRest(t *testing.T) {
	withFixture(t, "of several", func(t *testing.T, m merchant) {
		terms := m.Subject.Pays
		terms.MultipleCaptures = true
		p := m.Pay(terms)
		_, err := m.A.CapturePart(t.Context(), firstAttempt, "first", adaptertest.USD(300))
		require.NoError(t, err)
		m.Finish()
		assert.Empty(t, m.cancelKeys())
		m.captureFinally(400)
		m.Finish()
		m.assertNothingIsHeld()
		m.backwards()
		m.assertState("succeeded 700 700", false)
		assert.Equal(t, []string{"payment.authorized", "payment.captured", "payment.captured", "payment.succeeded"}, m.Events(p.ID))
	})
	for name, faults := range map[string][]sim.Fault{
		"of one":                         nil,
		"if the cancel's reply is lost":  {{Kind: sim.LoseReply, Operation: sim.OpCancel, Times: 3}},
		"if the cancel is first refused": {{Kind: sim.Refuse, Operation: sim.OpCancel, Status: http.StatusUnauthorized}},
	} {
		withFixture(t, name, func(t *testing.T, m merchant) {
			m.Pay(manual(m.Subject.Pays))
			require.NoError(t, m.adyen.Script(faults...))
			m.captureFinally(600)
			m.Finish()
			m.assertNothingIsHeld()
			m.assertState("succeeded 600 600", false)
		})
	}
	withFixture(t, "but not before it has succeeded", func(t *testing.T, m merchant) {
		m.Pay(manual(m.Subject.Pays))
		m.captureFinally(600)
		time.Sleep(10 * time.Minute)
		assert.Empty(t, m.cancelKeys())
	})
	withFixture(t, "but not if nothing is left", func(t *testing.T, m merchant) {
		m.Pay(manual(m.Subject.Pays))
		m.captureFinally(1000)
		m.Finish()
		assert.Empty(t, m.cancelKeys())
	})
	withFixture(t, "once, if the method has released it already", func(t *testing.T, m merchant) {
		m.adyen.MultipleCaptures = false
		m.Pay(manual(m.Subject.Pays))
		m.captureFinally(600)
		m.Finish()
		time.Sleep(10 * time.Minute)
		assert.Len(t, m.cancelKeys(), 1)
		m.assertState("succeeded 600 600", false)
	})
	withFixture(t, "which frees nothing if the capture then fails", func(t *testing.T, m merchant) {
		p := m.Pay(manual(m.Subject.Pays))
		m.captureFinally(600)
		m.Finish()
		m.assertNothingIsHeld()
		require.NoError(t, m.adyen.FailCapture(p.ProviderID))
		m.Finish()
		m.assertState("pending 0 0 late_failure", false)
		require.NoError(t, m.adyen.RetryCapture(p.ProviderID, true))
		m.Finish()
		m.assertState("succeeded 600 600", false)
	})
}

func TestAMethodThatIsCapturedAtOnceTakesNoManualCapture(t *testing.T) {
	for _, method := range []string{`"eps"`, `"blik"`, `"trustly"`, `"ideal"`, `"novel"`, `"scheme","brand":"bcmc"`} {
		withFixture(t, method, func(t *testing.T, m merchant) {
			terms := provider.Terms{Manual: true, ReturnURL: "https://shop.test/return", Options: []byte(`{"paymentMethod":{"type":` + method + `}}`)}
			_, err := m.A.Pay(t.Context(), firstAttempt, adaptertest.Request(terms))
			assert.Equal(t, "capture", wrongField(err))
			assert.Empty(t, m.adyen.Calls())
		})
	}
}

func TestSeveralCapturesNeedTheSetting(t *testing.T) {
	adapter, err := idemadyen.New(settings())
	require.NoError(t, err)
	assert.Equal(t, provider.NoMultipleCaptures, adapter.Describe().MultipleCaptures)
	assert.False(t, adapter.Describe().CaptureKeepsRest)
}
