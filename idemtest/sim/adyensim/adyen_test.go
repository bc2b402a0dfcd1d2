package adyensim_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
)

const day = 24 * time.Hour

type object = map[string]any

type answer struct {
	status                                       int
	header                                       http.Header
	ResultCode, PSPReference, ErrorCode, Message string
	Action                                       struct{ URL string }
}

type client struct {
	*adyensim.Adyen
	t         *testing.T
	base, key string
	seen      *int
}

func newClient(t *testing.T) client {
	return client{Adyen: adyensim.New(), t: t, base: "https://eu.test/v72", seen: new(int)}
}

func (r client) keyed(key string) client { r.key = key; return r }

func (r client) send(method, url string, header http.Header, body []byte) (*http.Response, []byte) {
	request, err := http.NewRequestWithContext(r.t.Context(), method, url, bytes.NewReader(body))
	require.NoError(r.t, err)
	request.Header = header
	response, err := sim.Transport(r.Adyen).RoundTrip(request)
	require.NoError(r.t, err)
	reply, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	return response, reply
}

func (r client) post(path string, body object) answer {
	text, err := json.Marshal(body)
	require.NoError(r.t, err)
	response, reply := r.send(http.MethodPost, r.base+path, http.Header{"X-Api-Key": {"any"}, "Idempotency-Key": {r.key}}, text)
	a := answer{status: response.StatusCode, header: response.Header}
	require.NoError(r.t, json.Unmarshal(reply, &a))
	return a
}

func euros(value int64) object { return object{"currency": "EUR", "value": value} }

var manual = []any{"additionalData", object{"manualCapture": "true"}}

func (r client) pay(instrument string, changes ...any) answer {
	body := object{
		"merchantAccount": "Shop", "amount": euros(1000), "reference": "order", "returnUrl": "https://shop.test/back?cart=1",
		"paymentMethod":    object{"type": "scheme", "storedPaymentMethodId": instrument},
		"shopperReference": "u1", "shopperInteraction": "ContAuth", "recurringProcessingModel": "CardOnFile",
	}
	for i := 0; i < len(changes); i += 2 {
		body[changes[i].(string)] = changes[i+1]
	}
	return r.post("/payments", body)
}

func (r client) modify(payment, what string, amount object) string {
	a := r.post("/payments/"+payment+"/"+what, object{"merchantAccount": "Shop", "amount": amount, "reference": what})
	require.Equal(r.t, http.StatusCreated, a.status, a.Message)
	return a.PSPReference
}

func (r client) cancelByReference() {
	a := r.post("/cancels", object{"merchantAccount": "Shop", "paymentReference": "order", "reference": "cancels"})
	require.Equal(r.t, http.StatusCreated, a.status, a.Message)
}

// visit plays the buyer, and passes on what they come back with.
func (r client) visit(link string) answer {
	response, _ := r.send(http.MethodGet, link, nil, nil)
	back, err := response.Location()
	require.NoError(r.t, err)
	require.Equal(r.t, "1", back.Query().Get("cart"))
	return r.post("/payments/details", object{"details": object{"redirectResult": back.Query().Get("redirectResult")}})
}

type item struct {
	EventCode, Success, PSPReference, OriginalReference, MerchantReference, EventDate string
	Amount                                                                            struct{ Value int64 }
	AdditionalData                                                                    struct{ HMACSignature string }
}

func (r client) deliver(event sim.Event) item {
	var delivery struct {
		NotificationItems []struct{ NotificationRequestItem item }
	}
	_, body := event.Sign("")
	require.NoError(r.t, json.Unmarshal(body, &delivery))
	require.Len(r.t, delivery.NotificationItems, 1)
	return delivery.NotificationItems[0].NotificationRequestItem
}

// emitted checks the events since it was last called.
func (r client) emitted(want ...string) {
	r.t.Helper()
	var got []string
	for _, event := range r.Events()[*r.seen:] {
		n := r.deliver(event)
		got = append(got, fmt.Sprint(n.EventCode, " ", n.Success, " ", n.MerchantReference, " ", n.Amount.Value))
	}
	*r.seen += len(got)
	assert.Equal(r.t, want, got)
}

