package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (r *rig) openConsole(token string) reply {
	request, err := http.NewRequest(http.MethodGet, r.AdminURL(), nil)
	require.NoError(r.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	return r.do(request)
}

func TestTheConsoleShowsTheGatewaysTroubleAndTraffic(t *testing.T) {
	r := start(t, byHeader+"admin_token = 'hunter2'\napi_token = 'hunter3'", hangUp)
	r.pay()
	assert.Equal(t, http.StatusUnauthorized, r.openConsole("hunter3").StatusCode)
	page := r.openConsole("hunter2")
	assert.Equal(t, "/console/", page.Request.URL.Path)
	assert.Contains(t, page.body, "order-123")
	assert.Contains(t, page.body, "unknown <b>1</b>")
}

func TestTheConsoleIsClosedWithoutAToken(t *testing.T) {
	page := start(t, byHeader, nil).openConsole("")
	assert.Equal(t, http.StatusForbidden, page.StatusCode)
	assert.Contains(t, page.body, "admin_token")
}
