//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

func TestTheBinaryPaysOutOnceAndRefusesBadInput(t *testing.T) {
	const payoutToken, apiToken = "payout-token-of-some-length", "api-token-of-some-length"
	stripe, dir := stripesim.New(), t.TempDir()
	server := httptest.NewServer(stripe)
	t.Cleanup(server.Close)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), fmt.Appendf(nil, `payout_token = %q
api_token = %q
provider.stripe = { kind = "stripe", api_key = "sk_test", url = %q }`, payoutToken, apiToken, server.URL), 0o600))
	idem := idemproc.Serve(t, dir, "--config", "idem.toml")

	const week1, order = "/v1/payouts/shop/week-1", "/v1/payments/shop/1042/1"
	ask := func(fields string) string {
		return `{"provider":"stripe","amount":800,"currency":"USD",` + fields + `}`
	}
	to := func(seller string) string { return ask(`"beneficiary":"` + seller + `"`) }
	for _, step := range []struct {
		token, path, body string
		status            int
		says              string
	}{
		{apiToken, week1, to("acct_1"), 403, "needs payout_token"},
		{payoutToken, week1, to("acct_1"), 200, `"provider_id":"tr_1"`},
		{payoutToken, week1, to("acct_1"), 200, `"provider_id":"tr_1"`},
		{payoutToken, week1, to("acct_2"), 422, "the first paid out 8.00 USD to acct_1"},
		{payoutToken, "/v1/payouts/shop/week-2", to(stripesim.MissingAccount), 402, "No such destination"},
		{payoutToken, "/v1/payouts/shop/week-3", strings.Replace(to("acct_1"), "stripe", "strype", 1), 400, "strype"},
		{payoutToken, "/v1/payouts/shop/week-4", ask(`"beneficiary":"acct_1","connected_account":"seller"`), 400, "connected_account"},
		{payoutToken, order, ask(`"instrument":"pm_card_visa"`), 403, "opens only /v1/payouts"},

		{apiToken, "/v1/payments/shop/1041/1", ask(`"instrument":"pm_card_visa","connected_account":"` + stripesim.MissingAccount + `"`), 402, "any connected account exists"},
		{apiToken, order, ask(`"instrument":"pm_card_visa","capture":"multiple"`), 200, `"capturable":800`},
		{apiToken, order + "/captures/1", `{"amount":500,"currency":"USD","final":false}`, 200, `"capturable":300`},
		{apiToken, order + "/captures/2", `{"amount":301,"currency":"USD"}`, 409, "3.00 USD of the authorization is left"},
	} {
		request, err := http.NewRequest(http.MethodPut, idem.AdminURL+step.path, strings.NewReader(step.body))
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+step.token)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, step.status, response.StatusCode, "%s %s: %s", step.path, step.body, body)
		assert.Contains(t, string(body), step.says)
	}

	moved := map[sim.MovementKind]int64{}
	for _, m := range stripe.Ledger.Movements() {
		moved[m.Kind] += m.Amount
	}
	assert.Equal(t, map[sim.MovementKind]int64{sim.Payout: 800, sim.Charge: 500}, moved)
}
