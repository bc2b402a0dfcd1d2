package idemsquare_test

import (
	"crypto/rand"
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
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemsquare"
)

// checkout is one request's work at a simulated Square.
type checkout struct {
	*squaresim.Square
	t   *testing.T
	run *downstream.Run
}

func withShop(t *testing.T, test func(*testing.T, *checkout), faults ...sim.Fault) {
	synctest.Test(t, func(t *testing.T) {
		s := &checkout{squaresim.New(), t, &downstream.Run{Origin: "order-1", FirstSeen: time.Now()}}
		require.NoError(t, s.Script(faults...))
		test(t, s)
	})
}

func (s *checkout) rerun() {
	s.run = &downstream.Run{Origin: s.run.Origin, FirstSeen: s.run.FirstSeen, Repeat: true}
}

func (s *checkout) post(operation, endpoint, body string) (provider.Outcome, error) {
	ctx, call := provider.Begin(downstream.NewContext(s.t.Context(), s.run), operation)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://square.test/v2/"+endpoint, strings.NewReader(body))
	require.NoError(s.t, err)
	r.Header.Set("Authorization", "Bearer any")
	_, err = (&provider.Transport{Profile: idemsquare.Profile(), Base: sim.Transport(s)}).RoundTrip(r)
	return call.Outcome(), err
}

// create makes up a new key each time, as an SDK's caller would.
func (s *checkout) create(operation, endpoint, fields string) provider.Outcome {
	outcome, _ := s.post(operation, endpoint, fmt.Sprintf(`{"amount_money":{"amount":300,"currency":"USD"},"idempotency_key":%q,%s}`, rand.Text(), fields))
	return outcome
}

func (s *checkout) charge(source string) provider.Outcome {
	return s.create("charge", "payments", `"source_id":"`+source+`"`)
}

func (s *checkout) authorize() provider.Outcome {
	return s.create("charge", "payments", `"source_id":"cnon:once","autocomplete":false`)
}

func TestAChargeUnderFaultsMovesMoneyOnceAtMost(t *testing.T) {
	lost := sim.Fault{Kind: sim.LoseReply}
	for name, row := range map[string]struct {
		source  string
		faults  []sim.Fault
		want    provider.Outcome
		charges int
	}{
		"lost both ways":       {"cnon:once", []sim.Fault{{Kind: sim.LoseRequest}, lost, lost}, provider.Succeeded, 1},
		"rate limit":           {"cnon:once", []sim.Fault{{Kind: sim.Refuse}}, provider.Succeeded, 1},
		"temporary error":      {"cnon:once", []sim.Fault{{Kind: sim.Refuse, Status: 402}}, provider.Succeeded, 1},
		"lost decline":         {squaresim.Declines, []sim.Fault{lost}, provider.Declined, 0},
		"lost bank transfer":   {squaresim.Pending, []sim.Fault{lost}, provider.InProgress, 0},
		"unauthorized":         {"cnon:once", []sim.Fault{{Kind: sim.Refuse, Status: 401}}, provider.Rejected, 0},
		"lost, then 401":       {"cnon:once", []sim.Fault{lost, {Kind: sim.Refuse, Status: 401}}, provider.Unknown, 1},
		"500 after the charge": {"cnon:once", []sim.Fault{{Kind: sim.SavedError}}, provider.Unknown, 1},
		"hang":                 {"cnon:once", []sim.Fault{{Kind: sim.Hang}}, provider.Unknown, 1},
	} {
		t.Run(name, func(t *testing.T) {
			withShop(t, func(t *testing.T, s *checkout) {
				assert.Equal(t, row.want, s.charge(row.source))
				assert.Equal(t, row.want == provider.Unknown, s.run.Unsettled() != "")
				assert.Len(t, s.Ledger.Charges(), row.charges)
				key, err := downstream.Key("order-1", "square", "charge")
				require.NoError(t, err)
				for _, call := range s.Calls() {
					assert.Equal(t, key, call.Key)
				}
			}, row.faults...)
		})
	}
}

func TestARerunLearnsWhatHappenedWithinTheWindow(t *testing.T) {
	withShop(t, func(t *testing.T, s *checkout) {
		assert.Equal(t, provider.Unknown, s.charge(squaresim.Pays))
		s.rerun()
		assert.Equal(t, provider.Mismatch, s.charge(squaresim.Pays), "the first call still runs")
		assert.NotEmpty(t, s.run.Unsettled())
		s.Resume()
		assert.Equal(t, provider.Succeeded, s.charge(squaresim.Pays))
		assert.Empty(t, s.run.Unsettled())

		time.Sleep(squaresim.KeyWindow)
		s.rerun()
		assert.Equal(t, provider.Unknown, s.charge(squaresim.Pays))
		assert.Len(t, s.Calls(), 3)
		assert.Len(t, s.Ledger.Charges(), 1)
	}, sim.Fault{Kind: sim.Delay})
}

func TestAUsedTokenIsNoDeclineWhenSquareForgetsAKeyEarly(t *testing.T) {
	withShop(t, func(t *testing.T, s *checkout) {
		s.charge("cnon:once")
		s.Clock.Advance(squaresim.KeyWindow)
		s.rerun()
		assert.Equal(t, provider.Unknown, s.charge("cnon:once"))
		assert.Contains(t, s.run.Unsettled(), "CARD_TOKEN_USED")
		assert.Len(t, s.Ledger.Charges(), 1)
	})
}

func TestALostCompleteIsNotResent(t *testing.T) {
	withShop(t, func(t *testing.T, s *checkout) {
		require.Equal(t, provider.Succeeded, s.authorize())
		outcome, _ := s.post("capture", "payments/pay_1/complete", "{}")
		assert.Equal(t, provider.Unknown, outcome)
		_, err := s.post("capture", "payments/pay_1/complete", "{}")
		require.ErrorIs(t, err, provider.ErrAlreadySent)
		assert.Len(t, s.Calls(), 2)
		assert.Len(t, s.Ledger.Charges(), 1)
	}, sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCapture})
}

func TestACancelByKeyKeepsTheChargesKey(t *testing.T) {
	withShop(t, func(t *testing.T, s *checkout) {
		require.Equal(t, provider.Unknown, s.authorize())
		key, err := s.run.Key("square", "charge")
		require.NoError(t, err)
		outcome, err := s.post("cancel", "payments/cancel", `{"idempotency_key":"`+key+`"}`)
		require.NoError(t, err)
		assert.Equal(t, provider.Unknown, outcome)
		_, err = s.post("capture", "payments/pay_1/complete", "{}")
		require.NoError(t, err)
		assert.Empty(t, s.Ledger.Movements())
	}, sim.Fault{Kind: sim.SavedError})
}

func TestARefundThatWaitedItsTurnGoesUnderTheSameKey(t *testing.T) {
	withShop(t, func(t *testing.T, s *checkout) {
		_, err := s.post("charge", "payments", `{"source_id":"cnon:once","amount_money":{"amount":1000,"currency":"USD"}}`)
		require.NoError(t, err)
		const fields = `"payment_id":"pay_1"`
		assert.Equal(t, provider.InProgress, s.create("first", "refunds", fields))
		assert.Equal(t, provider.Rejected, s.create("second", "refunds", fields))
		s.Settle()
		assert.Equal(t, provider.InProgress, s.create("second", "refunds", fields))
		s.Settle()
		assert.Empty(t, s.run.Unsettled())
		assert.Len(t, s.Ledger.Movements(), 3)
	}, sim.Fault{Kind: sim.LoseReply, Operation: sim.OpRefund})
}
