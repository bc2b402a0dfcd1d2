package idemstripe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

func readBody(t *testing.T, eventType, body string) provider.Reading {
	t.Helper()
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"whsec_test"}})
	require.NoError(t, err)
	reading, err := receiver.Read(t.Context(), provider.Notice{Type: eventType, Data: []byte(body)})
	require.NoError(t, err)
	return reading
}

func readAt(t *testing.T, eventType string, created int, fields string) provider.Reading {
	t.Helper()
	return readBody(t, eventType, fmt.Sprintf(`{"created":%d,"data":{"object":{"id":"x","currency":"usd","payment_intent":"pi_1",%s}}}`, created, fields))
}

func read(t *testing.T, eventType, fields string) provider.Reading {
	t.Helper()
	return readAt(t, eventType, 10, fields)
}

func TestWarningsAreNotTakenForThePaymentsOwn(t *testing.T) {
	assert.Nil(t, read(t, "radar.early_fraud_warning.created", `"object":"radar.early_fraud_warning"`).About)
	assert.Nil(t, read(t, "charge.dispute.created", `"object":"dispute","status":"warning_needs_response"`).About)
	assert.Equal(t, "pi_1", read(t, "charge.succeeded", `"object":"charge","status":"succeeded"`).About.PaymentID)
}

func TestDuplicates(t *testing.T) {
	// Each line is a type, an object and its status.
	for line, once := range map[string]bool{
		"checkout.session.async_payment_succeeded checkout.session complete":    true,
		"checkout.session.completed checkout.session complete":                  true,
		"invoice.finalized invoice open":                                        true,
		"invoice.marked_uncollectible invoice uncollectible":                    true,
		"invoice.payment_succeeded invoice paid":                                true,
		"payout.paid payout paid":                                               true,
		"customer.subscription.deleted subscription canceled":                   true,
		"treasury.outbound_payment.returned treasury.outbound_payment returned": true,
		"invoice.payment_failed invoice open":                                   false,
		"invoice.updated invoice paid":                                          false,
		"charge.refunded charge succeeded":                                      false,
		"charge.captured charge succeeded":                                      false,
		"customer.subscription.paused subscription paused":                      false,
		"payment_intent.requires_action payment_intent requires_action":         false,
		"coupon.created coupon none":                                            false,
	} {
		words := strings.Fields(line)
		change := func(created int, more string) string {
			return readAt(t, words[0], created, fmt.Sprintf(`"object":%q,"status":%q%s`, words[1], words[2], more)).Change
		}
		first := change(10, `,"a":1,"b":2`)
		assert.NotEmpty(t, first, line)
		assert.Equal(t, first, change(10, `, "b":2, "a":1`), "the same time and object: %s", line)
		assert.Equal(t, once, first == change(11, `,"a":1,"b":2`), "another time: %s", line)
		assert.Equal(t, once, first == change(10, `,"a":1,"b":3`), "another object: %s", line)
	}
}

func TestUpdateSaysWhetherItChangedTheStatus(t *testing.T) {
	update := func(previous string) provider.Reading {
		return readBody(t, "customer.subscription.updated",
			`{"created":1,"data":{"object":{"id":"sub_1","object":"subscription","status":"active"},"previous_attributes":`+previous+`}}`)
	}
	activated, upgraded := update(`{"status":"trialing"}`), update(`{"quantity":1}`)
	assert.True(t, activated.Enters)
	assert.False(t, upgraded.Enters)
	assert.NotEqual(t, activated.Change, upgraded.Change)
}

func TestConnectedAccountsDoNotShareACapability(t *testing.T) {
	const body = `{"account":%q,"data":{"object":{"id":"card_payments","object":"capability","status":"active"}}}`
	assert.NotEqual(t, readBody(t, "capability.updated", fmt.Sprintf(body, "acct_1")).Resource, readBody(t, "capability.updated", fmt.Sprintf(body, "acct_2")).Resource)
}

func TestDisputeThatIsLostCanBeWon(t *testing.T) {
	opened := read(t, "charge.dispute.created", `"object":"dispute","status":"needs_response"`)
	lost := read(t, "charge.dispute.closed", `"object":"dispute","status":"lost"`)
	won := read(t, "charge.dispute.closed", `"object":"dispute","status":"won"`)
	assert.NotEqual(t, lost.Change, won.Change)
	assert.True(t, lost.Recurs, "an appeal can be lost too")
	assert.True(t, opened.News[0].At.Before(lost.News[0].At), "within one second")
	assert.True(t, lost.News[0].At.Before(won.News[0].At), "within one second")
}

func TestEventTellsItsMode(t *testing.T) {
	for livemode, want := range map[string]provider.Mode{"true": provider.Live, "false": provider.Test, "null": ""} {
		reading := readBody(t, "payment_intent.succeeded", `{"livemode":`+livemode+`,"data":{"object":{"id":"pi_1","object":"payment_intent","status":"succeeded"}}}`)
		assert.Equal(t, want, reading.News[0].Mode)
		assert.Equal(t, want, reading.About.Mode)
	}
}

func TestThinEventTakesItsPlaceAmongSnapshots(t *testing.T) {
	thin := func(eventType, created string) provider.Reading {
		return readBody(t, eventType, `{"object":"v2.core.event","created":"`+created+`","related_object":{"id":"x","type":"invoice"}}`)
	}
	finalized, paid := thin("v1.invoice.finalized", "1970-01-01T00:00:10.250Z"), read(t, "invoice.paid", `"object":"invoice","status":"paid"`)
	assert.Equal(t, []any{paid.Resource, paid.At, "open", false}, []any{finalized.Resource, finalized.At, finalized.State, finalized.Thin})
	assert.Less(t, finalized.Rank, paid.Rank)
	assert.Equal(t, finalized.Change, thin("v1.invoice.finalized", "1970-01-01T00:00:11Z").Change)
	assert.NotEqual(t, thin("v1.invoice.payment_failed", "1970-01-01T00:00:10.1Z").Change, thin("v1.invoice.payment_failed", "1970-01-01T00:00:10.2Z").Change)
}

func FuzzRead(f *testing.F) {
	f.Add("refund.failed", `{"created":1,"data":{"object":{"id":"re_1","object":"refund","status":"failed"},"previous_attributes":{"status":1}}}`)
	f.Add("v1.refund.failed", `{"created":"2027-01-01T00:00:00Z","related_object":{"id":"re_1","type":"refund"}}`)
	f.Fuzz(func(t *testing.T, eventType, body string) {
		reading := readBody(t, eventType, body)
		require.Equal(t, reading, readBody(t, eventType, body))
		if reading.Resource == "" {
			require.Empty(t, reading.News)
		}
	})
}

func TestPreventedDisputeCountsOnlyIfItTookMoney(t *testing.T) {
	prevented := func(movements string) provider.Reading {
		return read(t, "charge.dispute.created", `"object":"dispute","status":"prevented","amount":500,"balance_transactions":[`+movements+`]`)
	}
	resolved := prevented(`{"amount":-460}`)
	require.Len(t, resolved.News, 1)
	assert.Equal(t, provider.StateSucceeded, resolved.News[0].State)
	assert.Equal(t, provider.Money{Amount: 500, Currency: "USD"}, resolved.News[0].Money)
	assert.Greater(t, resolved.Rank, read(t, "charge.dispute.created", `"object":"dispute","status":"needs_response"`).Rank)
	for _, blocked := range []string{"", `{"amount":0,"fee":1500}`, `{"amount":500},{"amount":-500}`} {
		assert.Empty(t, prevented(blocked).News, blocked)
	}
}
