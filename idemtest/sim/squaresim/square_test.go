package squaresim_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
)

const manual = `,"autocomplete":false`

type client struct {
	*squaresim.Square
	t     *testing.T
	token string
}

func newClient(t *testing.T) *client { return &client{squaresim.New(), t, "any"} }

type money struct{ Amount int64 }

type object struct {
	ID, Status, State, Type string
	Amount                  money `json:"amount_money"`
	Refunded                money `json:"refunded_money"`
	Net                     money `json:"net_amount_money"`
}

type answer struct {
	status                               int
	Errors                               []struct{ Category, Code, Field string }
	Payment, Refund, Dispute, Location   object
	Payments, Refunds, Disputes, Payouts []object
	Entries                              []object `json:"payout_entries"`
	Cursor                               string
}

// String is the status with the error's code, or else the object's state.
func (a answer) String() string {
	if len(a.Errors) > 0 {
		return fmt.Sprint(a.status, " ", a.Errors[0].Code)
	}
	return strings.TrimSpace(fmt.Sprint(a.status, " ", a.Payment.Status, a.Refund.Status))
}

func (c *client) do(method, path, body string) (a answer) {
	r, err := http.NewRequestWithContext(c.t.Context(), method, "https://square.test/v2/"+path, strings.NewReader(body))
	require.NoError(c.t, err)
	r.Header.Set("Authorization", "Bearer "+c.token)
	response, err := sim.Transport(c).RoundTrip(r)
	require.NoError(c.t, err)
	require.NoError(c.t, json.NewDecoder(response.Body).Decode(&a))
	a.status = response.StatusCode
	return a
}

func (c *client) get(path string) answer        { return c.do(http.MethodGet, path, "") }
func (c *client) post(path, body string) answer { return c.do(http.MethodPost, path, body) }

func (c *client) pay(key, source, more string) answer {
	return c.post("payments", fmt.Sprintf(
		`{"idempotency_key":%q,"source_id":%q,"reference_id":"order","amount_money":{"amount":1000,"currency":"USD"}%s}`, key, source, more))
}

func (c *client) refund(key, payment string, amount int) answer {
	return c.post("refunds", fmt.Sprintf(
		`{"idempotency_key":%q,"payment_id":%q,"reason":"case","amount_money":{"amount":%d,"currency":"USD"}}`, key, payment, amount))
}

func (c *client) expect(want string, got answer) {
	c.t.Helper()
	assert.Equal(c.t, want, got.String())
}

func (c *client) moved(want ...string) {
	c.t.Helper()
	var got []string
	for _, m := range c.Ledger.Movements() {
		got = append(got, fmt.Sprint(m.Kind, " ", m.Amount, " ", m.Reference))
	}
	assert.Equal(c.t, want, got)
}

func TestSources(t *testing.T) {
	c := newClient(t)
	for i, step := range []struct{ source, more, want string }{
		{squaresim.Pays, "", "200 COMPLETED"}, {squaresim.Pays, "", "200 COMPLETED"},
		{"cnon:once", `,"location_id":"nowhere"`, "404 NOT_FOUND"},
		{"cnon:once", "", "200 COMPLETED"}, {"cnon:once", "", "400 CARD_TOKEN_USED"}, {squaresim.UsedToken, "", "400 CARD_TOKEN_USED"},
		{squaresim.Declines, "", "402 GENERIC_DECLINE"}, {squaresim.Declines, "", "402 GENERIC_DECLINE"},
		{squaresim.CardOnFile, "", "400 MISSING_REQUIRED_PARAMETER"}, {squaresim.CardOnFile, `,"customer_id":"c"`, "200 COMPLETED"},
		{squaresim.Pending, manual, "400 BAD_REQUEST"}, {"pm_card_visa", "", "400 BAD_REQUEST"},
	} {
		c.expect(step.want, c.pay(fmt.Sprint(i), step.source, step.more))
	}
	assert.Len(t, c.Ledger.Charges(), 4)
}

