package server

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARetryIsReplayed(t *testing.T) {
	r := start(t, byHeader, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Location", "/pay/1")
		w.Header()["Content-Type"] = nil
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintf(w, "<html>%s", body)
	})
	for _, outcome := range []string{"ran", "replayed"} {
		got := r.pay()
		assert.Equal(t, outcome, got.outcome())
		assert.Equal(t, http.StatusCreated, got.StatusCode)
		assert.Equal(t, "/pay/1", got.Header.Get("Location"))
		assert.Equal(t, "<html>amount=500", got.body)
		assert.NotContains(t, got.Header, "Content-Type")
	}
	assert.Equal(t, 1, r.runs())
	assert.Equal(t, "661185b6263a5c07e88cbeecd8d0c8e03e93491525248018f52900c8e1142d34", r.last().Header.Get("Idem-Origin"))
	firstSeen, err := time.Parse(time.RFC3339, r.last().Header.Get("Idem-First-Seen"))
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now(), firstSeen, time.Minute)
}

func TestTheUpstreamCommitsAndNoReplyComes(t *testing.T) {
	for outcome, c := range map[string]struct {
		status  int
		timeout string
		app     http.HandlerFunc
	}{
		"upstream-reply-lost": {502, "1m", hangUp},
		"timeout": {504, "500ms", func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}},
		"response-cut-short": {502, "1m", func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "half")
			w.(http.Flusher).Flush()
			hangUp(w, r)
		}},
	} {
		for _, resumable := range []bool{false, true} {
			t.Run(fmt.Sprint(outcome, " resumable=", resumable), func(t *testing.T) {
				t.Parallel()
				r := start(t, byHeader+fmt.Sprintf("route = [{match = 'POST /pay', timeout = %q, resumable = %t}]", c.timeout, resumable),
					func(w http.ResponseWriter, r *http.Request) {
						if r.Header.Get("X-Retry") == "" {
							c.app(w, r)
						}
					})
				lost := r.pay()
				assert.Equal(t, c.status, lost.StatusCode)
				assert.Equal(t, outcome, lost.outcome())
				first := r.last().Header

				retry := r.pay("X-Retry", "1")
				if !resumable {
					assert.Equal(t, "outcome-unknown", retry.outcome())
					assert.Equal(t, 1, r.runs())
					return
				}
				assert.Equal(t, http.StatusOK, retry.StatusCode)
				assert.Equal(t, 2, r.runs())
				assert.Equal(t, first["Idem-Origin"], r.last().Header["Idem-Origin"])
				assert.Equal(t, first["Idem-First-Seen"], r.last().Header["Idem-First-Seen"])
			})
		}
	}
}

func TestNothingIsResentOnAReusedConnection(t *testing.T) {
	r := start(t, byHeader+"upstream_idle = '1m'\nskip = ['/skipped']", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/warm" {
			hangUp(w, r)
		}
	})
	for _, line := range []string{"POST /guarded", "POST /skipped", "DELETE /skipped", "GET /read"} {
		for _, header := range []string{key, "X-Idempotency-Key"} {
			for _, size := range []int{0, 10, 100_000} {
				r.send("GET /warm", "")
				warm, before := r.last().RemoteAddr, r.runs()
				got := r.send(line, strings.Repeat("a", size), "X-User-Id", "u1", header, fmt.Sprint(size))
				assert.Equal(t, "upstream-reply-lost", got.outcome(), "%s %s %d", line, header, size)
				assert.Equal(t, before+1, r.runs(), "%s %s %d", line, header, size)
				assert.Equal(t, warm, r.last().RemoteAddr)
			}
		}
	}
}

func TestAnUpstreamThatWasNeverReachedReleasesTheKey(t *testing.T) {
	r := newRig(t, nil)
	address := r.upstream.Listener.Addr().String()
	require.NoError(t, r.upstream.Listener.Close())
	r.upstream.URL = "http://" + address
	r.serve(byHeader)

	refused := r.pay()
	assert.Equal(t, http.StatusBadGateway, refused.StatusCode)
	assert.Equal(t, "upstream-unreachable", refused.outcome())

	var err error
	r.upstream.Listener, err = net.Listen("tcp", address)
	require.NoError(t, err)
	r.upstream.URL = ""
	r.upstream.Start()
	assert.Equal(t, http.StatusOK, r.pay().StatusCode)
	assert.Equal(t, 1, r.runs())
}

