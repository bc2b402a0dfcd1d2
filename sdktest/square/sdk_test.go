package square

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/provider/idemsquare"
	"github.com/idem/idem/test/nodetest"
)

func TestTheSDKUnderstandsTheSimulator(t *testing.T) {
	simulator := squaresim.New()
	server := httptest.NewServer(sim.WithControl(simulator))
	defer server.Close()
	nodetest.Run(t, "calls.mjs", server.URL)

	var moved []string
	for _, m := range simulator.Ledger.Movements() {
		moved = append(moved, fmt.Sprint(m.Kind, " ", m.Amount, " ", m.Reference))
	}
	require.Equal(t, []string{"charge 1000 paid", "charge 1000 completed", "refund 300 case", "reversal 1000 completed"}, moved)

	const address = "https://shop.test/square"
	var deliveries []map[string]string
	var want, accepted []bool
	for _, event := range simulator.Events() {
		for _, signedFor := range []string{address, "http://shop.test/square"} {
			header, body := event.Sign(signedFor)
			want = append(want, signedFor == address)
			deliveries = append(deliveries, map[string]string{
				"requestBody": string(body), "signatureHeader": header.Get("x-square-hmacsha256-signature"),
				"signatureKey": squaresim.DefaultWebhookSecret, "notificationUrl": address,
			})
		}
	}
	argument, err := json.Marshal(deliveries)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(nodetest.Run(t, "verify.mjs", string(argument))), &accepted))
	assert.Equal(t, want, accepted)
}

func TestTheReceiverAcceptsWhatTheSDKSigns(t *testing.T) {
	const key, address, body = "key", "https://shop.test/square?a=b", `{"event_id": "E1", "note": "café & <tea>"}`
	receiver, err := idemsquare.NewReceiver(idemsquare.Config{WebhookURL: address, WebhookSecrets: []string{key}})
	require.NoError(t, err)
	header := http.Header{"X-Square-Hmacsha256-Signature": {nodetest.Run(t, "sign.mjs", key, address, body)}}
	notices, err := receiver.Verify(t.Context(), header, []byte(body))
	require.NoError(t, err)
	assert.Equal(t, "E1", notices[0].Identity)
}
