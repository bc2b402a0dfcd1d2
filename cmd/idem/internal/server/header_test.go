package server

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
)

func TestAClientCannotForgeOrStripHeaders(t *testing.T) {
	r := start(t, byHeader, nil)
	for _, line := range []string{"GET /unguarded", "POST /guarded"} {
		r.send(line, "", key, "k", "X-User-Id", "u1", "X-Hop", "forged",
			"Idem-Origin", "forged", "idem_first_seen", "forged", "IDEM.Origin", "forged", "Idem-Other", "forged",
			"X_User_Id", "forged", "X_Forwarded_For", "forged",
			"Connection", "idempotency-key, x-user-id, idem-origin, idem-first-seen, x-forwarded-for, x-hop")
		header := r.last().Header
		assert.NotContains(t, fmt.Sprint(header), "forged")
		assert.Equal(t, "k", header.Get(key))
		assert.Equal(t, "u1", header.Get("X-User-Id"))
		assert.Equal(t, "127.0.0.1", header.Get("X-Forwarded-For"))
	}
	assert.Len(t, r.last().Header.Get("Idem-Origin"), 64)
	assert.NotEmpty(t, r.last().Header.Get("Idem-First-Seen"))
}

func TestRequestTrailersPassUnlessForged(t *testing.T) {
	r := start(t, byHeader, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		fmt.Fprint(w, r.Trailer)
	})
	request := r.request("POST /upload", iotest.HalfReader(strings.NewReader("data")))
	request.Trailer = http.Header{"Checksum": {"abc"}, "Idem-Origin": {"forged"}, "Idem_origin": {"forged"}, "X-User-Id": {"forged"}}
	assert.Equal(t, "map[Checksum:[abc]]", r.do(request).body)
}

func TestNoClientSeesIdemRelease(t *testing.T) {
	r := start(t, byHeader, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Idem-Release", "false")
		w.WriteHeader(http.StatusEarlyHints)
		w.Header().Set("Trailer", r.URL.Query().Get("declare"))
		w.(http.Flusher).Flush()
		w.Header().Set(http.TrailerPrefix+"Checksum", "abc")
		w.Header().Set(http.TrailerPrefix+"Idem-Release", "true")
	})
	for _, method := range []string{"GET", "POST", "POST"} {
		for _, declared := range []string{"Checksum", "Checksum,Idem-Release"} {
			request := r.request(method+" /?declare="+declared, nil, "X-User-Id", "u1", key, `"`+declared+`"`)
			got := r.do(request.WithContext(httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{
				Got1xxResponse: func(_ int, header textproto.MIMEHeader) error {
					assert.NotContains(t, header, "Idem-Release")
					return nil
				},
			})))
			assert.NotContains(t, fmt.Sprint(got.Header, got.Trailer), "Idem-Release")
			assert.Equal(t, "abc", got.Trailer.Get("Checksum"), "%s %s", method, declared)
		}
	}
	assert.Equal(t, 4, r.runs())
}

func TestForwardingHeadersCountOnlyFromTrustedProxies(t *testing.T) {
	for proxies, want := range map[string][]string{
		"[]":             {"127.0.0.1", "shop.test", "http", "", ""},
		"['10.0.0.0/8']": {"127.0.0.1", "shop.test", "http", "", ""},
		"['127.0.0.1']":  {"192.0.2.1, 127.0.0.1", "outer.test", "https", "for=192.0.2.1", "192.0.2.1"},
	} {
		r := start(t, "caller = {single = true, trusted_proxies = "+proxies+"}", nil)
		request := r.request("GET /a%2Fb//c?x=1;y=%zz", nil, "X-Forwarded-For", "192.0.2.1", "X-Forwarded-Host", "outer.test",
			"X-Forwarded-Proto", "https", "Forwarded", "for=192.0.2.1", "X-Real-IP", "192.0.2.1")
		request.Host = "shop.test"
		r.do(request)

		got := r.last()
		assert.Equal(t, "shop.test", got.Host)
		assert.Equal(t, "/a%2Fb//c?x=1;y=%zz", got.RequestURI)
		assert.NotContains(t, got.Header, "Accept-Encoding")
		for i, name := range []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Forwarded", "X-Real-IP"} {
			assert.Equal(t, want[i], got.Header.Get(name), "%s with %s", name, proxies)
		}
	}
}

func TestOnlyUnguardedRequestsUpgradeAndNeverToHTTP2(t *testing.T) {
	r := start(t, byHeader, nil)
	r.pay("Connection", "Upgrade", "Upgrade", "websocket")
	assert.NotContains(t, r.last().Header, "Upgrade")
	r.send("GET /", "", "Connection", "Upgrade, HTTP2-Settings", "Upgrade", "H2C")
	assert.NotContains(t, r.last().Header, "Upgrade")
	assert.Equal(t, 2, r.runs())
}
