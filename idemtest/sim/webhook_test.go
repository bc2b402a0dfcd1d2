package sim_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
)

func TestWebhookFaults(t *testing.T) {
	for kind, want := range map[sim.FaultKind]string{sim.LoseWebhook: "bc", sim.RepeatWebhook: "aabc", sim.LateWebhook: "bac"} {
		core, received, status := sim.NewCore(nil, nil), "", http.StatusServiceUnavailable
		core.SendWebhooksTo("http://shop.test", sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); status == http.StatusOK {
				received += string(body)
			}
			w.WriteHeader(status)
		})))
		require.NoError(t, core.Script(sim.Fault{Kind: kind, Operation: "a"}))
		for _, name := range []string{"a", "b", "c"} {
			core.Emit(sim.Event{Type: name, Sign: func(string) (http.Header, []byte) { return http.Header{}, []byte(name) }})
		}

		require.ErrorContains(t, core.DeliverWebhooks(t.Context()), "503")
		status = http.StatusOK
		require.NoError(t, core.DeliverWebhooks(t.Context()))
		assert.Equal(t, want, received, kind)
		assert.Len(t, core.Events(), 3)
	}
}