func (r client) moved(want ...string) {
	r.t.Helper()
	var got []string
	for _, m := range r.Ledger.Movements() {
		got = append(got, fmt.Sprint(m.Kind, " ", m.Reference, " ", m.Amount))
	}
	assert.Equal(r.t, want, got)
}

func TestInstruments(t *testing.T) {
	r := newClient(t)
	r.AutoSettle = true
	assert.Equal(t, "Refused", r.pay(adyensim.Declines).ResultCode)
	assert.Equal(t, "Pending", r.pay(adyensim.Pending, "reference", "slow").ResultCode)
	assert.Equal(t, "RedirectShopper", r.pay("", "paymentMethod", object{"type": "ideal"}).ResultCode)
	assert.Equal(t, "Authorised", r.pay("", "paymentMethod", object{"type": "scheme", "encryptedCardNumber": "test_4111"}).ResultCode)
	r.emitted("AUTHORISATION false order 1000", "AUTHORISATION true order 1000")
	r.Settle()
	r.Settle()
	r.emitted("AUTHORISATION true slow 1000")
	r.moved("charge order 1000", "charge slow 1000")
}

func TestBadRequestsMoveNothing(t *testing.T) {
	r := newClient(t)
	for _, test := range []struct {
		field string
		value any
		want  string
	}{
		{"merchantAccount", "", "403 901"},
		{"amount", euros(-1), "422 137"},
		{"amount", object{"currency": "eur", "value": 1}, "422 138"},
		{"amount", object{"currency": "EUR", "value": 1.5}, "400 702"},
		{"reference", "", "422 130"},
		{"reference", strings.Repeat("r", 81), "422 702"},
		{"returnUrl", "back", "422 14_030"},
		{"shopperReference", "", "422 217"},
		{"paymentMethod", nil, "422 14_006"},
		{"paymentMethod", object{"storedPaymentMethodId": "other"}, "422 800"},
		{"paymentMethod", object{"type": "barter"}, "500 905_1"},
	} {
		a := r.pay(adyensim.Pays, test.field, test.value)
		assert.Equal(t, test.want, fmt.Sprint(a.status, " ", a.ErrorCode), test.field)
	}
	assert.Equal(t, "702", r.keyed(strings.Repeat("k", 65)).pay(adyensim.Pays).ErrorCode)
	assert.Equal(t, "14_018", r.post("/payments/details", object{}).ErrorCode)
	id := r.pay(adyensim.Pays, manual...).PSPReference
	assert.Equal(t, "167", r.post("/payments/"+id+"/captures", object{"merchantAccount": "Other", "amount": euros(1)}).ErrorCode)

	response, _ := r.send(http.MethodPost, r.base+"/payments", nil, []byte("{}"))
	assert.Equal(t, http.StatusUnauthorized, response.StatusCode)
	response, _ = r.send(http.MethodGet, r.base+"/payments/"+id, nil, nil)
	assert.Equal(t, http.StatusNotFound, response.StatusCode)
	r.Settle()
	r.moved()
}

func TestAKeyReplaysForSevenDaysInItsRegion(t *testing.T) {
	r := newClient(t).keyed(strings.Repeat("k", 64))
	first := r.pay(adyensim.Pays)
	assert.Equal(t, r.key, first.header.Get("Idempotency-Key"))
	r.Clock.Advance(7*day - time.Minute)
	assert.Equal(t, first, r.pay(adyensim.Pays, "amount", euros(5)))

	us := r
	us.base = "https://us.test/checkout/v72"
	us.pay(adyensim.Pays, "reference", "region")
	r.Clock.Advance(time.Minute)
	r.pay(adyensim.Pays, "reference", "late")
	r.moved("charge order 1000", "charge region 1000", "charge late 1000")
}

func TestTransientErrors(t *testing.T) {
	for header, inUse := range map[string]int{"true": http.StatusConflict, "": http.StatusUnprocessableEntity} {
		synctest.Test(t, func(t *testing.T) {
			r := newClient(t).keyed("k")
			r.NoTransientError = header == ""
			require.NoError(t, r.Script(sim.Fault{Kind: sim.Refuse, Status: 503}, sim.Fault{Kind: sim.Refuse}, sim.Fault{Kind: sim.Hang}))
			fails := func(status int, code string) {
				a := r.pay(adyensim.Pays)
				assert.Equal(t, []any{status, code, header}, []any{a.status, a.ErrorCode, a.header.Get("transient-error")})
			}
			fails(503, "703")
			fails(429, "705")
			go r.pay(adyensim.Pays)
			synctest.Wait()
			fails(inUse, "704")
			r.Resume()
			synctest.Wait()
			r.moved("charge order 1000")
		})
	}
}

