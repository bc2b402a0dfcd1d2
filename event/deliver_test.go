package event_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
)

var secrets = []string{"whsec_" + strings.Repeat("A", 32), "whsec_" + strings.Repeat("B", 32)}

func TestDeliver(t *testing.T) {
	const data = "{ \"z\": \"é&<\",\n \"a\": 1.0 }"
	status := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, `{"type":"t","timestamp":"1970-01-01T00:00:00Z","account":"a","state":"s","stale":true,"data":`+data+`}`, string(body))
		assert.Equal(t, "hook:1", r.Header.Get("Webhook-Id"))
		for _, secret := range secrets {
			verifier, err := standardwebhooks.NewWebhook(secret)
			assert.NoError(t, errors.Join(err, verifier.Verify(body, r.Header)))
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
	}))
	defer server.Close()
	deliver, err := event.Deliver(event.Endpoint{URL: server.URL + "?token=s3cret", Secrets: secrets})
	require.NoError(t, err)
	e := event.Event{ID: "hook:1", Type: "t", Timestamp: time.Unix(0, 0).UTC(), Account: "a", State: "s", Stale: true, Data: []byte(data)}

	for _, status = range []int{200, 204, 307, 400, 500, 503, 504} {
		err := deliver(t.Context(), e)
		assert.Equal(t, []bool{status < 300, status >= 503}, []bool{err == nil, errors.Is(err, event.ErrUnavailable)}, status)
	}
	server.Close()
	assert.NotContains(t, deliver(t.Context(), e).Error(), "s3cret")
	assert.ErrorIs(t, deliver(t.Context(), e), event.ErrUnavailable)
}

func TestDeliverChecksItsSettings(t *testing.T) {
	for want, to := range map[string]event.Endpoint{
		"http://": {URL: "localhost", Secrets: secrets}, "required": {URL: "http://app"}, "base64": {URL: "http://app", Secrets: []string{"hunter2"}},
	} {
		_, err := event.Deliver(to)
		assert.ErrorContains(t, err, want)
	}
}
