package caller

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// notForwarded describe the client's connection or body, which the auth server
// does not get.
var notForwarded = []string{
	"Connection", "Keep-Alive", "Proxy-Connection", "Proxy-Authorization", "Te", "Trailer", "Upgrade",
	"Expect", "Content-Length", "Content-Encoding", "Accept-Encoding",
}

// ForwardAuth asks an auth server about each request, and takes the caller's ID
// from a header of its answer. The request then carries that header upstream.
func ForwardAuth(url, header string, timeout time.Duration) Source {
	auth := &forwardAuth{url: url, header: http.CanonicalHeaderKey(header), timeout: timeout, client: http.Client{
		Transport: directTransport(),
		// A redirect leads to a login page, which must not get the credentials.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	return Source{Identify: auth.identify, Header: auth.header, SetBy: Gateway}
}

type forwardAuth struct {
	url, header string
	timeout     time.Duration
	client      http.Client
}

func (a *forwardAuth) identify(r *http.Request) (string, error) {
	ctx, cancel := context.WithTimeout(r.Context(), a.timeout)
	defer cancel()
	question, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url, nil)
	if err != nil {
		return "", unavailable(err)
	}
	question.Header = r.Header.Clone()
	for _, name := range notForwarded {
		delete(question.Header, name)
	}
	question.Header.Set("X-Forwarded-Method", r.Method)
	question.Header.Set("X-Forwarded-Uri", r.URL.RequestURI())

	answer, err := a.client.Do(question)
	if err != nil {
		return "", unavailable(err)
	}
	defer answer.Body.Close()
	_, _ = io.CopyN(io.Discard, answer.Body, 64<<10) // only so that the connection is kept

	switch status := answer.StatusCode; {
	case status/100 == 3, status == http.StatusUnauthorized, status == http.StatusForbidden:
		return "", fmt.Errorf("the auth server answered %d", status)
	case status/100 != 2:
		return "", unavailable(fmt.Errorf("the auth server answered %d", status))
	}
	id, err := only(answer.Header, a.header)
	if err != nil {
		return "", fmt.Errorf("in the auth server's answer, %w", err)
	}
	r.Header.Set(a.header, id)
	return id, nil
}
