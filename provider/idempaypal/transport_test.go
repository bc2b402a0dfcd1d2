package idempaypal_test

import (
	"context"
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
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idempaypal"
)

// client calls a simulator through a Transport, with no socket.
type client struct {
	paypal *paypalsim.PayPal
	http   *http.Client
}

func newClient() client {
	paypal := paypalsim.New()
	return client{paypal, (&provider.Transport{Profile: idempaypal.Profile(), Base: sim.Transport(paypal)}).Client()}
}

// do sends what an SDK would: a key of its own, and a wish for short replies.
func (c client) do(ctx context.Context, method, path, body string, out any) error {
	r, err := http.NewRequestWithContext(ctx, method, "https://paypal.test"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	token := c.paypal.AccessToken()
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Prefer", "return=minimal")
	r.Header.Set("PayPal-Request-Id", "random-"+token)
	response, err := c.http.Do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("PayPal answered %s", response.Status)
	}
	return json.NewDecoder(response.Body).Decode(out)
}

type object struct {
	ID    string
	Units []struct{ Payments map[string][]object } `json:"purchase_units"`
}

// payment returns the ID of an order's first capture or authorization.
func (o object) payment(list string) string { return o.Units[0].Payments[list][0].ID }

func (c client) write(ctx context.Context, operation, path, body string) (made object, _ provider.Outcome) {
	ctx, call := provider.Begin(ctx, operation)
	_ = c.do(ctx, http.MethodPost, path, body, &made) // the outcome says more
	return made, call.Outcome()
}

func orderOf(intent, source, instrument, invoice string) string {
	return fmt.Sprintf(`{"intent":%q,"purchase_units":[{"amount":{"currency_code":"USD","value":"10.00"},"invoice_id":%q}],
		"payment_source":{%q:{"vault_id":%q}}}`, intent, invoice, source, instrument)
}

func newRun(t *testing.T, origin string) context.Context {
	return downstream.NewContext(t.Context(), &downstream.Run{Origin: origin})
}

func TestChargeUnderFaults(t *testing.T) {
	for name, c := range map[string]struct {
		source, instrument string
		faults             []sim.Fault
		want               provider.Outcome
		charges            int
	}{
		"lost request":         {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.LoseRequest}}, provider.Succeeded, 1},
		"lost replies":         {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.LoseReply, Times: 3}}, provider.Succeeded, 1},
		"rate limit":           {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.Refuse}}, provider.Succeeded, 1},
		"401":                  {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.Refuse, Status: 401}}, provider.Rejected, 0},
		"lost reply, then 401": {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.LoseReply}, {Kind: sim.Refuse, Status: 401}}, provider.Unknown, 1},
		"500":                  {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.SavedError}}, provider.Unknown, 1},
		"timeout":              {"paypal", paypalsim.Pays, []sim.Fault{{Kind: sim.Hang}}, provider.Unknown, 1},
		"declined wallet":      {"paypal", paypalsim.Declines, []sim.Fault{{Kind: sim.LoseReply}}, provider.Declined, 0},
		"declined card":        {"card", paypalsim.Declines, []sim.Fault{{Kind: sim.LoseReply}}, provider.Declined, 0},
		"3-D Secure":           {"card", paypalsim.NeedsAction, nil, provider.InProgress, 0},
		"eCheck":               {"paypal", paypalsim.Pending, nil, provider.InProgress, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, run := newClient(), &downstream.Run{Origin: "order-123"}
				require.NoError(t, client.paypal.Script(c.faults...))
				_, outcome := client.write(downstream.NewContext(t.Context(), run), "charge", orders, orderOf("CAPTURE", c.source, c.instrument, "a"))
				assert.Equal(t, c.want, outcome)
				assert.Len(t, client.paypal.Ledger.Charges(), c.charges)
				assert.Equal(t, c.want == provider.Unknown, run.Unsettled() != "")

				key, err := downstream.Key("order-123", "paypal", "charge")
				require.NoError(t, err)
				for _, call := range client.paypal.Calls() {
					assert.Equal(t, key, call.Key)
				}
			})
		})
	}
}

func TestEachStepLosesAReplyAndActsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, ctx := newClient(), newRun(t, "order-123")
		step := func(operation, path, body string, want provider.Outcome) object {
			require.NoError(t, c.paypal.Script(sim.Fault{Kind: sim.LoseReply, Operation: operation}))
			made, outcome := c.write(ctx, operation, path, body)
			require.Equal(t, want, outcome, operation)
			return made
		}
		order := step("charge", orders, orderOf("AUTHORIZE", "card", paypalsim.NeedsAction, "a"), provider.InProgress).ID
		page, err := c.http.Get("https://paypal.test/checkoutnow?token=" + order)
		require.NoError(t, err)
		page.Body.Close()
		auth := "/v2/payments/authorizations/" + step("continue", orders+"/"+order+"/authorize", "", provider.Succeeded).payment("authorizations")
		taken := step("capture", auth+"/capture", `{"amount":{"currency_code":"USD","value":"6.00"}}`, provider.Succeeded).ID
		step("cancel", auth+"/void", "", provider.Succeeded)
		step("refund", "/v2/payments/captures/"+taken+"/refund", `{"amount":{"currency_code":"USD","value":"2.00"}}`, provider.Succeeded)

		_, outcome := c.write(newRun(t, "another"), "charge", orders, orderOf("CAPTURE", "card", paypalsim.Pays, "a"))
		assert.Equal(t, provider.DuplicateReference, outcome)
		moves := c.paypal.Ledger.Movements()
		require.Len(t, moves, 2)
		assert.Equal(t, []int64{600, 200}, []int64{moves[0].Amount, moves[1].Amount})
	})
}

func TestARefundWaitsForTheOneUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient()
		order, _ := c.write(newRun(t, "order"), "charge", orders, orderOf("CAPTURE", "card", paypalsim.Pays, "a"))
		require.NoError(t, c.paypal.Script(sim.Fault{Kind: sim.Delay, For: 2 * time.Second}))
		outcomes := make(chan provider.Outcome)
		for _, origin := range []string{"first", "second"} {
			go func() {
				_, outcome := c.write(newRun(t, origin), "refund", "/v2/payments/captures/"+order.payment("captures")+"/refund",
					`{"amount":{"currency_code":"USD","value":"2.00"}}`)
				outcomes <- outcome
			}()
			synctest.Wait()
		}
		assert.Equal(t, provider.Succeeded, <-outcomes)
		assert.Equal(t, provider.Succeeded, <-outcomes)
		assert.Equal(t, http.StatusConflict, c.paypal.Calls()[2].Status)
		assert.Len(t, c.paypal.Ledger.Movements(), 3)
	})
}
