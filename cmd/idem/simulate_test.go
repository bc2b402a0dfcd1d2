package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// simulate runs the command until the test ends, and returns the URL that it prints.
func simulate(t *testing.T, command simulateCmd) string {
	ctx, stop := context.WithCancel(t.Context())
	output, out := io.Pipe()
	ended := make(chan error, 1)
	command.Listen = "127.0.0.1:0"
	go func() { ended <- command.Run(ctx, out) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return strings.Fields(line)[3]
}

func callSimulator(method, url, key, body string) (int, string) {
	r, _ := http.NewRequest(method, url, strings.NewReader(body))
	r.Close, r.Header = true, http.Header{"Authorization": {"Bearer any"}, "Idempotency-Key": {key}}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestSimulatorIsSteeredOverHTTP(t *testing.T) {
	webhooks := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		webhooks <- string(body)
	}))
	defer receiver.Close()
	url := simulate(t, simulateCmd{Kind: "stripe", WebhookURL: receiver.URL})
	steer := func(path, body string) int {
		status, _ := callSimulator(http.MethodPost, url+"/_sim/"+path, "", body)
		return status
	}
	charge := func() int {
		status, _ := callSimulator(http.MethodPost, url+"/v1/payment_intents", "K", "amount=500&currency=usd&confirm=true&payment_method=pm_card_visa")
		return status
	}
	moved := func(kind string) int {
		_, ledger := callSimulator(http.MethodGet, url+"/_sim/ledger", "", "")
		return strings.Count(ledger, `"kind":"`+kind+`"`)
	}

	for _, fault := range []string{`{"kind":"lose_reply"}`, `{"kind":"late_reversal"}`, `{"kind":"webhook_twice"}`} {
		require.Equal(t, 204, steer("faults", fault))
	}
	assert.Equal(t, []int{0, 200, 1}, []int{charge(), charge(), moved("charge")})
	assert.Equal(t, (<-webhooks)[:100], (<-webhooks)[:100], "one event came twice")
	assert.Equal(t, []int{0, 204, 1}, []int{moved("reversal"), steer("resume", ""), moved("reversal")})
	assert.Equal(t, []int{204, 200, 2}, []int{steer("clock", `{"advance":"25h"}`), charge(), moved("charge")}, "the key is forgotten")

	assert.Equal(t, []int{400, 400, 400, 400, 404, 409}, []int{
		steer("faults", `{"kind":"refuse","operation":"charges"}`), steer("faults", `{"kind":"hang","fro":"1s"}`), steer("clock", `{"advance":"soon"}`),
		steer("webhooks", `{"url":"nowhere"}`), steer("payments/pi_9/reverse", ""), steer("payments/pi_1/reverse", ""),
	})
}

func TestEveryKindIsSimulated(t *testing.T) {
	for kind, heading := range map[string]string{"adyen": "Psp Reference", "paypal": "Transaction ID", "square": "provider_id", "flutterwave": "provider_id"} {
		origin, _, _ := strings.Cut(simulate(t, simulateCmd{Kind: kind}), "/v")
		_, export := callSimulator(http.MethodGet, origin+"/_sim/export", "", "")
		assert.Contains(t, export, heading, kind)
	}
}
