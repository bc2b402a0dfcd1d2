package stripesim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

const (
	payWith    = unpaid + "&confirm=true&payment_method="
	wrongState = "payment_intent_unexpected_state"
)

func (c *client) act(id, action, params string) answer {
	return c.do(http.MethodPost, "/v1/payment_intents/"+id+"/"+action, "", params)
}

func (c *client) refund(key, params string) answer {
	return c.do(http.MethodPost, "/v1/refunds", key, params)
}

func (c *client) get(path string) answer { return c.do(http.MethodGet, "/v1/"+path, "", "") }

func (c *client) list(path string) (ids []string) {
	a := c.get(path)
	require.Equal(c.t, http.StatusOK, a.status, a.body)
	var page struct{ Data []object }
	require.NoError(c.t, json.Unmarshal([]byte(a.body), &page))
	for _, o := range page.Data {
		ids = append(ids, o.ID)
	}
	return ids
}

func (c *client) moved() (movements []string) {
	for _, m := range c.Ledger.Movements() {
		movements = append(movements, fmt.Sprint(m.Kind, " ", m.ID, " ", m.Amount))
	}
	return movements
}

func (c *client) eventTypes() (types []string) {
	for _, e := range c.Events() {
		types = append(types, e.Type)
	}
	return types
}

// visit follows an intent's link for 3-D Secure.
func (c *client) visit(a answer, query string) *httptest.ResponseRecorder {
	link := regexp.MustCompile(c.url + `/3d_secure/\w+`).FindString(a.body)
	require.NotEmpty(c.t, link, a.body)
	w := httptest.NewRecorder()
	c.ServeHTTP(w, httptest.NewRequest(http.MethodGet, link+query, nil))
	return w
}

func TestADeclinedIntentCanBePaidUntilItIsCancelled(t *testing.T) {
	c := newClient(t)
	c.create("", payWith+stripesim.Declines)
	c.create("", payWith+stripesim.Declines)
	assert.Equal(t, "canceled", c.act("pi_2", "cancel", "").Status)

	require.ErrorIs(t, c.Confirm("pi_1", stripesim.Pays), sim.ErrNotFound)
	require.NoError(t, c.Confirm("pi_1_secret_simulated", stripesim.Pays))
	require.ErrorIs(t, c.Confirm("pi_2_secret_simulated", stripesim.Pays), sim.ErrWrongState)
	assert.Equal(t, wrongState, c.act("pi_2", "confirm", "payment_method=pm_card_visa").Error.Code)
	assert.Equal(t, wrongState, c.act("pi_1", "cancel", "").Error.Code)
	assert.Equal(t, []string{"charge ch_3 2500"}, c.moved())
}

func TestTheBrowserConfirmsWithTheClientSecret(t *testing.T) {
	c := newClient(t)
	c.create("", unpaid)
	c.header.Del("Authorization")
	const browser = "payment_method=pm_card_visa&key=pk_test_any"
	assert.Equal(t, http.StatusUnauthorized, c.act("pi_1", "confirm", browser).status)
	assert.Equal(t, http.StatusNotFound, c.act("pi_1", "confirm", browser+"&client_secret=other").status)
	assert.Equal(t, "succeeded", c.act("pi_1", "confirm", browser+"&client_secret=pi_1_secret_simulated").Status)
	assert.Len(t, c.moved(), 1)
	assert.NotRegexp(t, "pk_test|secret", fmt.Sprint(c.Calls()))
}

func TestOnlyALiveLinkTakesMoney(t *testing.T) {
	c := newClient(t)
	const challenged = payWith + stripesim.NeedsAction + "&return_url=http://127.0.0.1/back?order=7"
	first := c.create("", challenged)
	assert.Contains(t, c.visit(first, "?result=fail").Header().Get("Location"), "redirect_status=failed")
	assert.Equal(t, "requires_payment_method", c.read("pi_1").Status)
	second := c.act("pi_1", "confirm", "payment_method="+stripesim.NeedsAction)
	assert.Equal(t, http.StatusGone, c.visit(first, "").Code)

	cancelled := c.create("", challenged)
	c.act(cancelled.ID, "cancel", "")
	assert.Equal(t, http.StatusGone, c.visit(cancelled, "").Code)
	assert.Equal(t, "authentication_required", c.create("", challenged+"&off_session=true").Error.Code)
	assert.Empty(t, c.moved())

	assert.Equal(t, "http://127.0.0.1/back?order=7&payment_intent=pi_1&payment_intent_client_secret=pi_1_secret_simulated&redirect_status=succeeded",
		c.visit(second, "").Header().Get("Location"))
	assert.Equal(t, http.StatusGone, c.visit(second, "").Code)
	assert.Len(t, c.moved(), 1)
}

