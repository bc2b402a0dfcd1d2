package test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

const (
	// marker is in every place where a client can put text.
	marker      = "zebra"
	clientTrace = "00-61616161616161616161616161616161-6262626262626262-01"
)

// monitored is an instance that has had traffic of each kind.
type monitored struct {
	*idemproc.Process
	// upstreamTrace is the traceparent that the application got.
	upstreamTrace string
}

func startMonitored(t *testing.T) *monitored {
	traces := make(chan string, 1)
	psp := httptest.NewServer(stripesim.New())
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		traces <- r.Header.Get("Traceparent")
		http.Error(w, marker, http.StatusInternalServerError)
	}))
	t.Cleanup(psp.Close)
	t.Cleanup(upstream.Close)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(`store = "memory:"
		upstream = "`+upstream.URL+`"
		caller.header = "X-User-Id"
		route = [{ match = "POST /{name}" }]
		admin_token = "token"
		provider.psp = { kind = "stripe", url = "`+psp.URL+`", api_key = "sk_test", webhook_secrets = ["whsec_test"] }`), 0o600))
	m := &monitored{Process: serve(t, dir)}

	send := func(method, url, body string, status int) {
		r, err := http.NewRequest(method, url, strings.NewReader(body))
		require.NoError(t, err)
		r.Header = http.Header{"Idempotency-Key": {marker}, "X-User-Id": {marker}, "Authorization": {"Bearer token"}, "Traceparent": {clientTrace}}
		response, err := client.Do(r)
		require.NoError(t, err)
		response.Body.Close()
		require.Equal(t, status, response.StatusCode, url)
	}
	payment := m.AdminURL + "/v1/payments/" + strings.Repeat(marker+"/", 2) + marker
	send("POST", m.URL+"/"+marker+"?"+marker, marker, 500)
	send("POST", m.URL+"/webhooks/psp", marker, 401)
	send("PUT", payment, `{"provider": "`+marker+`", "amount": 900, "currency": "USD"}`, 400)
	send("PUT", payment, `{"provider": "psp", "amount": 900, "currency": "USD", "instrument": "pm_card_visa"}`, 200)
	send("PUT", payment+"/refunds/"+marker, `{"amount": 900, "currency": "USD"}`, 200)
	m.upstreamTrace = <-traces
	return m
}

func (m *monitored) scrape(t *testing.T) string {
	response, err := client.Get(m.AdminURL + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode)
	return string(page)
}

func TestMetricsCountTrafficAndHoldNoClientsText(t *testing.T) {
	t.Setenv("OTEL_SDK_DISABLED", "true")
	m := startMonitored(t)
	assert.Equal(t, clientTrace, m.upstreamTrace, "with traces off, the header passes as it is")
	page := m.scrape(t)
	assert.NotContains(t, page, marker)
	assert.NotContains(t, page, `outcome="other"`)
	assert.Subset(t, strings.Split(page, "\n"), []string{
		`idem_operations_total{area="request",name="http",outcome="unknown"} 1`,
		`idem_operations_total{area="webhook",name="psp",outcome="refused"} 1`,
		`idem_operations_total{area="payment",name="pay",outcome="succeeded"} 1`,
		`idem_operations_total{area="refund",name="refund",outcome="succeeded"} 1`,
		`idem_operation_duration_seconds_count{area="provider",name="psp"} 2`,
		`idem_attention_items{kind="request",reason="unknown"} 1`,
	})
}