func TestBankTransfersWaitForSettle(t *testing.T) {
	c := newClient(t)
	c.AutoSettle = true
	c.expect("200 PENDING", c.pay("a", squaresim.Pending, ""))
	c.expect("200 PENDING", c.pay("b", squaresim.PendingFails, ""))
	c.expect("400 BAD_REQUEST", c.post("payments/pay_1/cancel", ""))
	c.moved()
	c.Settle()
	c.expect("200 COMPLETED", c.get("payments/pay_1"))
	c.expect("200 FAILED", c.get("payments/pay_2"))
	c.moved("charge 1000 order")
}

func TestBadRequestsMoveNothing(t *testing.T) {
	c := newClient(t)
	c.Currency = "USD"
	const good = `{"idempotency_key":"k","source_id":"cnon:a","reference_id":"r","amount_money":{"amount":100,"currency":"USD"}}`
	for _, bad := range []struct{ old, with, want string }{
		{`"k"`, `""`, "MISSING_REQUIRED_PARAMETER"}, {`"k"`, `"` + strings.Repeat("k", 46) + `"`, "VALUE_TOO_LONG"},
		{`"r"`, `"` + strings.Repeat("r", 41) + `"`, "VALUE_TOO_LONG"}, {`"reference_id"`, `"idempotency_key"`, "BAD_REQUEST"},
		{"100", "0", "VALUE_TOO_LOW"}, {"100", "1.5", "BAD_REQUEST"}, {"100", `"100"`, "BAD_REQUEST"}, {"100", "9223372036854775807", "VALUE_TOO_HIGH"},
		{"USD", "usd", "INVALID_ENUM_VALUE"}, {"USD", "EUR", "INVALID_VALUE"}, {"}}", "}", "BAD_REQUEST"},
	} {
		c.expect("400 "+bad.want, c.post("payments", strings.Replace(good, bad.old, bad.with, 1)))
	}
	c.token = ""
	c.expect("401 UNAUTHORIZED", c.post("payments", good))
	c.moved()
	c.token = "any"
	c.expect("200 COMPLETED", c.post("payments", good))
}

func TestKeys(t *testing.T) {
	c := newClient(t)
	first := c.pay("k", squaresim.Pays, manual+`,"note":"n"`)
	c.post("payments/pay_1/complete", "{}")
	assert.Equal(t, first, c.pay("k", squaresim.Pays, `, "note": "\u006e"`+manual), "a replay is the first answer")
	c.expect("400 IDEMPOTENCY_KEY_REUSED", c.pay("k", squaresim.Pays, ""))
	c.expect("400 IDEMPOTENCY_KEY_REUSED", c.refund("k", "pay_1", 1))
	c.pay("declined", squaresim.Declines, "")
	c.expect("400 IDEMPOTENCY_KEY_REUSED", c.pay("declined", squaresim.Pays, ""))
	c.moved("charge 1000 order")

	c.Clock.Advance(squaresim.KeyWindow)
	c.expect("200 COMPLETED", c.pay("k", squaresim.Pays, ""))
	assert.Len(t, c.Ledger.Charges(), 2)
}

func TestAuthorizationsEndOnce(t *testing.T) {
	c := newClient(t)
	for _, key := range []string{"completed", "canceled", "by key", "expired"} {
		c.expect("200 APPROVED", c.pay(key, squaresim.Pays, manual))
	}
	c.moved()
	c.expect("400 REFUND_ERROR_PAYMENT_NEEDS_COMPLETION", c.refund("r", "pay_1", 1))
	c.expect("200 COMPLETED", c.post("payments/pay_1/complete", "{}"))
	c.expect("200 CANCELED", c.post("payments/pay_2/cancel", ""))
	for _, key := range []string{"by key", "completed", "never sent"} {
		c.expect("200", c.post("payments/cancel", `{"idempotency_key":"`+key+`"}`))
	}
	c.expect("200 COMPLETED", c.get("payments/pay_1"))
	c.expect("200 CANCELED", c.get("payments/pay_3"))
	c.expect("200 APPROVED", c.get("payments/pay_4"))
	c.Clock.Advance(7 * 24 * time.Hour)
	for _, id := range []string{"pay_1", "pay_2", "pay_3", "pay_4"} {
		c.expect("400 BAD_REQUEST", c.post("payments/"+id+"/complete", "{}"))
	}
	c.expect("404 NOT_FOUND", c.post("payments/pay_5/complete", "{}"))
	c.moved("charge 1000 order")
}

