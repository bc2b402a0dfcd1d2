package idemadyen_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
)

const (
	europe   = "https://eu.test/v72"
	tenEuros = `"merchantAccount":"Shop","reference":"r","amount":{"currency":"EUR","value":1000}`
)

func payment(instrument string, manual bool) string {
	return fmt.Sprintf(`{%s,"returnUrl":"https://shop.test/","paymentMethod":{"type":"scheme","storedPaymentMethodId":%q},
		"shopperReference":"u","shopperInteraction":"ContAuth","recurringProcessingModel":"CardOnFile",
		"additionalData":{"manualCapture":"%t"}}`, tenEuros, instrument, manual)
}

// checkout is one run of a handler.
type checkout struct {
	t     *testing.T
	adyen *adyensim.Adyen
	run   *downstream.Run
}

func newCheckout(t *testing.T, faults ...sim.Fault) checkout {
	s := checkout{t, adyensim.New(), &downstream.Run{Origin: "order-1", FirstSeen: time.Now()}}
	require.NoError(t, s.adyen.Script(faults...))
	return s
}

func (s checkout) again() checkout {
	s.run = &downstream.Run{Origin: s.run.Origin, FirstSeen: s.run.FirstSeen, Repeat: true}
	return s
}

func (s checkout) post(operation, url, body string) (provider.Result, error) {
	ctx, call := provider.Begin(downstream.NewContext(s.t.Context(), s.run), operation)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	require.NoError(s.t, err)
	r.Header.Set("X-API-Key", "any")
	r.Header.Set("Idempotency-Key", "made up")
	_, err = (&provider.Transport{Profile: idemadyen.Profile(), Base: sim.Transport(s.adyen)}).RoundTrip(r)
	return call.Result(), err
}

func (s checkout) charge(instrument string) provider.Outcome {
	result, _ := s.post("charge", europe+"/payments", payment(instrument, false))
	return result.Outcome
}

func TestAChargeUnderFaults(t *testing.T) {
	type faults = []sim.Fault
	lost := sim.Fault{Kind: sim.LoseReply}
	refuse := func(status int) sim.Fault { return sim.Fault{Kind: sim.Refuse, Status: status} }
	for name, test := range map[string]struct {
		instrument     string
		faults         faults
		noHeader       bool
		want           provider.Outcome
		calls, charges int
	}{
		"lost request":        {adyensim.Pays, faults{{Kind: sim.LoseRequest}}, false, provider.Succeeded, 2, 1},
		"lost reply":          {adyensim.Pays, faults{lost}, false, provider.Succeeded, 2, 1},
		"lost decline":        {adyensim.Declines, faults{lost}, false, provider.Declined, 2, 0},
		"lost redirect":       {adyensim.NeedsAction, faults{lost}, false, provider.InProgress, 2, 0},
		"pending":             {adyensim.Pending, nil, false, provider.InProgress, 1, 0},
		"unknown card":        {"other", nil, false, provider.Rejected, 1, 0},
		"transient errors":    {adyensim.Pays, faults{refuse(503), refuse(409), refuse(429)}, false, provider.Succeeded, 4, 1},
		"703 with no header":  {adyensim.Pays, faults{refuse(503)}, true, provider.Unknown, 1, 0},
		"704 with no header":  {adyensim.Pays, faults{refuse(422)}, true, provider.Unknown, 1, 0},
		"705 with no header":  {adyensim.Pays, faults{refuse(429)}, true, provider.Rejected, 1, 0},
		"lost reply then 401": {adyensim.Pays, faults{lost, refuse(401)}, false, provider.Unknown, 2, 1},
		"saved 500":           {adyensim.Pays, faults{{Kind: sim.SavedError}}, false, provider.Unknown, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newCheckout(t, test.faults...)
				s.adyen.NoTransientError = test.noHeader
				assert.Equal(t, test.want, s.charge(test.instrument))
				assert.Equal(t, test.want == provider.Unknown, s.run.Unsettled() != "")
				assert.Len(t, s.adyen.Ledger.Charges(), test.charges)

				key, err := downstream.Key("order-1", "adyen", "charge")
				require.NoError(t, err)
				assert.Len(t, s.adyen.Calls(), test.calls)
				for _, call := range s.adyen.Calls() {
					assert.Equal(t, key, call.Key)
				}
			})
		})
	}
}

func TestALaterRunMeetsAChargeThatStillRuns(t *testing.T) {
	for noHeader, want := range map[bool]provider.Outcome{false: provider.InProgress, true: provider.Unknown} {
		synctest.Test(t, func(t *testing.T) {
			s := newCheckout(t, sim.Fault{Kind: sim.Delay})
			s.adyen.NoTransientError = noHeader
			assert.Equal(t, provider.Unknown, s.charge(adyensim.Pays))
			s = s.again()
			assert.Equal(t, want, s.charge(adyensim.Pays))
			assert.Contains(t, s.run.Unsettled(), "704")

			s.adyen.Resume()
			assert.Equal(t, provider.Succeeded, s.again().charge(adyensim.Pays))
			assert.Len(t, s.adyen.Ledger.Charges(), 1)
		})
	}
}

func TestNothingGoesWhereItsKeyIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t, sim.Fault{Kind: sim.SavedError})
		s.charge(adyensim.Pays)
		_, err := s.post("charge", "https://us.test/v72/payments", payment(adyensim.Pays, false))
		require.ErrorIs(t, err, provider.ErrChanged)

		time.Sleep(7 * 24 * time.Hour)
		result, err := s.again().post("charge", europe+"/payments", payment(adyensim.Pays, false))
		require.ErrorIs(t, err, downstream.ErrWindowPassed)
		assert.Equal(t, provider.Unknown, result.Outcome)
		assert.Len(t, s.adyen.Calls(), 1)
	})
}

func TestEveryStepSurvivesALostReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		var reply struct {
			PSPReference string
			Action       struct{ URL string }
		}
		step := func(operation, path, body string, want provider.Outcome) {
			require.NoError(t, s.adyen.Script(sim.Fault{Kind: sim.LoseReply, Operation: operation}))
			result, err := s.post(operation, europe+path, body)
			require.NoError(t, err)
			require.Equal(t, want, result.Outcome, operation)
			require.NoError(t, json.Unmarshal(result.Body, &reply))
		}

		step(sim.OpCharge, "/payments", payment(adyensim.NeedsAction, true), provider.InProgress)
		buyer := (&provider.Transport{Base: sim.Transport(s.adyen)}).Client()
		response, err := buyer.Get(reply.Action.URL)
		require.NoError(t, err)
		back, err := response.Location()
		require.NoError(t, err)
		step(sim.OpContinue, "/payments/details", fmt.Sprintf(`{"details":{"redirectResult":%q}}`, back.Query().Get("redirectResult")), provider.Succeeded)
		path := "/payments/" + reply.PSPReference
		step(sim.OpCapture, path+"/captures", "{"+tenEuros+"}", provider.InProgress)
		step(sim.OpRefund, path+"/refunds", "{"+strings.Replace(tenEuros, "1000", "300", 1)+"}", provider.InProgress)
		step(sim.OpCancel, "/cancels", `{"merchantAccount":"Shop","paymentReference":"r"}`, provider.InProgress)

		s.adyen.Settle()
		assert.Empty(t, s.run.Unsettled())
		assert.Len(t, s.adyen.Calls(), 10)
		assert.Len(t, s.adyen.Events(), 4)
		moved := s.adyen.Ledger.Movements()
		require.Len(t, moved, 2)
		assert.Equal(t, []int64{1000, 300}, []int64{moved[0].Amount, moved[1].Amount})
	})
}