func TestAlertRulesUseOnlyWhatIsExported(t *testing.T) {
	t.Setenv("OTEL_SDK_DISABLED", "true")
	page := startMonitored(t).scrape(t)
	file, err := os.ReadFile("../deploy/alerts.yml")
	require.NoError(t, err)
	all := func(pattern, text string) [][]string {
		return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	}

	rules := strings.Split(string(file), "- alert: ")[1:]
	require.NotEmpty(t, rules)
	for _, rule := range rules {
		selectors := all(`(idem_\w+)(\{.*?\})?`, rule)
		require.NotEmpty(t, selectors, rule)
		for _, selector := range selectors {
			// Each matcher narrows the series down, and each of its values must be among those left.
			series := all(`(?m)^`+selector[1]+`[{ ].*$`, page)
			for _, matcher := range all(`(\w+)=~?"(.*?)"`, selector[2]) {
				var left [][]string
				for value := range strings.SplitSeq(matcher[2], "|") {
					had := len(left)
					for _, s := range series {
						if strings.Contains(s[0], matcher[1]+`="`+value+`"`) {
							left = append(left, s)
						}
					}
					assert.Greater(t, len(left), had, "%s: no %s is %q", selector[0], matcher[1], value)
				}
				series = left
			}
			require.NotEmpty(t, series, selector[0])
			for _, used := range all(`(?:by \(job, |\$labels\.)(\w+)`, rule) {
				if used[1] != "instance" { // Prometheus adds it
					assert.Contains(t, series[0][0], used[1]+"=", rule)
				}
			}
		}
	}

	for _, reason := range all(`reason="\w+"`, page) {
		assert.Contains(t, string(file), reason[0], "each reason has a rule")
	}
	for _, link := range all(`runbook: ([^#\n]+)#?(.*)`, string(file)) {
		doc, err := os.ReadFile(filepath.Join("..", link[1]))
		require.NoError(t, err)
		assert.True(t, regexp.MustCompile("(?mi)^#+ `?"+strings.ReplaceAll(link[2], "-", " ")).Match(doc), "%s has no heading %s", link[1], link[2])
	}
}

func TestATraceGoesOnThroughTheBinary(t *testing.T) {
	var mu sync.Mutex
	var raw []byte
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "/v1/traces", r.URL.Path)
		mu.Lock()
		defer mu.Unlock()
		raw = append(raw, body...) // protobuf messages merge when they are joined
	}))
	defer collector.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
	m := startMonitored(t)
	m.Terminate()
	require.Zero(t, m.Wait())

	mu.Lock()
	defer mu.Unlock()
	assert.NotContains(t, string(raw), marker)
	var data tracepb.TracesData
	require.NoError(t, proto.Unmarshal(raw, &data))
	names, spans := map[string]string{"bbbbbbbb": "client"}, []*tracepb.Span{}
	for _, batch := range data.GetResourceSpans() {
		spans = append(spans, batch.GetScopeSpans()[0].GetSpans()...)
	}
	for _, span := range spans {
		names[string(span.GetSpanId())] = span.GetName()
	}
	var edges []string
	attributes := map[string][]string{}
	for _, span := range spans {
		if string(span.GetTraceId()) == "aaaaaaaaaaaaaaaa" {
			edges = append(edges, names[string(span.GetParentSpanId())]+" > "+span.GetName())
		}
		for _, attribute := range span.GetAttributes() {
			value := cmp.Or(attribute.GetValue().GetStringValue(), fmt.Sprint(attribute.GetValue().GetIntValue()))
			attributes[span.GetName()] = append(attributes[span.GetName()], attribute.GetKey()+"="+value)
		}
		if span.GetName() == "idem.request http" {
			assert.Equal(t, fmt.Sprintf("00-%x-%x-01", span.GetTraceId(), span.GetSpanId()), m.upstreamTrace)
		}
	}
	const pay = "PUT /v1/payments/{merchant}/{order}/{attempt}"
	assert.Subset(t, edges, []string{
		"client > POST /{name}", "POST /{name} > idem.request http", "idem.request http > idem.store put",
		"POST /webhooks/psp > idem.webhook psp",
		pay + " > idem.payment pay", "idem.payment pay > idem.provider psp", "idem.refund refund > idem.store commit",
	})
	for name, want := range map[string][]string{
		"POST /{name}":       {"http.request.method=POST", "http.route=/{name}", "http.response.status_code=500", "error.type=500"},
		"POST /webhooks/psp": {"http.response.status_code=401", "url.scheme=http"},
		pay:                  {"http.response.status_code=200", "http.response.status_code=400"},
		"idem.provider psp":  {"http.request.method=POST", "http.response.status_code=200", "server.address=127.0.0.1"},
	} {
		assert.Subset(t, attributes[name], want, name)
	}
}
