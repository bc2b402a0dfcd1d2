package chaos

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// call is a request to idem. A path under /v1 goes to admin_listen.
type call struct {
	method, path, body string
	header             http.Header
}

func guardedCall(path, key, body string) call {
	return call{http.MethodPost, path, body, http.Header{"Idempotency-Key": {key}, "Content-Type": {"application/json"}}}
}

func apiCall(method, path, body string) call {
	return call{method, "/v1/payments/shop/" + path, body, http.Header{"Authorization": {"Bearer " + token}}}
}

// reply has the status 0 if none came.
type reply struct {
	status int
	body   string
}

// final reports whether a client would stop repeating the call.
func (r reply) final() bool {
	busy := strings.Contains(r.body, "problem:in-progress") || strings.Contains(r.body, "problem:taken-over")
	return r.status != 0 && r.status < http.StatusInternalServerError && !busy
}

func (r reply) acknowledges() bool { return r.status/100 == 2 }

func (r reply) isShed() bool { return r.status == http.StatusServiceUnavailable }

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: time.Minute}

// baseURL is empty while the instance is dead.
func (in *instance) baseURL(c call) string {
	switch process := in.process.Load(); {
	case process == nil:
		return ""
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
