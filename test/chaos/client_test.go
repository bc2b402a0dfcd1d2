package chaos

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// sdkCredential is what an application's SDK sends to Stripe.
const sdkCredential = "Bearer sk_test"

// call is a request to idem. One with sdkCredential goes to the outbound proxy, and any other under /v1 to admin_listen.
type call struct {
	method, path, body string
	header             http.Header
}

func guardedCall(path, key, body string) call {
	return call{http.MethodPost, path, body, http.Header{"Idempotency-Key": {key}, "Content-Type": {"application/json"}}}
}

func apiCall(method, path, body string) call {
	return call{method, "/v1/" + path, body, http.Header{"Authorization": {"Bearer " + token}}}
}

// proxiedCall is the write of a job, as Stripe's SDK would send it.
func proxiedCall(path, job, body string) call {
	return call{http.MethodPost, path, body, http.Header{
		"Idempotency-Key": {"id:" + job + ":charge"}, "Authorization": {sdkCredential}, "Content-Type": {"application/x-www-form-urlencoded"},
	}}
}

// reply has the status 0 if none came.
type reply struct {
	status int
	body   string
}

// putOffs mark a reply which says that the call is still running, or that this instance has no credentials for it.
var putOffs = []string{"problem:in-progress", "problem:taken-over", "idem_in_progress", "idempotency_key_in_use", `"field":"provider"`}

// final reports whether a client would stop repeating the call.
func (r reply) final() bool {
	isPutOff := slices.ContainsFunc(putOffs, func(text string) bool { return strings.Contains(r.body, text) })
	return r.status != 0 && r.status < http.StatusInternalServerError && !isPutOff
}

func (r reply) acknowledges() bool { return r.status/100 == 2 }

func (r reply) isShed() bool { return r.status == http.StatusServiceUnavailable }

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: time.Minute}

// baseURL is empty while the instance is dead.
func (in *instance) baseURL(c call) string {
	switch process := in.process.Load(); {
	case process == nil:
		return ""
	case c.header.Get("Authorization") == sdkCredential:
		return process.proxyURL
	case strings.HasPrefix(c.path, "/v1/") || c.path == "/metrics" || c.path == "/healthz":
		return process.AdminURL
	default:
		return process.URL
	}
}

func (in *instance) send(c call) reply {
	// A body that cannot be rewound keeps net/http from resending.
	r, _ := http.NewRequest(c.method, in.baseURL(c)+c.path, io.MultiReader(strings.NewReader(c.body)))
	r.Header, r.ContentLength = c.header, int64(len(c.body))
	if c.body == "" {
		r.Body = http.NoBody
	}
	response, err := client.Do(r)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{response.StatusCode, string(body)}
}

// tally counts calls by how they ended.
type tally struct{ final, putOff, unanswered atomic.Int64 }

func (t *tally) count(r reply) {
	switch {
	case r.final():
		t.final.Add(1)
	case r.status != 0:
		t.putOff.Add(1)
	default:
		t.unanswered.Add(1)
	}
}
