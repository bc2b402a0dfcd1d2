package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

const (
	tokens = "admin_token = 'admin'\napi_token = 'api'\n"
	first  = "/v1/payments/shop/1042/1"
	second = "/v1/payments/shop/1042/2"
)

// shop is a server with no upstream, and a simulated provider named psp.
type shop struct {
	*rig
	psp    *sim.Core
	pspURL string
}

func openShop(t *testing.T, settings string) *shop {
	return openShopOn(t, stripesim.New(), settings+"[provider.psp]\nkind = 'stripe'\napi_key = 'sk_test'\nurl = '%s'")
}

// openShopOn takes settings with a %s for the simulator's URL.
func openShopOn(t *testing.T, simulator sim.Simulator, settings string) *shop {
	psp := httptest.NewServer(simulator)
	t.Cleanup(psp.Close)
	s := &shop{newRig(t, nil), simulator.State(), psp.URL}
	s.serve(fmt.Sprintf(settings, psp.URL))
	t.Cleanup(s.psp.Resume)
	return s
}

// charge is the body of a payment of 1000, with more fields.
func charge(instrument string, more ...string) string {
	return fmt.Sprintf(`{"provider": "psp", "amount": 1000, "currency": "USD", %s}`,
		strings.Join(append(more, `"instrument": "`+instrument+`"`), ", "))
}

func usd(amount int) string { return fmt.Sprintf(`{"amount": %d, "currency": "USD"}`, amount) }

func (r *rig) callAs(token, line, body string) reply {
	r.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, r.AdminURL()+path, strings.NewReader(body))
	require.NoError(r.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	return r.do(request)
}

// record makes a call that must give a payment or a refund with this code and status.
func (s *shop) record(line, body string, code int, status payment.Status) (record payment.Payment) {
	s.t.Helper()
	got := s.callAs("api", line, body)
	require.Equal(s.t, code, got.StatusCode, got.body)
	require.Equal(s.t, "application/json", got.Header.Get("Content-Type"))
	require.NoError(s.t, json.Unmarshal([]byte(got.body), &record))
	require.Equal(s.t, status, record.Status, got.body)
	return record
}

type apiProblem struct{ Detail, Field, Attempt, ID string }

// problem makes a call that must be refused.
func (s *shop) problem(line, body string, code int, name string) (problem apiProblem) {
	s.t.Helper()
	got := s.callAs("api", line, body)
	require.Equal(s.t, code, got.StatusCode, "%s %.200s: %s", line, body, got.body)
	require.Equal(s.t, "application/problem+json", got.Header.Get("Content-Type"))
	require.Equal(s.t, name, got.outcome())
	require.NoError(s.t, json.Unmarshal([]byte(got.body), &problem))
	return problem
}
