package paypalsim_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
)

func TestTokensExpireOnTheClock(t *testing.T) {
	m := newMerchant(t)
	ask := func(credentials, form string) reply {
		return m.send(http.MethodPost, "/v1/oauth2/token", form, "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(credentials)))
	}
	ask("id:", "grant_type=client_credentials").is(401).has("error", "invalid_client")
	ask("id:secret", "grant_type=password").is(400)
	token := ask("id:secret", "grant_type=client_credentials&client_secret=secret").is(200).has("expires_in", "32400").at("access_token")

	payment := m.charge(paypalsim.Pays, "a")
	read := func(authorization string) reply {
		return m.send(http.MethodGet, payment, "", "Authorization", authorization)
	}
	read("").is(401).has("name", "AUTHENTICATION_FAILURE")
	read("Bearer made-up").is(401)
	m.Clock.Advance(paypalsim.TokenLife - time.Minute)
	read("Bearer " + token).is(200)
	m.Clock.Advance(time.Minute)
	read("Bearer "+token).is(401).has("error", "invalid_token")
	assert.NotContains(t, fmt.Sprint(m.Calls()), token)
}

func TestInstruments(t *testing.T) {
	m := newMerchant(t)
	pay := func(key, source, instrument string) reply {
		return m.post(orders, key, vaulted("CAPTURE", source, instrument, "a"))
	}
	pay("1", "paypal", "other").refuses(422, "MISMATCHED_VAULT_ID_TO_PAYMENT_SOURCE")
	pay("1", "paypal", paypalsim.Declines).refuses(422, "INSTRUMENT_DECLINED")
	pay("1", "card", paypalsim.Declines).is(201).has("status", "COMPLETED").has(firstCapture+"status", "DECLINED")
	waiting := pay("2", "card", paypalsim.NeedsAction).is(200).has("links.1.rel", "payer-action").at("links.0.href")
	m.post(waiting+"/capture", "3", "").refuses(422, "PAYER_ACTION_REQUIRED")
	pay("4", "paypal", paypalsim.Pending).is(201).has("status", "COMPLETED").has(firstCapture+"status", "PENDING")
	assert.Empty(t, m.ledger())

	m.Settle()
	pay("4", "paypal", paypalsim.Pending).is(200).has(firstCapture+"status", "COMPLETED")
	require.NoError(t, m.Deny(idOf(m.charge(paypalsim.Pending, "b"))))
	m.Settle()
	assert.Equal(t, []string{"charge 1000 a"}, m.ledger())
	assert.Equal(t, strings.Fields(`PAYMENT.CAPTURE.DECLINED PAYMENT.CAPTURE.PENDING PAYMENT.CAPTURE.COMPLETED
		PAYMENT.CAPTURE.PENDING PAYMENT.CAPTURE.DENIED`), m.eventTypes())
}

func TestBadInputMovesNothing(t *testing.T) {
	m := newMerchant(t)
	good := vaulted("CAPTURE", "card", paypalsim.Pays, "inv")
	for _, c := range []struct {
		from, to string
		status   int
		issue    string
	}{
		{`"10.00"`, `10`, 400, "INVALID_PARAMETER_SYNTAX"},
		{`10.00`, `10,00`, 400, "INVALID_PARAMETER_SYNTAX"},
		{`10.00`, `10.001`, 422, "DECIMAL_PRECISION"},
		{`10.00`, `-1`, 422, "CANNOT_BE_ZERO_OR_NEGATIVE"},
		{`10.00`, `99999999999999999999`, 422, "MAX_VALUE_EXCEEDED"},
		{`USD`, `HUF`, 422, "DECIMALS_NOT_SUPPORTED"},
		{`USD`, `usd`, 422, "INVALID_CURRENCY_CODE"},
		{`"inv"`, `"` + strings.Repeat("x", 128) + `"`, 400, "INVALID_STRING_LENGTH"},
		{`CAPTURE`, `SALE`, 400, "INVALID_PARAMETER_VALUE"},
		{`amount`, `Amount`, 400, "MISSING_REQUIRED_PARAMETER"},
		{`}}}`, `}}`, 400, "MALFORMED_REQUEST_JSON"},
	} {
		m.post(orders, "k", strings.Replace(good, c.from, c.to, 1)).refuses(c.status, c.issue)
	}
	m.post(orders, "", good).refuses(400, "PAYPAL_REQUEST_ID_REQUIRED")
	m.post(orders, strings.Repeat("k", 109), good).refuses(400, "INVALID_STRING_LENGTH")
	m.send(http.MethodPost, orders, good, "Content-Type", "").is(415)
	assert.Empty(t, m.ledger())
}

func TestRequestIDs(t *testing.T) {
	m := newMerchant(t)
	body := vaulted("CAPTURE", "paypal", paypalsim.Pays, "a")
	first := m.post(orders, "k", body).is(201)
	payment := first.at(firstCapture + "links.0.href")
	m.post(orders, "k", strings.Replace(body, "10.00", "99.00", 1)).is(200).has("id", first.at("id"))
	m.post(payment+"/refund", "r", `{`+usd("1")+`}`).is(201)

	m.Clock.Advance(6*time.Hour - time.Minute)
	m.post(orders, "k", body).is(200).has(firstCapture+"status", "PARTIALLY_REFUNDED")
	m.Clock.Advance(time.Minute)
	m.post(orders, "k", body).refuses(422, "DUPLICATE_INVOICE_ID")
	m.AllowDuplicateInvoices = true
	m.send(http.MethodPost, orders, body, "PayPal-Request-Id", "k", "Prefer", "").is(201).has("status", "COMPLETED").has("purchase_units", "")

	m.Clock.Advance(44 * 24 * time.Hour)
	m.post(payment+"/refund", "r", `{`+usd("1")+`}`).is(200)
	m.Clock.Advance(24 * time.Hour)
	m.post(payment+"/refund", "r", `{`+usd("1")+`}`).is(201)
	assert.Equal(t, []string{"charge 1000 a", "refund 100 a", "charge 1000 a", "refund 100 a"}, m.ledger())
}

func TestCallsUnderWayConflict(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMerchant(t)
		refunds := m.charge(paypalsim.Pays, "a") + "/refund"
		require.NoError(t, m.Script(sim.Fault{Kind: sim.Hang, Times: 2}))
		go m.post(refunds, "r1", `{`+usd("1")+`}`)
		synctest.Wait()
		go m.charge(paypalsim.Pays, "b")
		synctest.Wait()

		m.post(orders, "charge-b", "{}").refuses(409, "PREVIOUS_REQUEST_IN_PROGRESS")
		m.post(refunds, "r2", `{`+usd("2")+`}`).refuses(409, "PREVIOUS_REQUEST_IN_PROGRESS")
		m.Resume()
		synctest.Wait()
		m.post(refunds, "r2", `{`+usd("2")+`}`).is(201)
	})
}

