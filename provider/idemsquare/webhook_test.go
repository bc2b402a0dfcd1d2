package idemsquare_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemsquare"
)

// The vector in the tests of Square's Go SDK.
const (
	vectorKey       = "signature-key"
	vectorURL       = "https://webhook.site/webhooks"
	vectorBody      = `{"data":{"type":"webhooks","id":">id<"}}`
	vectorSignature = "Cxt7+aTi4rKgcA0bC4g9EHdVtLSDWdqccmL5MvihU4U="
)

func sign(body string) string {
	mac := hmac.New(sha256.New, []byte(vectorKey))
	mac.Write([]byte(vectorURL + body))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func TestSignatures(t *testing.T) {
	for name, test := range map[string]struct {
		url, secrets, signature, body string
		want                          error
	}{
		"the vector":           {vectorURL, vectorKey, vectorSignature, vectorBody, nil},
		"a rotation":           {vectorURL, "new " + vectorKey, vectorSignature, vectorBody, nil},
		"another account":      {vectorURL, "other", vectorSignature, vectorBody, provider.ErrSignature},
		"no signature":         {vectorURL, vectorKey, "", vectorBody, provider.ErrSignature},
		"a changed body":       {vectorURL, vectorKey, vectorSignature, vectorBody + "\n", provider.ErrSignature},
		"the URL past a proxy": {"http://webhook.site/webhooks", vectorKey, vectorSignature, vectorBody, provider.ErrSignature},
		"one more slash":       {vectorURL + "/", vectorKey, vectorSignature, vectorBody, provider.ErrSignature},
		"a signed empty body":  {vectorURL, vectorKey, sign(""), "", provider.ErrSignature},
	} {
		receiver, err := idemsquare.NewReceiver(idemsquare.Config{WebhookURL: test.url, WebhookSecrets: strings.Fields(test.secrets)})
		require.NoError(t, err)
		_, err = receiver.Verify(t.Context(), http.Header{"X-Square-Hmacsha256-Signature": {test.signature}, "X-Forwarded-Proto": {"http"}}, []byte(test.body))
		assert.Equal(t, test.want, err, name)
	}
}

func TestReceiverSettings(t *testing.T) {
	_, err := idemsquare.NewReceiver(idemsquare.Config{WebhookURL: vectorURL})
	assertField(t, "webhook_secrets", err)
	for _, url := range []string{"", "/webhooks/square", "shop.test/square", vectorURL + "\n"} {
		_, err = idemsquare.NewReceiver(idemsquare.Config{WebhookURL: url, WebhookSecrets: []string{vectorKey}})
		assertField(t, "webhook_url", err)
	}
}

func receive(t *testing.T, body string) (provider.Notice, provider.Reading) {
	receiver, err := idemsquare.NewReceiver(idemsquare.Config{WebhookURL: vectorURL, WebhookSecrets: []string{vectorKey}})
	require.NoError(t, err)
	notices, err := receiver.Verify(t.Context(), http.Header{"X-Square-Hmacsha256-Signature": {sign(body)}}, []byte(body))
	require.NoError(t, err)
	require.Len(t, notices, 1)
	reading, err := receiver.Read(t.Context(), notices[0])
	require.NoError(t, err)
	return notices[0], reading
}

func eventOf(eventType, object, fields string) string {
	return fmt.Sprintf(`{"event_id":"E1","type":%q,"created_at":"2026-01-01T00:00:09Z","data":{"type":%q,"id":"X","object":{%[2]q:`+
		`{"id":"X","amount_money":{"amount":500,"currency":"USD"},%s}}}}`, eventType, object, fields)
}

func TestNews(t *testing.T) {
	const disputed = `"disputed_payment":{"payment_id":"P"},"state":`
	for _, test := range []struct{ eventType, object, fields, resource, about, news string }{
		{"payment.created", "payment", `"status":"APPROVED"`, "payment/X", "X", "payment X authorized 500"},
		{"payment.updated", "payment", `"status":"COMPLETED","total_money":{"amount":600,"currency":"USD"}`, "payment/X", "X", "payment X succeeded 600"},
		{"payment.updated", "payment", `"card_details":7,"refund_ids":{},"status":"COMPLETED"`, "payment/X", "X", "payment X succeeded 500"},
		{"payment.updated", "payment", `"status":"CANCELED"`, "payment/X", "X", "payment X canceled 500"},
		{"payment.updated", "payment", `"status":"FAILED"`, "payment/X", "X", "payment X failed 500 FAILED; payment X canceled 0"},
		{"payment.created", "payment", `"status":"FAILED","card_details":{"errors":[{"code":"TEMPORARY_ERROR"}]}`, "payment/X", "X", "payment X failed 500 TEMPORARY_ERROR"},
		{"payment.updated", "payment", `"status":"NEW_WORD"`, "payment/X", "X", ""},
		{"refund.created", "refund", `"payment_id":"P","status":"PENDING"`, "refund/X", "P", "refund P X pending 500"},
		{"refund.updated", "refund", `"payment_id":"P","status":"REJECTED"`, "refund/X", "P", "refund P X failed 500 REJECTED"},
		{"refund.updated", "refund", `"unlinked":true,"status":"COMPLETED"`, "refund/X", "", ""},
		{"terminal.refund.updated", "refund", `"payment_id":"P","status":"COMPLETED"`, "terminal/X", "", ""},
		{"dispute.created", "dispute", disputed + `"INQUIRY_EVIDENCE_REQUIRED"`, "dispute/X", "", ""},
		{"dispute.created", "dispute", disputed + `"EVIDENCE_REQUIRED"`, "dispute/X", "P", "dispute P X pending 500"},
		{"dispute.state.updated", "dispute", disputed + `"WON"`, "dispute/X", "P", "dispute P X failed 500"},
		{"dispute.state.updated", "dispute", disputed + `"ACCEPTED"`, "dispute/X", "P", "dispute P X succeeded 500"},
	} {
		body := eventOf(test.eventType, test.object, test.fields)
		notice, reading := receive(t, body)
		var about string
		if reading.About != nil {
			about = reading.About.PaymentID
		}
		assert.Equal(t, []string{"E1", test.eventType, body, test.resource, test.about, test.news},
			[]string{notice.Identity, notice.Type, string(notice.Data), reading.Resource, about, summarize(reading.News)})
	}
}

func TestAReasonIsAReferenceOnlyIfItLooksLikeOne(t *testing.T) {
	for reason, want := range map[string]string{reference: reference, "Returned goods": "", "like " + reference: ""} {
		_, reading := receive(t, eventOf("refund.updated", "refund", `"payment_id":"P","status":"COMPLETED","reason":"`+reason+`"`))
		assert.Equal(t, want, reading.News[0].Reference)
	}
}

func TestChangesAndTheirOrder(t *testing.T) {
	update := func(fields string) (provider.Notice, provider.Reading) {
		return receive(t, eventOf("payment.updated", "payment", fields))
	}
	early, approved := update(`"status":"APPROVED"`)
	first, completed := update(`"status":"COMPLETED"`)
	again, fee := update(`"status":"COMPLETED","processing_fee":[{}],"updated_at":"2026-01-01T00:00:05.250Z"`)
	assert.Equal(t, first.Stable, again.Stable)
	assert.NotEqual(t, first.Stable, early.Stable)
	assert.Equal(t, completed.Change, fee.Change)
	assert.Less(t, approved.Rank, completed.Rank)
	assert.Equal(t, time.Date(2026, 1, 1, 0, 0, 9, 0, time.UTC), completed.At)
	assert.Equal(t, time.Date(2026, 1, 1, 0, 0, 5, 250e6, time.UTC), fee.At)

	seen := []string{"", approved.Change, completed.Change}
	isNew := func(_ provider.Notice, reading provider.Reading) {
		assert.NotContains(t, seen, reading.Change)
		seen = append(seen, reading.Change)
	}
	// Two refunds, and then both fail.
	for _, refunds := range []string{`100},"refund_ids":["a"]`, `200},"refund_ids":["a","b"]`, `100},"refund_ids":["a","b"]`, `0},"refund_ids":["a","b"]`} {
		isNew(update(`"status":"COMPLETED","refunded_money":{"amount":` + refunds))
	}
	for i, state := range []string{"EVIDENCE_REQUIRED", "PROCESSING", "EVIDENCE_REQUIRED"} {
		isNew(receive(t, eventOf("dispute.state.updated", "dispute", fmt.Sprintf(`"state":%q,"version":%d`, state, i+1))))
	}
}

func TestEveryResourceHasItsStatusAndDuplicates(t *testing.T) {
	for _, c := range []struct {
		eventType, object, status string
		once                      bool
	}{
		{"order.updated", "order_updated", "COMPLETED", true},
		{"order.updated", "order_updated", "OPEN", false},
		{"order.fulfillment.updated", "order_fulfillment_updated", "COMPLETED", false},
		{"terminal.checkout.updated", "checkout", "COMPLETED", true},
		{"invoice.payment_made", "invoice", "PAID", true},
		{"invoice.payment_made", "invoice", "PARTIALLY_PAID", false},
		{"invoice.scheduled_charge_failed", "invoice", "UNPAID", false},
		{"payout.paid", "payout", "PAID", true},
		{"subscription.updated", "subscription", "ACTIVE", false},
		{"dispute.evidence.created", "object", "PROCESSING", false},
	} {
		at := func(second int) provider.Reading {
			_, reading := receive(t, fmt.Sprintf(`{"event_id":"E","type":%q,"created_at":"2027-01-01T00:00:0%dZ","data":{"type":%q,"id":"X","object":{%[3]q:{"state":%q}}}}`,
				c.eventType, second, c.object, c.status))
			return reading
		}
		assert.Equal(t, c.status, at(1).State, c)
		assert.Positive(t, at(1).Rank, c)
		assert.NotEmpty(t, at(1).Change, c)
		assert.Equal(t, c.once, at(1).Change == at(2).Change, c)
	}
}

func TestDisputeNewsHasItsTimeAndMode(t *testing.T) {
	receiver, err := idemsquare.NewReceiver(idemsquare.Config{WebhookURL: vectorURL, WebhookSecrets: []string{vectorKey}})
	require.NoError(t, err)
	body := eventOf("dispute.state.updated", "dispute", `"state":"LOST","disputed_payment":{"payment_id":"P"},"updated_at":"2027-01-01T00:00:00Z"`)
	notices, err := receiver.Verify(t.Context(), http.Header{"X-Square-Hmacsha256-Signature": {sign(body)}, "Square-Environment": {"Sandbox"}}, []byte(body))
	require.NoError(t, err)
	reading, err := receiver.Read(t.Context(), notices[0])
	require.NoError(t, err)
	assert.Equal(t, provider.Test, reading.News[0].Mode)
	assert.Equal(t, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC), reading.News[0].At)
}

func FuzzReceiver(f *testing.F) {
	for _, seed := range []string{
		vectorBody, "\xff", "null", `{"event_id":1,"type":[],"data":{"object":3}}`,
		eventOf("payment.updated", "payment", `"status":"FAILED"`), eventOf("refund.updated", "refund", `"payment_id":"P","status":"COMPLETED"`),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if body == "" {
			return
		}
		notice, reading := receive(t, body)
		require.NotContains(t, []string{notice.Identity, notice.Stable, notice.Type}, "")
		require.True(t, jsontext.Value(notice.Data).IsValid(jsontext.AllowDuplicateNames(true)))
		for _, n := range reading.News {
			require.NotEmpty(t, n.PaymentID)
			require.GreaterOrEqual(t, n.Money.Amount, int64(0))
		}
	})
}