func TestManualConfirmationWaitsForTheMerchant(t *testing.T) {
	c := newClient(t)
	c.visit(c.create("", payWith+stripesim.NeedsAction+"&confirmation_method=manual"), "")
	assert.Equal(t, "requires_confirmation", c.read("pi_1").Status)
	assert.Empty(t, c.moved())
	assert.Equal(t, "succeeded", c.act("pi_1", "confirm", "").Status)
}

func TestAnAuthorizationIsCapturedOnceOrExpires(t *testing.T) {
	c := newClient(t)
	c.create("", visa+"&capture_method=manual")
	c.create("", visa+"&capture_method=manual")
	assert.Equal(t, "amount_too_large", c.act("pi_1", "capture", "amount_to_capture=2501").Error.Code)
	assert.EqualValues(t, 1000, c.act("pi_1", "capture", "amount_to_capture=1000").AmountReceived)
	assert.Equal(t, wrongState, c.act("pi_1", "capture", "amount_to_capture=1000").Error.Code)

	c.Clock.Advance(7 * 24 * time.Hour)
	assert.Equal(t, "canceled", c.act("pi_2", "capture", "").Error.Intent.Status)
	assert.Equal(t, "succeeded", c.read("pi_1").Status)
	assert.Equal(t, []string{"charge ch_1 1000"}, c.moved())
}

func TestBankDebitsAndTheirRefundsWaitForSettle(t *testing.T) {
	c := newClient(t)
	c.AutoSettle = true
	assert.Equal(t, "processing", c.create("", payWith+stripesim.Pending).Status)
	assert.Equal(t, "processing", c.create("", payWith+stripesim.PendingFails).Status)
	assert.Equal(t, wrongState, c.act("pi_1", "cancel", "").Error.Code)
	assert.Equal(t, http.StatusBadRequest, c.refund("", "payment_intent=pi_1").status)
	assert.Empty(t, c.moved())
	c.Settle()
	assert.Equal(t, "requires_payment_method", c.read("pi_2").Status)

	assert.Equal(t, "pending", c.refund("", "payment_intent=pi_1&amount=500").Status)
	c.AutoSettle = false
	assert.Equal(t, "pending", c.refund("", "payment_intent=pi_1").Status)
	assert.Equal(t, "charge_already_refunded", c.refund("", "payment_intent=pi_1&amount=1").Error.Code)
	assert.Equal(t, []string{"charge ch_1 2500", "refund re_1 500"}, c.moved())
	c.Settle()
	assert.Equal(t, "refund re_2 2000", c.moved()[2])
}

func TestRefundsStayUnderTheCap(t *testing.T) {
	c := newClient(t)
	c.create("", visa)
	_, err := c.Refund("ch_1", 2000)
	require.NoError(t, err)
	_, err = c.Refund("pi_1", 501)
	require.ErrorIs(t, err, sim.ErrWrongState)
	assert.Equal(t, "amount", c.refund("k", "charge=ch_1&amount=501").Error.Param)

	require.NoError(t, c.FailRefund("re_1"))
	require.ErrorIs(t, c.FailRefund("re_1"), sim.ErrWrongState)
	assert.Equal(t, http.StatusBadRequest, c.refund("k", "charge=ch_1&amount=501").status, "the key keeps its refusal")
	assert.Equal(t, "succeeded", c.refund("", "charge=ch_1&amount=501").Status)
	assert.Equal(t, "resource_missing", c.refund("", "payment_intent=pi_9").Error.Code)
	assert.Equal(t, []string{"charge ch_1 2500", "refund re_1 2000", "refund_failure re_1 2000", "refund re_2 501"}, c.moved())
}

