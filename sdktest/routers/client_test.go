package routers

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
)

// client neither compresses nor resends by itself.
var client = &http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}

type option func(*http.Request)

func as(user, secret string) option { return func(r *http.Request) { r.SetBasicAuth(user, secret) } }

func header(name, value string) option { return func(r *http.Request) { r.Header.Set(name, value) } }

func (a *app) send(path, key, body string, options ...option) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(a.t.Context(), 30*time.Second)
	a.t.Cleanup(cancel)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url+path, strings.NewReader(body))
	require.NoError(a.t, err)
	r.SetBasicAuth("ada", password)
	if key != "" {
		r.Header.Set("Idempotency-Key", key)
	}
	for _, apply := range options {
		apply(r)
	}
	return client.Do(r)
}

func (a *app) open(path, key, body string, options ...option) *http.Response {
	a.t.Helper()
	response, err := a.send(path, key, body, options...)
	require.NoError(a.t, err)
	a.t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

type answer struct {
	status                int
	contentType, encoding string
	body                  string
	replayed              bool
}

func (a *app) post(path, key, body string, options ...option) answer {
	a.t.Helper()
	return a.read(a.open(path, key, body, options...))
}

func (a *app) read(response *http.Response) answer {
	a.t.Helper()
	got, err := io.ReadAll(response.Body)
	require.NoError(a.t, err)
	h := response.Header
	return answer{response.StatusCode, h.Get("Content-Type"), h.Get("Content-Encoding"), string(got), h.Get("Idempotent-Replayed") == "true"}
}

// asReplay is what a retry should get.
func (a answer) asReplay() answer {
	a.replayed = true
	return a
}

func (a *app) unknownRequests() (n int) {
	for _, err := range a.guard.Unknown(a.t.Context()) {
		require.NoError(a.t, err)
		n++
	}
	return n
}
