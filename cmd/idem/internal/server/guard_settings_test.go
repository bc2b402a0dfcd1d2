package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
)

func TestObserveModeForAllRoutesButOne(t *testing.T) {
	r := start(t, byHeader+"mode = 'observe'\n[[route]]\nmatch = 'POST /refund'\nmode = 'enforce'", nil)
	require.Equal(t, "ran", r.pay().outcome())
	origin := r.last().Header.Get("Idem-Origin")
	require.Len(t, origin, 64)
	assert.Equal(t, "ran", r.pay().outcome())
	assert.Equal(t, origin, r.last().Header.Get("Idem-Origin"))
	r.logged("outcome=would_replay")

	assert.Equal(t, "ran", r.send("POST /pay", "amount=1", "X-User-Id", "u1", key, "order-123").outcome())
	assert.Len(t, r.last().Header.Get("Idem-Origin"), 64)
	assert.NotEqual(t, origin, r.last().Header.Get("Idem-Origin"))
	assert.Equal(t, "ran", r.send("POST /pay", "", key, "no caller").outcome())
	r.logged("outcome=would_refuse")
	assert.Equal(t, "key-missing", r.send("POST /refund", "").outcome())

	require.Eventually(t, func() bool {
		total, err := r.records.Count(t.Context(), admin.Filter{Kind: admin.Observed})
		return err == nil && total == 3
	}, patience, poll)
}

func TestKeyHeaderTakesAList(t *testing.T) {
	r := start(t, byHeader+"key_header = ['X-Request-Key', 'Idempotency-Key']", nil)
	assert.Equal(t, "ran", r.pay().outcome())
	assert.Equal(t, "replayed", r.send("POST /pay", "amount=500", "X-User-Id", "u1", "X-Request-Key", "order-123").outcome())
	assert.Equal(t, "key-repeated", r.pay("X-Request-Key", "other").outcome())
}

func TestAGuestsKeyIsNotLogged(t *testing.T) {
	const secret = "3f2b8c1e-7a54-4d09-b6e3-91c0d5a7f248"
	r := start(t, byHeader+"[[route]]\nmatch = 'POST /checkout'\nanonymous = true", nil)
	assert.Equal(t, "ran", r.send("POST /checkout", "", key, secret).outcome())
	assert.Equal(t, "replayed", r.send("POST /checkout", "", key, secret).outcome())
	assert.NotContains(t, r.logged("outcome=replayed"), secret)
}

func TestAPageCanReadTheGatewaysOwnErrors(t *testing.T) {
	const page = "https://shop.example"
	for settings, want := range map[string]string{"": page, "cors = false": ""} {
		r := start(t, byHeader+settings, hangUp)
		for _, status := range []int{http.StatusBadGateway, http.StatusConflict} {
			got := r.pay("Origin", page)
			assert.Equal(t, status, got.StatusCode)
			assert.Equal(t, want, got.Header.Get("Access-Control-Allow-Origin"))
		}
	}
}