func TestACancelByKeyDoesNotStopAPaymentOnItsWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		require.NoError(t, c.Script(sim.Fault{Kind: sim.Delay, Operation: sim.OpCharge}))
		var first sync.WaitGroup
		first.Go(func() { c.expect("200 COMPLETED", c.pay("k", squaresim.Pays, "")) })
		synctest.Wait()
		c.expect("400 IDEMPOTENCY_KEY_REUSED", c.pay("k", squaresim.Pays, ""))
		c.expect("200", c.post("payments/cancel", `{"idempotency_key":"k"}`))
		c.Resume()
		first.Wait()
		c.moved("charge 1000 order")
	})
}

func TestRefundsGoOneAtATimeUpToTheCap(t *testing.T) {
	c := newClient(t)
	c.pay("k", squaresim.Pays, "")
	first := c.refund("a", "pay_1", 600)
	c.expect("200 PENDING", first)
	c.expect("400 REFUND_ALREADY_PENDING", c.refund("b", "pay_1", 300))
	c.moved("charge 1000 order")
	c.Settle()
	c.expect("200 COMPLETED", c.get("refunds/"+first.Refund.ID))
	c.expect("400 REFUND_AMOUNT_INVALID", c.refund("c", "pay_1", 401))

	second := c.refund("b", "pay_1", 300).Refund.ID
	assert.EqualValues(t, 900, c.get("payments/pay_1").Payment.Refunded.Amount)
	require.NoError(t, c.FailRefund(second))
	require.NoError(t, c.FailRefund(first.Refund.ID))
	require.ErrorIs(t, c.FailRefund(second), sim.ErrWrongState)
	require.ErrorIs(t, c.FailRefund("none"), sim.ErrNotFound)
	_, err := c.Refund("pay_1", 1001)
	require.ErrorIs(t, err, sim.ErrWrongState)
	_, err = c.Refund("pay_1", 1000)
	require.NoError(t, err)
	c.moved("charge 1000 order", "refund 600 case", "refund_failure 600 case", "refund 1000 ")
}

func TestAPaymentTakesTwentyRefundsWithinAYear(t *testing.T) {
	c := newClient(t)
	c.AutoSettle = true
	c.pay("a", squaresim.Pays, "")
	c.pay("b", squaresim.Pays, "")
	for i := range 20 {
		c.expect("200 PENDING", c.refund(fmt.Sprint(i), "pay_1", 1))
	}
	c.expect("400 PAYMENT_NOT_REFUNDABLE", c.refund("r", "pay_1", 1))
	c.Clock.Advance(367 * 24 * time.Hour)
	c.expect("400 PAYMENT_NOT_REFUNDABLE", c.refund("r", "pay_2", 1))
	assert.Len(t, c.Ledger.Movements(), 22)
}

func TestListsLagAndPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		for i := range 101 {
			c.pay(fmt.Sprint(i), squaresim.Pays, manual)
		}
		other := c.pay("other", squaresim.Pays, `,"location_id":"`+squaresim.OtherLocation+`"`).Payment
		c.refund("r", other.ID, 1)
		assert.Empty(t, c.get("payments").Payments)
		c.Clock.Advance(squaresim.ListLag)
		c.post("payments/pay_1/complete", "{}")

		first := c.get("payments?limit=500&reference_id=ignored")
		require.Len(t, first.Payments, 100)
		assert.Equal(t, "pay_101", first.Payments[0].ID)
		last := c.get("payments?cursor=" + url.QueryEscape(first.Cursor))
		assert.Equal(t, []object{{ID: "pay_1", Status: "APPROVED", Amount: money{1000}}}, last.Payments, "a change lags too")
		assert.Empty(t, last.Cursor)
		c.expect("400 INVALID_CURSOR", c.get("payments?cursor="+first.Cursor))

		assert.Len(t, c.get("payments?location_id="+squaresim.OtherLocation).Payments, 1)
		assert.Len(t, c.get("refunds").Refunds, 1)
		assert.Empty(t, c.get("refunds?status=COMPLETED").Refunds)
		assert.Equal(t, squaresim.MainLocation, c.get("locations/main").Location.ID)
		c.Clock.Advance(squaresim.ListLag)
		assert.Equal(t, "COMPLETED", c.get("payments?sort_order=ASC&limit=1").Payments[0].Status)
		assert.Empty(t, c.get("payments?begin_time=2000-01-01T00:00:01Z").Payments)
		assert.Len(t, c.get("payments?updated_at_begin_time=2000-01-01T00:00:01Z").Payments, 1)
		c.expect("400 INVALID_TIME", c.get("payments?end_time=today"))
	})
}

