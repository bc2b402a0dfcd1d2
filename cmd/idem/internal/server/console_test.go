package server

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/reconcile"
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

func TestTheConsoleShowsAnUnknownCallAndTheDifferenceThatItLeft(t *testing.T) {
	s := openShopOn(t, stripesim.New(), tokens+stripeTable("psp", "%s", "proxy_listen = '127.0.0.1:0'\nproxy_timeout = '150ms'"))
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge, Times: 100}))
	form := "amount=1200&currency=usd&confirm=true&return_url=https://shop.test&payment_method=" + stripesim.Pays
	call, err := http.NewRequest(http.MethodPost, s.ProxyURL("psp")+"/v1/payment_intents", strings.NewReader(form))
	require.NoError(t, err)
	call.Header = http.Header{"Authorization": {"Bearer sk_test"}, "Idempotency-Key": {"id:42:charge"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	require.Equal(t, "unknown", s.do(call).Header.Get("Idem-Outcome"))
	_, err = s.reconciler.Fetch(t.Context(), "psp", time.Now().Add(-time.Hour), time.Now().Add(time.Minute), reconcile.Options{Apply: true})
	require.NoError(t, err)

	links := regexp.MustCompile(`href="(/console/record[^"]+)"`).FindAllStringSubmatch(s.openConsole("admin").body, -1)
	require.Len(t, links, 2)
	for i, texts := range [][]string{{"12.00 USD", "missing here", "Accept"}, {"id:42:charge", "Downstream key", "Release"}} {
		page := s.callAs("admin", "GET "+html.UnescapeString(links[i][1]), "")
		for _, text := range texts {
			assert.Contains(t, page.body, text)
		}
	}
}
