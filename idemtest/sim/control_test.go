package sim_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

// paid is a simulator with one payment of 10.00, which the steering calls act on.
type paid struct {
	sim.Simulator
	id string
	// events counts those that the payment itself caused.
	events int
}

func withPayment(t *testing.T, kind string, test func(*testing.T, paid)) {
	synctest.Test(t, func(t *testing.T) {
		subject := subjects.All()[kind]
		shop := adaptertest.NewFixture(t, &subject, nil)
		id := shop.Pay(subject.Pays).ProviderID
		test(t, paid{shop.Sim, id, len(shop.Sim.State().Events())})
	})
}

func (p paid) post(path, body string) int {
	response := httptest.NewRecorder()
	sim.WithControl(p.Simulator).ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/_sim/"+path, strings.NewReader(body)))
	return response.Code
}

func (p paid) steer(action string) int { return p.post("payments/"+p.id+"/"+action, "") }

func (p paid) eventTypes() string {
	var types []string
	for _, e := range p.State().Events()[p.events:] {
		types = append(types, e.Type)
	}
	return strings.Join(types, " ")
}

func (p paid) credits() string {
	var credits []int64
	for _, m := range p.State().Ledger.Movements() {
		credits = append(credits, m.Credit())
	}
	return fmt.Sprint(credits)
}

func TestADisputeIsLostAndThenWon(t *testing.T) {
	for kind, want := range map[string]struct{ events, debitRow, creditRow string }{
		"stripe": {
			"charge.dispute.created charge.dispute.funds_withdrawn charge.dispute.closed charge.dispute.closed charge.dispute.funds_reinstated",
			",dispute,", ",dispute_reversal,",
		},
		"adyen":       {"NOTIFICATION_OF_CHARGEBACK CHARGEBACK PREARBITRATION_LOST SCHEME_ARBITRATION_WON", ",Chargeback,", ",ChargebackReversed,"},
		"paypal":      {"CUSTOMER.DISPUTE.CREATED CUSTOMER.DISPUTE.RESOLVED PAYMENT.CAPTURE.REVERSED CUSTOMER.DISPUTE.RESOLVED", ",T1201,", ",T1202,"},
		"square":      {"dispute.created dispute.state.updated dispute.state.updated", ",chargeback,", ",chargeback_returned,"},
		"flutterwave": {"chargeback.initiated chargeback.lost chargeback.won", ",chargeback,", ",chargeback_returned,"},
	} {
		t.Run(kind, func(t *testing.T) {
			withPayment(t, kind, func(t *testing.T, p paid) {
				require.Equal(t, http.StatusConflict, p.steer("dispute/lose"))
				require.Equal(t, http.StatusConflict, p.steer("dispute/win"))
				require.Equal(t, http.StatusNotFound, p.post("payments/other/dispute", ""))
				for _, action := range []string{"dispute", "dispute/lose"} {
					require.Equal(t, http.StatusNoContent, p.steer(action))
					require.Equal(t, http.StatusConflict, p.steer(action))
					_, err := p.Refund(p.id, 100)
					require.ErrorIs(t, err, sim.ErrWrongState)
				}
				assert.Contains(t, string(p.Export()), want.debitRow)
				assert.NotContains(t, string(p.Export()), want.creditRow)

				require.Equal(t, http.StatusNoContent, p.steer("dispute/win"))
				require.Equal(t, http.StatusConflict, p.steer("dispute/win"))
				assert.Equal(t, want.events, p.eventTypes())
				assert.Contains(t, string(p.Export()), want.creditRow)
				_, err := p.Refund(p.id, 1000)
				require.NoError(t, err)
				assert.Equal(t, "[1000 -1000 1000 -1000]", p.credits())
			})
		})
	}
}

func TestOnlyAdyenTakesBackAWonDispute(t *testing.T) {
	for kind := range subjects.All() {
		withPayment(t, kind, func(t *testing.T, p paid) {
			require.Equal(t, http.StatusNoContent, p.steer("dispute"))
			require.Equal(t, http.StatusNoContent, p.steer("dispute/win"))
			assert.Len(t, p.State().Ledger.Without(sim.ReversalReturn), 1, kind)
			if kind != "adyen" {
				assert.Equal(t, http.StatusConflict, p.steer("dispute/lose"), kind)
				assert.Equal(t, http.StatusBadRequest, p.steer("capture/fail"), kind)
				return
			}
			require.Equal(t, http.StatusNoContent, p.steer("dispute/lose"))
			require.Equal(t, http.StatusConflict, p.steer("dispute/win"))
			assert.Equal(t, "NOTIFICATION_OF_CHARGEBACK CHARGEBACK CHARGEBACK_REVERSED SECOND_CHARGEBACK", p.eventTypes())
			assert.Contains(t, string(p.Export()), ",SecondChargeback,")
			assert.Equal(t, "[1000 -1000 1000 -1000]", p.credits())
		})
	}
}

func TestAdyenRetriesAFailedCapture(t *testing.T) {
	for _, newID := range []bool{false, true} {
		withPayment(t, "adyen", func(t *testing.T, p paid) {
			require.Equal(t, http.StatusConflict, p.steer("capture/retry"))
			require.Equal(t, http.StatusNoContent, p.steer("capture/fail"))
			assert.NotContains(t, string(p.Export()), ",Settled,")
			require.Equal(t, http.StatusNoContent, p.post("payments/"+p.id+"/capture/retry", fmt.Sprintf(`{"new_id":%t}`, newID)))
			require.Equal(t, http.StatusConflict, p.steer("capture/retry"))

			assert.Equal(t, "CAPTURE_FAILED CAPTURE", p.eventTypes())
			assert.Equal(t, "[1000 -1000 1000]", p.credits())
			charges := p.State().Ledger.Charges()
			assert.Equal(t, newID, charges[0].ID != charges[1].ID)
			assert.Equal(t, 1, strings.Count(string(p.Export()), ",Settled,"))
		})
	}
}

func TestAdyenRetriesAFailedRefund(t *testing.T) {
	withPayment(t, "adyen", func(t *testing.T, p paid) {
		refund, err := p.Refund(p.id, 300)
		require.NoError(t, err)
		require.Equal(t, http.StatusConflict, p.post("refunds/"+refund+"/retry", ""))
		require.Equal(t, http.StatusNoContent, p.post("refunds/"+refund+"/fail", ""))
		require.Equal(t, http.StatusNoContent, p.post("refunds/"+refund+"/retry", ""))
		assert.Equal(t, "REFUND REFUND_FAILED REFUND", p.eventTypes())
		assert.Equal(t, "[1000 -300 300 -300]", p.credits())

		// However late it is delivered again, the first REFUND is not dated after its failure.
		first := p.State().Events()[p.events]
		_, before := first.Sign("")
		_, after := first.Sign("")
		assert.Equal(t, before, after)
	})
}

func TestAdyenUndoesAPayment(t *testing.T) {
	withPayment(t, "adyen", func(t *testing.T, p paid) {
		require.Equal(t, http.StatusNoContent, p.steer("undo"))
		require.Equal(t, http.StatusConflict, p.steer("undo"))
		assert.Equal(t, "CANCEL_OR_REFUND", p.eventTypes())
		assert.Equal(t, "[1000 -1000]", p.credits())
	})
}