func TestTheBuyerDecidesOnce(t *testing.T) {
	r := newClient(t)
	made := r.pay(adyensim.NeedsAction)
	assert.Empty(t, made.PSPReference)
	assert.True(t, strings.HasPrefix(made.Action.URL, "https://eu.test/"))
	r.moved()
	r.send(http.MethodGet, made.Action.URL, nil, nil)
	r.moved("charge order 1000")
	assert.Equal(t, "Authorised", r.visit(made.Action.URL+"?result=fail").ResultCode)

	link := r.pay(adyensim.NeedsAction).Action.URL
	assert.Equal(t, "Refused", r.visit(link+"?result=fail").ResultCode)
	assert.Equal(t, "Refused", r.visit(link).ResultCode)
	r.emitted("AUTHORISATION true order 1000", "AUTHORISATION false order 1000")
	r.moved("charge order 1000")
}

func TestCancelByReference(t *testing.T) {
	r := newClient(t)
	r.cancelByReference()
	beaten := r.pay(adyensim.NeedsAction).Action.URL
	r.cancelByReference()
	assert.Equal(t, "Authorised", r.visit(beaten).ResultCode, "the cancel was only received")
	r.Settle()
	r.emitted("AUTHORISATION true order 1000", "TECHNICAL_CANCEL false order 0", "TECHNICAL_CANCEL false order 1000")

	r.AutoSettle = true
	abandoned := r.pay(adyensim.NeedsAction).Action.URL
	r.cancelByReference()
	r.emitted("TECHNICAL_CANCEL false order 1000")
	r.OfferClosed = true
	r.Clock.Advance(12 * time.Hour)
	assert.Equal(t, "Cancelled", r.visit(abandoned).ResultCode)
	r.emitted("OFFER_CLOSED true order 1000")

	r.pay(adyensim.Pays, manual...)
	r.Clock.Advance(day)
	r.cancelByReference()
	r.emitted("AUTHORISATION true order 1000", "TECHNICAL_CANCEL false order 0")
	r.moved("charge order 1000")
}

func TestModificationsAreRefusedOnlyByWebhook(t *testing.T) {
	r := newClient(t)
	id := r.pay(adyensim.Pays, manual...).PSPReference
	r.modify(id, "refunds", euros(1))
	r.modify(id, "captures", euros(1001))
	r.modify(id, "captures", object{"currency": "USD", "value": 2})
	r.modify(id, "captures", euros(600))
	r.modify(id, "captures", euros(400))
	r.modify(id, "cancels", nil)
	r.modify(id, "refunds", euros(400))
	r.modify(id, "refunds", euros(201))
	r.modify(id, "refunds", euros(200))
	r.emitted("AUTHORISATION true order 1000")
	r.moved()
	r.Settle()
	r.emitted("REFUND false refunds 1", "CAPTURE false captures 1001", "CAPTURE false captures 2", "CAPTURE true captures 600",
		"CAPTURE false captures 400", "CANCELLATION false cancels 1000", "REFUND true refunds 400", "REFUND false refunds 201", "REFUND true refunds 200")
	r.moved("charge order 600", "refund refunds 400", "refund refunds 200")
}

func TestAnAuthorizationEndsByCancelOrAge(t *testing.T) {
	r := newClient(t)
	r.AutoSettle = true
	r.MultipleCaptures = true
	id := r.pay(adyensim.Pays, manual...).PSPReference
	r.modify(id, "captures", euros(300))
	r.modify(id, "captures", euros(200))
	r.modify(id, "cancels", nil)
	r.modify(id, "captures", euros(1))
	r.emitted("AUTHORISATION true order 1000", "CAPTURE true captures 300", "CAPTURE true captures 200", "CANCELLATION true cancels 500", "CAPTURE false captures 1")

	id = r.pay(adyensim.Pays, manual...).PSPReference
	r.pay(adyensim.Pays, append([]any{"reference", "idle"}, manual...)...)
	r.Clock.Advance(28 * day)
	r.modify(id, "captures", euros(1))
	r.Settle()
	r.emitted("AUTHORISATION true order 1000", "AUTHORISATION true idle 1000", "EXPIRE true order 1000", "CAPTURE false captures 1", "EXPIRE true idle 1000")
	r.moved("charge order 300", "charge order 200")
}

