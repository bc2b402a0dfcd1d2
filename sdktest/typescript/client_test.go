//go:build unix

package typescript

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/nodetest"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

const settings = `store = "memory:"
admin_token = "token"
provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test" }
inbox = { deliver_to = %q, secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZg==" }`

// The server's real replies and events are compiled as literals of their generated types, so a member
// that either side lacks is an error.
func TestAGeneratedClientFitsTheServer(t *testing.T) {
	events := make(chan []byte, 100)
	app := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		events <- body
	}))
	defer app.Close()
	stripe := httptest.NewServer(stripesim.New())
	defer stripe.Close()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), fmt.Appendf(nil, settings, stripe.URL, app.URL), 0o600))
	server := idemproc.Serve(t, dir, "--config", "idem.toml")

	source := []byte("import type { components } from './idem'\n")
	expect := func(schema string, json []byte) {
		source = fmt.Appendf(source, ";(%s) satisfies components['schemas'][%q]\n", json, schema)
	}
	charge := func(instrument, capture string) string {
		return fmt.Sprintf(`{"provider":"stripe","amount":1000,"currency":"USD","instrument":%q,"capture":%q}`, instrument, capture)
	}
	for _, call := range []struct{ schema, line, body string }{
		{"Payment", "PUT payments/shop/1/1", charge(stripesim.Declines, "automatic")},
		{"Payment", "PUT payments/shop/1/2", charge(stripesim.Pays, "manual")},
		{"Payment", "PUT payments/shop/1/2/captures/a", `{"amount":700,"currency":"USD"}`},
		{"Payment", "PUT payments/shop/2/1", charge(stripesim.NeedsAction, "automatic")},
		{"Refund", "PUT payments/shop/1/2/refunds/a", `{"amount":100,"currency":"USD"}`},
		{"Order", "GET payments/shop/1", ""},
		{"Problem", "PUT payments/shop/1/3", charge(stripesim.Pays, "automatic")},
		{"Problem", "PUT payments/shop/3/1", `{"amount":"1"}`},
		{"Page", "GET records", ""},
		{"Record", "GET records/pay:shop:1:2", ""},
		{"Timeline", "GET orders/shop/1/timeline", ""},
	} {
		expect(call.schema, send(t, server, call.line, call.body))
	}
	// An order's events come in turn, and the refund's is its last.
	for last := ""; !strings.Contains(last, `"refund.succeeded"`); {
		select {
		case event := <-events:
			expect("Event", event)
			last = string(event)
		case <-time.After(time.Minute):
			require.FailNow(t, "the refund's event never came")
		}
	}

	project := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(project, "replies.ts"), source, 0o600))
	nodetest.Run(t, "compile.mjs", server.AdminURL+"/openapi.json", project)
}

// send makes a call such as "GET records", and returns the body of its reply.
func send(t *testing.T, server *idemproc.Process, line, body string) []byte {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, server.AdminURL+"/v1/"+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer token")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply
}