func TestAReversalShowsInDisputesPayoutsAndTheExport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		require.NoError(t, c.Script(sim.Fault{Kind: sim.LateReversal, For: time.Hour}))
		c.pay("a", squaresim.Pays, "")
		c.pay("b", squaresim.Pays, "")
		c.refund("r", "pay_2", 100)
		c.Settle()
		time.Sleep(2 * time.Hour)

		c.expect("200 COMPLETED", c.get("payments/pay_1"))
		c.expect("400 PAYMENT_NOT_REFUNDABLE_DUE_TO_DISPUTE", c.refund("late", "pay_1", 1))
		require.ErrorIs(t, c.Reverse("pay_1"), sim.ErrWrongState)
		require.ErrorIs(t, c.Reverse("none"), sim.ErrNotFound)
		assert.Equal(t, []object{{ID: "dispute_1", State: "LOST", Amount: money{1000}}}, c.get("disputes").Disputes)
		assert.Contains(t, string(c.Export()), "pay_1,order,chargeback,10.00,USD,2000-01-01T01:00:00Z\n")

		assert.Empty(t, c.get("payouts").Payouts)
		c.Clock.Advance(24 * time.Hour)
		payouts := c.get("payouts").Payouts
		require.Len(t, payouts, 1)
		assert.EqualValues(t, 782, payouts[0].Amount.Amount)
		var entries []string
		for _, e := range c.get("payouts/" + payouts[0].ID + "/payout-entries?sort_order=ASC").Entries {
			entries = append(entries, fmt.Sprint(e.Type, " ", e.Net.Amount))
		}
		assert.Equal(t, []string{"CHARGE 941", "CHARGE 941", "REFUND -100", "DISPUTE -1000"}, entries)
	})
}

func TestWebhooks(t *testing.T) {
	const address = "https://shop.test/square"
	c := newClient(t)
	c.WebhookSecret = "other"
	c.pay("k", squaresim.Pays, "")
	c.refund("r", "pay_1", 100)
	c.Settle()
	require.NoError(t, c.Reverse("pay_1"))

	var seen []string
	ids := map[string]bool{}
	for _, e := range c.Events() {
		header, body := e.Sign(address)
		mac := hmac.New(sha256.New, []byte("other"))
		mac.Write([]byte(address + string(body)))
		assert.Equal(t, base64.StdEncoding.EncodeToString(mac.Sum(nil)), header.Get("x-square-hmacsha256-signature"))
		retry, again := e.Sign(address)
		assert.Equal(t, body, again)
		assert.Equal(t, []string{"", "1"}, []string{header.Get("square-retry-number"), retry.Get("square-retry-number")})

		var got struct {
			Type string
			ID   string `json:"event_id"`
			Data struct {
				Type   string
				Object map[string]object
			}
		}
		require.NoError(t, json.Unmarshal(body, &got))
		o := got.Data.Object[got.Data.Type]
		seen = append(seen, got.Type+" "+o.Status+o.State)
		ids[got.ID] = true
	}
	assert.Equal(t, []string{
		"payment.created APPROVED", "payment.updated COMPLETED", "payment.updated COMPLETED",
		"refund.created PENDING", "payment.updated COMPLETED", "refund.updated COMPLETED",
		"dispute.created EVIDENCE_REQUIRED", "dispute.state.updated LOST",
	}, seen)
	assert.Len(t, ids, len(seen))
}