func TestALateReversalIsADispute(t *testing.T) {
	c := newClient(t)
	require.NoError(t, c.Script(sim.Fault{Kind: sim.LateReversal}))
	c.create("", visa)
	c.Resume()
	assert.Equal(t, []string{
		"payment_intent.created", "charge.succeeded", "payment_intent.succeeded",
		"charge.dispute.created", "charge.dispute.funds_withdrawn", "charge.dispute.closed",
	}, c.eventTypes())
	assert.Equal(t, []string{"charge ch_1 2500", "reversal dp_1 2500"}, c.moved())
	assert.Equal(t, "succeeded", c.read("pi_1").Status)
	assert.Equal(t, []string{"dp_1"}, c.list("disputes?payment_intent=pi_1"))
	assert.Empty(t, c.list("disputes?payment_intent=pi_2"))
	assert.Equal(t, "charge_disputed", c.refund("", "payment_intent=pi_1").Error.Code)
	require.ErrorIs(t, c.Reverse("pi_1"), sim.ErrWrongState)
	require.ErrorIs(t, c.Reverse("pi_2"), sim.ErrNotFound)
}

func TestSearchLagsAndListDoesNot(t *testing.T) {
	c := newClient(t)
	search := "payment_intents/search?query=" + url.QueryEscape(`metadata['order']:'o\'1' AND status:"succeeded"`)
	c.create("", visa+"&metadata[order]=o'1")
	c.create("", unpaid+"&metadata[order]=o'1")
	assert.Empty(t, c.list(search))

	c.Clock.Advance(time.Minute)
	since := fmt.Sprint("payment_intents?created[gte]=", c.Clock.Now().Unix())
	c.create("", visa+"&metadata[order]=O'1")
	assert.Equal(t, []string{"pi_1"}, c.list(search))
	assert.Equal(t, []string{"pi_3"}, c.list(since))
	assert.Equal(t, []string{"pi_2"}, c.list("payment_intents?limit=1&starting_after=pi_3"))
	c.Clock.Advance(time.Minute)
	assert.Equal(t, []string{"pi_3", "pi_1"}, c.list(search))

	for _, bad := range []string{"/search", "/search?query=amount>1", "?limit=101", "?limit=-1", "?starting_after=pi_9", "?created[gte]=today"} {
		assert.Equal(t, http.StatusBadRequest, c.get("payment_intents"+bad).status, bad)
	}
	c.header.Set("Stripe-Account", "acct_2")
	assert.Empty(t, c.list("payment_intents"))
}

func TestStripesOwnRulesRefuseAPayment(t *testing.T) {
	c := newClient(t)
	c.RedirectMethods = true
	for params, blamed := range map[string]string{
		"amount=501&currency=isk":    "amount",
		"amount=1001&currency=kwd":   "amount",
		"amount=49&currency=usd":     "amount",
		unpaid + "&off_session=true": "off_session",
		visa + "&return_url=/back":   "return_url",
		visa:                         "return_url",
		visa + "&off_session=true":   "",
		visa + "&automatic_payment_methods[allow_redirects]=never": "",
	} {
		assert.Equal(t, blamed, c.create("", params).Error.Param, params)
	}
	assert.Len(t, c.moved(), 2)
}

func TestExport(t *testing.T) {
	c := newClient(t)
	c.create("", visa+"&metadata[reference]=a")
	c.refund("", "payment_intent=pi_1&amount=500&metadata[idem_reference]=b")
	require.NoError(t, c.Reverse("pi_1"))
	require.NoError(t, c.FailRefund("re_1"))
	c.create("", "amount=50000&currency=isk&confirm=true&payment_method=pm_card_visa")

	var references []string
	for _, m := range c.Ledger.Movements() {
		references = append(references, m.Reference)
	}
	assert.Equal(t, []string{"a", "b", "a", "b", ""}, references)
	assert.Equal(t, `balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id,payment_intent_id,customer_facing_amount,customer_facing_currency,automatic_payout_id,payment_metadata[reference],refund_metadata[idem_reference]
txn_1,T,usd,25.00,1.02,23.98,charge,ch_1,pi_1,25.00,usd,po_2,a,
txn_2,T,usd,-5.00,0.00,-5.00,refund,re_1,pi_1,-5.00,usd,po_2,a,b
txn_3,T,usd,-20.00,15.00,-35.00,dispute,dp_1,pi_1,-20.00,usd,po_2,a,
txn_4,T,usd,5.00,0.00,5.00,refund_failure,re_1,pi_1,5.00,usd,po_2,a,b
txn_5,T,isk,500.00,14.00,486.00,charge,ch_2,pi_2,500.00,isk,po_1,,
txn_6,T,isk,-486.00,0.00,-486.00,payout,po_1,,,,po_1,,
txn_7,T,usd,11.02,0.00,11.02,payout,po_2,,,,po_2,,
`, regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`).ReplaceAllString(string(c.Export()), "T"))
}