func TestBuyer(t *testing.T) {
	m := newMerchant(t)
	create := func() (order, link string) {
		made := m.post(orders, "", `{"intent":"CAPTURE","purchase_units":[{`+usd("5")+`,"invoice_id":"a"}],
			"application_context":{"return_url":"https://shop.test/back?cart=7"}}`).is(201).has("links.1.rel", "approve")
		return made.at("links.0.href"), made.at("links.1.href")
	}
	order, link := create()
	second, secondLink := create()
	m.post(order+"/capture", "k", "").refuses(422, "ORDER_NOT_APPROVED")
	m.get(link + "&result=fail").is(302)
	m.post(order+"/capture", "k", "").refuses(422, "INSTRUMENT_DECLINED")
	assert.Equal(t, "https://shop.test/back?PayerID=SIMULATEDPAYER&cart=7&token="+idOf(order), m.get(link).is(302).header.Get("Location"))
	m.post(order+"/authorize", "k", "").refuses(422, "ACTION_DOES_NOT_MATCH_INTENT")
	assert.Empty(t, m.ledger())

	m.post(order+"/capture", "k", "").is(201).has(firstCapture+"supplementary_data.related_ids.order_id", idOf(order))
	m.post(order+"/capture", "k2", "").refuses(422, "ORDER_ALREADY_CAPTURED")
	m.get(secondLink).is(302)
	m.post(second+"/capture", "k3", "").refuses(422, "DUPLICATE_INVOICE_ID")

	m.Clock.Advance(3 * time.Hour)
	m.get(secondLink).is(404)
	m.post(second+"/capture", "k3", "").is(404)
	m.get(order).is(200)
	assert.Equal(t, []string{"charge 500 a"}, m.ledger())
	assert.Equal(t, []string{"CHECKOUT.ORDER.APPROVED", "CHECKOUT.ORDER.APPROVED", "PAYMENT.CAPTURE.COMPLETED", "CHECKOUT.ORDER.APPROVED"}, m.eventTypes())
}