func TestTheGatewayClosesAnIdleConnectionFirst(t *testing.T) {
	for _, idle := range []string{"20ms", "0s"} {
		closed := make(chan struct{})
		r := newRig(t, nil)
		r.upstream.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				close(closed)
			}
		}
		r.upstream.Start()
		r.serve(byHeader + fmt.Sprintf("upstream_idle = %q", idle))
		assert.Equal(t, http.StatusOK, r.pay().StatusCode)
		select {
		case <-closed:
		case <-time.After(patience):
			assert.Fail(t, "the connection stayed open", idle)
		}
	}
}

func TestAReleasedRequestRunsAgainOnlyInsideTheWindow(t *testing.T) {
	const passed = "key_windows.paypal = '0s'\n"
	for settings, want := range map[string]string{
		"":                                    "ran",
		passed:                                "window-passed",
		passed + "route = [{match = '/pay'}]": "window-passed",
		passed + "route = [{match = '/pay', resumable = true}]":       "window-passed",
		passed + "route = [{match = '/pay', providers = ['stripe']}]": "ran",
		passed + "route = [{match = '/pay', providers = []}]":         "ran",
		passed + "defaults.providers = []":                            "ran",
		passed + "defaults.providers = ['stripe']":                    "ran",
	} {
		r := start(t, byHeader+settings, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Idem-Release", "true") })
		assert.NotContains(t, r.pay().Header, "Idem-Release")
		assert.Equal(t, want, r.pay().outcome(), settings)
	}
}

func TestWhichRequestsAreGuarded(t *testing.T) {
	const routes = "skip = ['/skipped']\nroute = [{match = '/required'}, {match = '/optional', required = false}]\n"
	for _, c := range []struct{ settings, line, bare, repeated string }{
		{"", "POST /other", "ran", "replayed"},
		{"", "DELETE /other", "ran", "replayed"},
		{"unmarked = 'required'", "DELETE /other", "ran", "replayed"},
		{"", "DELETE /required", "key-missing", "replayed"},
		{"", "GET /required", "ran", "ran"},
		{"methods = ['delete']", "DELETE /other", "ran", "replayed"},
		{"unmarked = 'required'", "POST /other", "key-missing", "replayed"},
		{"unmarked = 'required'", "POST /optional", "ran", "replayed"},
		{"unmarked = 'required'", "POST /skipped", "ran", "ran"},
		{"unmarked = 'unguarded'", "POST /other", "ran", "ran"},
	} {
		r := start(t, "caller.single = true\n"+routes+c.settings, nil)
		assert.Equal(t, c.bare, r.send(c.line, "").outcome(), c)
		r.send(c.line, "", key, "k")
		assert.Equal(t, c.repeated, r.send(c.line, "", key, "k").outcome(), c)
	}
}

func TestAnUnknownOutcomeIsLoggedAsOne(t *testing.T) {
	for name, app := range map[string]http.HandlerFunc{
		"500":    func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"header": func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Idem-Unknown", "no verdict") },
		"trailer": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Trailer", "Idem-Unknown")
			w.WriteHeader(http.StatusOK)
			w.Header().Set("Idem-Unknown", "no verdict")
		},
	} {
		r := start(t, byHeader, app)
		for _, got := range []reply{r.pay(), r.send("POST /unguarded", "")} {
			assert.NotContains(t, got.Header, "Idem-Unknown", name)
			assert.NotContains(t, got.Trailer, "Idem-Unknown", name)
		}
		assert.Regexp(t, "WARN.*outcome=unknown", r.logged("outcome="), name)
	}
}

func TestARefusalThatMayFollowAChargeKeepsItsWindow(t *testing.T) {
	for settings, want := range map[string]string{"": "window-passed", "defaults.release_on = [429]": "ran"} {
		r := start(t, byHeader+"key_windows.paypal = '0s'\n"+settings, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTooManyRequests)
		})
		r.pay()
		assert.Equal(t, want, r.pay().outcome(), settings)
	}
}

func TestACallerPastItsQuotaGets429(t *testing.T) {
	r := start(t, byHeader+"limits = {quota = '2KiB', quota_per = '1d'}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 3000)) })
	r.pay()
	r.logged("outcome=ran")
	assert.Equal(t, "over-quota", r.send("POST /pay", "", "X-User-Id", "u1", key, "another").outcome())
	assert.Equal(t, "ran", r.send("POST /pay", "", "X-User-Id", "u2", key, "another").outcome())
	assert.Equal(t, "replayed", r.pay().outcome())
}
