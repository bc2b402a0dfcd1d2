package paypalsim_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
)

const (
	origin = "https://paypal.test"
	orders = "/v2/checkout/orders"
)

// merchant calls a simulator, with no socket.
type merchant struct {
	*paypalsim.PayPal
	t *testing.T
}

func newMerchant(t *testing.T) merchant { return merchant{paypalsim.New(), t} }

type reply struct {
	t      *testing.T
	status int
	header http.Header
	body   []byte
}

// send takes headers as names and values in turn, which replace the usual ones.
func (m merchant) send(method, path, body string, headers ...string) reply {
	m.t.Helper()
	r, err := http.NewRequestWithContext(m.t.Context(), method, origin+strings.TrimPrefix(path, origin), strings.NewReader(body))
	require.NoError(m.t, err)
	headers = append([]string{"Authorization", "Bearer " + m.AccessToken(), "Content-Type", "application/json", "Prefer", "return=representation"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := sim.Transport(m).RoundTrip(r)
	require.NoError(m.t, err)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	require.NoError(m.t, err)
	return reply{m.t, response.StatusCode, response.Header, read}
}

func (m merchant) get(path string) reply { return m.send(http.MethodGet, path, "") }

func (m merchant) post(path, key, body string) reply {
	return m.send(http.MethodPost, path, body, "PayPal-Request-Id", key)
}

func usd(value string) string { return `"amount":{"currency_code":"USD","value":"` + value + `"}` }

func vaulted(intent, source, instrument, invoice string) string {
	return fmt.Sprintf(`{"intent":%q,"purchase_units":[{%s,"invoice_id":%q}],"payment_source":{%q:{"vault_id":%q}}}`,
		intent, usd("10.00"), invoice, source, instrument)
}

// charge pays 10 dollars and returns the capture's path.
func (m merchant) charge(instrument, invoice string) string {
	return m.post(orders, "charge-"+invoice, vaulted("CAPTURE", "paypal", instrument, invoice)).is(201).at(firstCapture + "links.0.href")
}

func (m merchant) authorize(instrument, invoice string) string {
	return m.post(orders, "authorize-"+invoice, vaulted("AUTHORIZE", "card", instrument, invoice)).is(201).
		at("purchase_units.0.payments.authorizations.0.links.0.href")
}

const firstCapture = "purchase_units.0.payments.captures.0."

func idOf(path string) string { return path[strings.LastIndex(path, "/")+1:] }

func (m merchant) ledger() (lines []string) {
	for _, move := range m.Ledger.Movements() {
		lines = append(lines, fmt.Sprint(move.Kind, " ", move.Amount, " ", move.Reference))
	}
	return lines
}

func (m merchant) eventTypes() (types []string) {
	for _, e := range m.Events() {
		types = append(types, e.Type)
	}
	return types
}

func (r reply) is(status int) reply {
	r.t.Helper()
	require.Equal(r.t, status, r.status, string(r.body))
	return r
}

func (r reply) refuses(status int, issue string) {
	r.t.Helper()
	r.is(status).has("details.0.issue", issue)
}

func (r reply) has(path, want string) reply {
	r.t.Helper()
	assert.Equal(r.t, want, r.at(path), "%s in %s", path, r.body)
	return r
}

// at returns the value at a dotted path, or "" if there is none.
func (r reply) at(path string) string {
	r.t.Helper()
	var v any
	require.NoError(r.t, json.Unmarshal(r.body, &v))
	for step := range strings.SplitSeq(path, ".") {
		object, _ := v.(map[string]any)
		list, _ := v.([]any)
		v = object[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			v = list[i]
		}
	}
	if v == nil {
		return ""
	}
	return fmt.Sprint(v)
}
