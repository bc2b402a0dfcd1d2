package idemstandard_test

import (
	"net/http"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAForwardedWebhookIsSignedAnewUnderBothSetsOfNames(t *testing.T) {
	receiver := receiverOf(t, other, secret)
	header := http.Header{"Webhook-Id": {"hook:1"}, "Svix-Id": {id}}
	require.NoError(t, receiver.Sign(header, []byte(payload)))
	verifier, err := standardwebhooks.NewWebhook(secret)
	require.NoError(t, err)
	require.NoError(t, verifier.Verify([]byte(payload), header))

	header.Del("Webhook-Signature")
	notices, err := receiverOf(t, secret).Verify(t.Context(), header, []byte(payload))
	require.NoError(t, err)
	assert.Equal(t, id, notices[0].Identity)
}
