package idemstripe_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

const payWith = "amount=2500&currency=usd&confirm=true&payment_method="

type checkout struct {
	*stripesim.Stripe
	t   *testing.T
	run *downstream.Run
}

func newCheckout(t *testing.T) *checkout {
	return &checkout{stripesim.New(), t, &downstream.Run{Origin: "order-123", FirstSeen: time.Now()}}
}

// resume starts the next run of the same request.
func (s *checkout) resume() {
	s.run = &downstream.Run{Origin: s.run.Origin, FirstSeen: s.run.FirstSeen, Repeat: true}
}

func (s *checkout) post(operation, path, params string) provider.Outcome {
	ctx, call := provider.Begin(downstream.NewContext(s.t.Context(), s.run), operation)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1"+path, strings.NewReader(params))
	require.NoError(s.t, err)
	r.Header.Set("Authorization", "Bearer sk_test_any")
	transport := provider.Transport{Profile: idemstripe.Profile(), Base: sim.Transport(s.Stripe)}
	if response, err := transport.RoundTrip(r); err == nil {
		response.Body.Close()
	}
	return call.Outcome()
}

func TestAChargeUnderFaults(t *testing.T) {
	lost := sim.Fault{Kind: sim.LoseReply}
	for name, c := range map[string]struct {
		card          string
		faults        []sim.Fault
		first, second provider.Outcome
		charges       int
	}{
		"lost request":    {stripesim.Pays, []sim.Fault{{Kind: sim.LoseRequest}}, provider.Succeeded, provider.Succeeded, 1},
		"lost reply":      {stripesim.Pays, []sim.Fault{lost}, provider.Succeeded, provider.Succeeded, 1},
		"outage":          {stripesim.Pays, []sim.Fault{{Kind: sim.Refuse, Status: 503}}, provider.Succeeded, provider.Succeeded, 1},
		"rate limit":      {stripesim.Pays, []sim.Fault{{Kind: sim.Refuse, Times: 99}}, provider.Rejected, provider.Succeeded, 1},
		"lost, then 401":  {stripesim.Pays, []sim.Fault{lost, {Kind: sim.Refuse, Status: 401}}, provider.Unknown, provider.Succeeded, 1},
		"saved 500":       {stripesim.Pays, []sim.Fault{{Kind: sim.SavedError}}, provider.Unknown, provider.Unknown, 1},
		"key in use":      {stripesim.Pays, []sim.Fault{{Kind: sim.Delay, For: 33 * time.Second}}, provider.Unknown, provider.Succeeded, 1},
		"key held":        {stripesim.Pays, []sim.Fault{{Kind: sim.Hang}}, provider.Unknown, provider.InProgress, 1},
		"lost decline":    {stripesim.Declines, []sim.Fault{lost}, provider.Declined, provider.Declined, 0},
		"lost 3-D Secure": {stripesim.NeedsAction, []sim.Fault{lost}, provider.InProgress, provider.InProgress, 0},
		"bank debit":      {stripesim.Pending, nil, provider.InProgress, provider.InProgress, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newCheckout(t)
				require.NoError(t, s.Script(c.faults...))
				assert.Equal(t, c.first, s.post("charge", intents, payWith+c.card))
				assert.Equal(t, c.first == provider.Unknown, s.run.Unsettled() != "")

				s.ClearFaults()
				s.resume()
				assert.Equal(t, c.second, s.post("charge", intents, payWith+c.card))
				assert.Len(t, s.Ledger.Charges(), c.charges)
				for _, call := range s.Calls() {
					assert.Equal(t, "3bd85b2792ca27c03b1870eb64c18ef0f41d2a0d6f2c89e3a126ee1f1b642eef", call.Key)
				}
			})
		})
	}
}

func TestARepeatThatChangedOrCameLateChargesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		require.Equal(t, provider.Succeeded, s.post("charge", intents, payWith+stripesim.Pays))
		s.resume()
		assert.Equal(t, provider.Mismatch, s.post("charge", intents, payWith+"pm_card_amex"))

		time.Sleep(25 * time.Hour)
		s.resume()
		assert.Equal(t, provider.Unknown, s.post("charge", intents, payWith+stripesim.Pays))
		assert.Len(t, s.Calls(), 2)
		assert.Len(t, s.Ledger.Charges(), 1)
	})
}

func TestEachStepSurvivesALostReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		for _, step := range []struct {
			operation, path, params string
			want                    provider.Outcome
		}{
			{"charge", intents, "amount=2500&currency=usd&capture_method=manual", provider.InProgress},
			{"continue", confirm, "payment_method=" + stripesim.Pays, provider.Succeeded},
			{"capture", capture, "amount_to_capture=2000", provider.Succeeded},
			{"capture-again", capture, "", provider.DuplicateReference},
			{"cancel", cancel, "", provider.Rejected},
			{"refund-too-much", refunds, "payment_intent=pi_1&amount=2001", provider.Rejected},
			{"refund", refunds, "payment_intent=pi_1", provider.Succeeded},
			{"refund-again", refunds, "payment_intent=pi_1", provider.Rejected},
			{"other", intents, payWith + stripesim.NeedsAction, provider.InProgress},
			{"cancel-other", intents + "/pi_2/cancel", "", provider.Succeeded},
		} {
			require.NoError(t, s.Script(sim.Fault{Kind: sim.LoseReply}))
			assert.Equal(t, step.want, s.post(step.operation, step.path, step.params), step.operation)
		}
		movements := s.Ledger.Movements()
		require.Len(t, movements, 2)
		assert.Equal(t, []any{sim.Charge, int64(2000), sim.Refund, int64(2000)}, []any{movements[0].Kind, movements[0].Amount, movements[1].Kind, movements[1].Amount})
	})
}
