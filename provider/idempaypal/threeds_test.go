package idempaypal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

var challengedCard = provider.Terms{Instrument: "card:" + paypalsim.NeedsAction, ReturnURL: "https://shop.test/return"}

func TestAnOrderIsCompletedOnlyAsThreeDSecureAdvises(t *testing.T) {
	const failed, incomplete = "authentication_failed", "authentication_incomplete"
	// PayPal's table of recommended actions, by enrollment, authentication and liability shift.
	failures := map[string]string{
		"Y,Y,POSSIBLE": "", "Y,Y,YES": "", "Y,A,POSSIBLE": "", "N,,NO": "", "U,,NO": "", "B,,NO": "",
		"Y,N,NO": failed, "Y,R,NO": failed,
		"Y,U,UNKNOWN": incomplete, "Y,U,NO": incomplete, "Y,C,UNKNOWN": incomplete, "Y,,NO": incomplete, "U,,UNKNOWN": incomplete, ",,UNKNOWN": incomplete,
		// These are not in the table.
		"Y,Y,NO": incomplete, "Y,N,POSSIBLE": failed,
	}
	continues := map[string]func(*testing.T, *adaptertest.Fixture){
		"by the caller": func(t *testing.T, s *adaptertest.Fixture) {
			_, err := s.A.Continue(background, first, nil)
			require.NoError(t, err)
		},
		"after a webhook": func(_ *testing.T, s *adaptertest.Fixture) { s.Finish() },
		"after a lookup":  func(*testing.T, *adaptertest.Fixture) { time.Sleep(5 * time.Minute) },
	}
	for result, failure := range failures {
		for how, goOn := range continues {
			withFixture(t, result+" "+how, func(t *testing.T, s *adaptertest.Fixture, f front) {
				s.Visit(s.Pay(challengedCard).Action.URL+"&authentication="+result, false)
				goOn(t, s)
				p := s.Payment()
				if failure == "" {
					assert.Equal(t, payment.Succeeded, p.Status)
					assert.Len(t, f.Ledger.Charges(), 1)
					return
				}
				require.Equal(t, payment.Failed, p.Status)
				assert.Equal(t, failure, p.Failure.Code)
				s.Finish()
				assert.Zero(t, f.count(sim.OpContinue))
			})
		}
	}
}

func TestAnOrderIsNotCompletedUnchecked(t *testing.T) {
	withFixture(t, "before the buyer's challenge", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Pay(challengedCard)
		p, err := s.A.Continue(background, first, nil)
		require.NoError(t, err)
		assert.Equal(t, payment.RequiresAction, p.Status)
		assert.Zero(t, f.count(sim.OpContinue))
	})
	withFixture(t, "while the order cannot be read", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Visit(s.Pay(challengedCard).Action.URL, false)
		require.NoError(t, f.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusServiceUnavailable, Times: 1000}))
		p, err := s.A.Continue(background, first, nil)
		require.NoError(t, err)
		assert.NotContains(t, []payment.Status{payment.Unknown, payment.Failed}, p.Status)
		assert.Zero(t, f.count(sim.OpContinue))
		f.ClearFaults()
		s.Finish()
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
	})
}
