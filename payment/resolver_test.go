package payment_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func TestPromise9_SlowLookupSaysNothingOfALaterTry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		square := subjects.Square()
		s, terms := adaptertest.NewFixture(t, &square, nil), square.Pays
		terms.Manual = true
		p := s.Pay(terms)
		require.NoError(t, s.Sim.State().Script(
			sim.Fault{Kind: sim.LoseRequest, Operation: "cancel", Times: 100},
			sim.Fault{Kind: sim.Hang, Operation: "lookup", For: 20 * time.Second},
		))
		_, err := s.A.Cancel(ctx, adaptertest.Attempt("1"))
		require.NoError(t, err)

		// While this waits for its lookup, the other instance looks up and resends.
		_, err = s.A.Retry(ctx, p.ID, "on-call", "it is slow", 0)
		require.NoError(t, err)

		calls := operations(s)
		require.Contains(t, calls, "lookup cancel lookup cancel")
		require.NotContains(t, calls, "cancel cancel")
	})
}

func TestPromise9_ConfirmedCancelIsNotSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		square := subjects.Square()
		s, terms := adaptertest.NewFixture(t, &square, nil), square.Pays
		terms.Manual = true
		// With no verdict on the charge's call, the order stays held until its deadline.
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: "charge"}))
		s.Pay(terms)
		s.Webhooks()
		for range 2 {
			p, err := s.A.Cancel(ctx, adaptertest.Attempt("1"))
			require.NoError(t, err)
			require.Equal(t, payment.Authorized, p.Status)
		}
		s.Finish()
		require.Equal(t, payment.Canceled, s.Payment().Status)
		require.Equal(t, 1, strings.Count(operations(s), "cancel"))
	})
}

// operations lists what the provider was asked, in order.
func operations(s *adaptertest.Fixture) (calls string) {
	for _, call := range s.Sim.State().Calls() {
		calls += call.Operation + " "
	}
	return calls
}