func TestCapturesAndRefundsFailLate(t *testing.T) {
	r := newClient(t)
	id := r.pay(adyensim.Pays).PSPReference
	require.NoError(t, r.FailRefund(r.modify(id, "refunds", euros(100))))
	r.Settle()
	refund, err := r.Refund(id, 300)
	require.NoError(t, err)
	_, err = r.Refund(id, 701)
	require.ErrorIs(t, err, sim.ErrWrongState)
	require.ErrorIs(t, r.FailCapture(id), sim.ErrWrongState)
	require.NoError(t, r.FailRefund(refund))
	require.ErrorIs(t, r.FailRefund(refund), sim.ErrWrongState)
	require.NoError(t, r.FailCapture(id))
	require.ErrorIs(t, r.Reverse(id), sim.ErrWrongState)
	require.ErrorIs(t, r.FailCapture("other"), sim.ErrNotFound)
	require.ErrorIs(t, r.FailRefund(id), sim.ErrNotFound)
	r.emitted("AUTHORISATION true order 1000", "REFUND false refunds 100", "REFUND true order 300", "REFUND_FAILED true order 300", "CAPTURE_FAILED true order 1000")

	failure := r.deliver(r.Events()[3])
	assert.Equal(t, []string{refund, id}, []string{failure.PSPReference, failure.OriginalReference})

	require.NoError(t, r.Script(sim.Fault{Kind: sim.LateReversal}))
	r.pay(adyensim.Pays, "reference", "fraud")
	r.Resume()
	r.emitted("AUTHORISATION true fraud 1000", "CHARGEBACK true fraud 1000")
	r.moved("charge order 1000", "refund order 300", "refund_failure order 300", "capture_failure order 1000", "charge fraud 1000", "reversal fraud 1000")
}

func TestARedeliveryDiffersOnlyInItsDate(t *testing.T) {
	r := newClient(t)
	r.pay(adyensim.Pays)
	first, second := r.deliver(r.Events()[0]), r.deliver(r.Events()[0])
	assert.NotEmpty(t, first.AdditionalData.HMACSignature)
	assert.NotEqual(t, first.EventDate, second.EventDate)
	second.EventDate = first.EventDate
	assert.Equal(t, first, second)
}

func TestExport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newClient(t)
		r.AutoSettle = true
		require.NoError(t, r.FailRefund(r.modify(r.pay(adyensim.Pays).PSPReference, "refunds", euros(250))))
		require.NoError(t, r.FailCapture(r.pay(adyensim.Pays).PSPReference))
		require.NoError(t, r.Reverse(r.pay(adyensim.Pays, "amount", object{"currency": "IDR", "value": 5000}).PSPReference))

		rows, err := csv.NewReader(bytes.NewReader(r.Export())).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{"SimulatedCompany", "Shop", "PSP0000000000001", "order", "visa", "2000-01-01 01:00:00", "CET"}, rows[2][:7])
		assert.Equal(t, "refunds", rows[2][21])
		var got []string
		for _, row := range rows[1:] {
			got = append(got, strings.Join(row[7:17], ","))
		}
		assert.Equal(t, []string{
			"Settled,PSP0000000000002,EUR,,10.00,1,EUR,,9.90,0.10",
			"Refunded,PSP0000000000003,EUR,2.50,,1,EUR,2.50,,",
			"RefundedReversed,PSP0000000000003,EUR,,2.50,1,EUR,,2.50,",
			"Settled,PSP0000000000007,IDR,,5000,1,IDR,,4950,50",
			"Chargeback,PSP0000000000008,IDR,5000,,1,IDR,5000,,",
			"Fee,Transaction Fees,,,,,EUR,0.10,,",
			"MerchantPayout,Payout of batch 1,,,,,EUR,9.80,,",
			"Fee,Transaction Fees,,,,,IDR,10,,",
			"MerchantPayout,Payout of batch 1,,,,,IDR,,60,",
		}, got)
	})
}