func TestAuthorizations(t *testing.T) {
	m := newMerchant(t)
	auth := m.authorize(paypalsim.Pays, "a")
	assert.Empty(t, m.ledger())
	m.post(auth+"/capture", "1", `{`+usd("4")+`,"invoice_id":"a1"}`).is(201).has("links.1.href", auth)
	m.get(auth).has("status", "PARTIALLY_CAPTURED")
	m.post(auth+"/capture", "2", `{`+usd("4")+`,"invoice_id":"a1"}`).refuses(422, "DUPLICATE_INVOICE_ID")
	m.post(auth+"/capture", "2", `{`+usd("7.51")+`}`).refuses(422, "MAX_CAPTURE_AMOUNT_EXCEEDED")
	m.post(auth+"/capture", "2", `{`+usd("7.50")+`}`).is(201)
	m.post(auth+"/capture", "3", `{`+usd("1")+`}`).refuses(422, "AUTHORIZATION_ALREADY_CAPTURED")
	m.post(auth+"/void", "3", "").refuses(422, "PREVIOUSLY_CAPTURED")

	auth = m.authorize(paypalsim.Pending, "b")
	m.post(auth+"/capture", "4", "").is(422)
	m.Settle()
	m.get(auth).has("status", "CREATED")
	for range 2 {
		m.send(http.MethodPost, auth+"/void", "", "Prefer", "", "PayPal-Request-Id", "4").is(204)
	}
	m.post(auth+"/void", "5", "").refuses(422, "PREVIOUSLY_VOIDED")
	m.post(auth+"/capture", "5", "").refuses(422, "AUTHORIZATION_VOIDED")

	auth = m.authorize(paypalsim.Pays, "c")
	m.Clock.Advance(29 * 24 * time.Hour)
	m.post(auth+"/capture", "6", "").refuses(422, "AUTHORIZATION_EXPIRED")
	assert.Equal(t, []string{"charge 400 a1", "charge 750 a"}, m.ledger())
}

func TestRefunds(t *testing.T) {
	m := newMerchant(t)
	payment := m.charge(paypalsim.Pays, "a")
	first := m.post(payment+"/refund", "1", `{`+usd("3")+`,"invoice_id":"r"}`).is(201).has("status", "COMPLETED").at("id")
	m.post(payment+"/refund", "2", `{`+usd("3")+`,"invoice_id":"r"}`).refuses(422, "DUPLICATE_INVOICE_ID")
	m.post(payment+"/refund", "2", `{`+usd("7.01")+`}`).refuses(422, "REFUND_AMOUNT_EXCEEDED")
	m.post(payment+"/refund", "2", `{"amount":{"currency_code":"EUR","value":"1"}}`).refuses(422, "REFUND_CAPTURE_CURRENCY_MISMATCH")
	m.post(payment+"/refund", "2", "").is(201).has("amount.value", "7.00")
	m.post(payment+"/refund", "3", "").refuses(422, "CAPTURE_FULLY_REFUNDED")
	require.ErrorIs(t, m.Reverse(idOf(payment)), sim.ErrWrongState)
	require.ErrorIs(t, m.Reverse("other"), sim.ErrNotFound)

	require.NoError(t, m.FailRefund(first))
	require.ErrorIs(t, m.FailRefund(first), sim.ErrWrongState)
	m.get("/v2/payments/refunds/"+first).has("status", "FAILED")
	require.NoError(t, m.Reverse(idOf(payment)))
	assert.Equal(t, []string{"charge 1000 a", "refund 300 r", "refund 700 a", "refund_failure 300 r", "reversal 300 a"}, m.ledger())
	assert.Equal(t, strings.Fields(`PAYMENT.CAPTURE.COMPLETED PAYMENT.CAPTURE.REFUNDED PAYMENT.CAPTURE.REFUNDED
		PAYMENT.REFUND.FAILED PAYMENT.CAPTURE.REVERSED`), m.eventTypes())
}

func TestAutoSettleFinishesRefundsOnly(t *testing.T) {
	m := newMerchant(t)
	m.AutoSettle = true
	payment := m.charge(paypalsim.Pending, "a")
	m.post(payment+"/refund", "1", "").refuses(422, "PENDING_CAPTURE")
	m.Settle()
	m.get(m.post(payment+"/refund", "1", "").is(201).has("status", "PENDING").at("links.0.href")).has("status", "COMPLETED")
}

func TestNoMoreGoesBackThanCameIn(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := newMerchant(t)
		payment := idOf(m.charge(rapid.SampledFrom([]string{paypalsim.Pays, paypalsim.Pending}).Draw(rt, "instrument"), "a"))
		refunds := []string{"none"}
		rt.Repeat(map[string]func(*rapid.T){
			"settle":  func(*rapid.T) { m.Settle() },
			"reverse": func(*rapid.T) { _ = m.Reverse(payment) },
			"fail":    func(rt *rapid.T) { _ = m.FailRefund(rapid.SampledFrom(refunds).Draw(rt, "refund")) },
			"refund": func(rt *rapid.T) {
				id, _ := m.Refund(payment, rapid.Int64Range(-1, 1001).Draw(rt, "amount"))
				refunds = append(refunds, id)
			},
			"": func(rt *rapid.T) {
				var held int64
				for _, move := range m.Ledger.Movements() {
					if move.Kind == sim.Refund || move.Kind == sim.Reversal {
						move.Amount = -move.Amount
					}
					held += move.Amount
				}
				require.True(rt, held >= 0 && held <= 1000, m.ledger())
			},
		})
	})
}
