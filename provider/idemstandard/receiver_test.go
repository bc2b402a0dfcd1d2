package idemstandard_test

import (
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstandard"
)

// The vector that the specification's libraries are tested on.
const (
	secret    = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw" //nolint:gosec // it is published
	id        = "msg_p5jXN8AQM9LWM0D4loKWxJek"
	signedAt  = 1614265330
	payload   = `{"test": 2432232314}`
	signature = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="

	other = "whsec_b3RoZXI="
)

func receiverOf(t *testing.T, secrets ...string) *idemstandard.Receiver {
	receiver, err := idemstandard.NewReceiver(idemstandard.Config{WebhookSecrets: secrets})
	require.NoError(t, err)
	return receiver
}

func headerOf(id string, at int64, signature string) http.Header {
	return http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {strconv.FormatInt(at, 10)}, "Webhook-Signature": {signature}}
}

func TestTheVector(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		header := headerOf(id, signedAt, signature)
		passes := func(header http.Header, body string, secrets ...string) bool {
			_, err := receiverOf(t, secrets...).Verify(t.Context(), header, []byte(body))
			if err != nil {
				require.ErrorIs(t, err, provider.ErrSignature)
			}
			return err == nil
		}
		assert.False(t, passes(header, payload, secret), "too early")
		time.Sleep(time.Until(time.Unix(signedAt, 0)))

		notices, err := receiverOf(t, secret).Verify(t.Context(), header, []byte(payload))
		require.NoError(t, err)
		require.Len(t, notices, 1)
		assert.Equal(t, []string{id, "unknown", payload}, []string{notices[0].Identity, notices[0].Type, string(notices[0].Data)})

		assert.True(t, passes(header, payload, other, secret), "the receiver rotates")
		assert.True(t, passes(headerOf(id, signedAt, "v1,b2xk "+signature), payload, secret), "the sender rotates")
		assert.False(t, passes(header, payload, other), "another secret")
		assert.False(t, passes(header, payload+" ", secret), "another body")
		assert.False(t, passes(headerOf("msg_2", signedAt, signature), payload, secret), "another ID")
		assert.False(t, passes(http.Header{}, payload, secret), "no signature")
		svix := http.Header{"Svix-Id": {id}, "Svix-Timestamp": {strconv.Itoa(signedAt)}, "Svix-Signature": {signature}}
		fromSvix, err := receiverOf(t, secret).Verify(t.Context(), svix, []byte(payload))
		require.NoError(t, err)
		assert.Equal(t, notices, fromSvix)
		time.Sleep(6 * time.Minute)
		assert.False(t, passes(header, payload, secret), "too old")
	})
}

func deliver(t *testing.T, body string) ([]provider.Notice, error) {
	sender, err := standardwebhooks.NewWebhook(secret)
	require.NoError(t, err)
	now := time.Now()
	signature, err := sender.Sign(id, now, []byte(body))
	require.NoError(t, err)
	return receiverOf(t, secret).Verify(t.Context(), headerOf(id, now.Unix(), signature), []byte(body))
}

func TestTheTypeAndTheDataAreStable(t *testing.T) {
	const body = `{"type":"invoice.paid","try":1,"data":{"id":"a","amount":9007199254740993}}`
	first, err := deliver(t, body)
	require.NoError(t, err)
	assert.Equal(t, []string{"invoice.paid", body}, []string{first[0].Type, string(first[0].Data)})
	for again, same := range map[string]bool{
		`{"try":2, "data":{"amount":9007199254740993, "id":"\u0061"}, "type":"invoice.paid"}`: true,
		`{"type":"invoice.paid","data":{"id":"a","amount":9007199254740992}}`:                 false,
		`{"type":"invoice.void","data":{"id":"a","amount":9007199254740993}}`:                 false,
	} {
		second, err := deliver(t, again)
		require.NoError(t, err)
		assert.Equal(t, same, first[0].Stable == second[0].Stable, again)
	}
}

func TestEventWithAnIDIsAboutAResource(t *testing.T) {
	read := func(timestamp, data string) provider.Reading {
		reading, err := receiverOf(t, secret).Read(t.Context(), provider.Notice{Data: []byte(`{"type":"plan.updated","timestamp":"` + timestamp + `","data":` + data + `}`)})
		require.NoError(t, err)
		return reading
	}
	const noon = "2027-01-01T12:00:00Z"
	first := read(noon, `{"id":7,"status":"active"}`)
	assert.Equal(t, []string{"plan/7", "active", noon}, []string{first.Resource, first.State, first.At.Format(time.RFC3339)})
	assert.Equal(t, first, read(noon, `{"status":"active", "id":7}`))
	assert.NotEqual(t, first.Change, read("2027-01-01T12:00:01Z", `{"id":7,"status":"active"}`).Change)
	assert.Empty(t, read("", `{"id":"a"}`).Change, "with no time, equal data may be a second change")
	assert.Zero(t, read(noon, `{"id":null}`))
}

func TestWrongSecrets(t *testing.T) {
	for _, secrets := range [][]string{nil, {""}, {"whsec_"}, {secret + "\n"}, {secret, "not base64!"}} {
		_, err := idemstandard.NewReceiver(idemstandard.Config{WebhookSecrets: secrets})
		var input *provider.InputError
		require.ErrorAs(t, err, &input)
		assert.Equal(t, "webhook_secrets", input.Field)
	}
}

func FuzzAnySignedBodyButAnEmptyOneIsAnEvent(f *testing.F) {
	for _, seed := range []string{"", payload, "\xff", "null", `{"type":1,"data":{"a":1,"a":2}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		notices, err := deliver(t, body)
		if body == "" {
			require.ErrorIs(t, err, provider.ErrSignature)
			return
		}
		require.NoError(t, err)
		require.NotEmpty(t, notices[0].Type)
		require.True(t, jsontext.Value(notices[0].Data).IsValid(jsontext.AllowDuplicateNames(true)))
	})
}
