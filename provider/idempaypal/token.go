package idempaypal

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/singleflight"

	"github.com/idem/idem/provider"
)

// fetchTimeout bounds the fetch of a token or a certificate.
const fetchTimeout = 8 * time.Second

// bearer adds an access token to each request. It lies below the Transport, which so learns
// that a call with no token was never sent.
type bearer struct {
	base    http.RoundTripper
	oauth   *provider.API
	url     string
	current atomic.Pointer[token]
	fetches singleflight.Group
}

type token struct {
	header  string
	expires time.Time
	// refusal stands in for a token that PayPal would not give.
	refusal *provider.Reply
}

func newBearer(config *Config, url string, base http.RoundTripper) *bearer {
	basic := base64.StdEncoding.EncodeToString([]byte(config.ClientID + ":" + config.ClientSecret))
	header := http.Header{"Authorization": {"Basic " + basic}, "Content-Type": {"application/x-www-form-urlencoded"}}
	return &bearer{base: base, url: url + "/v1/oauth2/token", oauth: provider.NewAPI(Profile(), base, header)}
}

func (b *bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	var err error
	t := b.current.Load()
	if !t.valid() {
		t, err = once(r.Context(), &b.fetches, "", b.fetch)
	}
	if err != nil {
		// A failure to dial is what a Transport knows to have sent nothing.
		return nil, &net.OpError{Op: "dial", Err: fmt.Errorf("no access token: %w", err)}
	}
	if no := t.refusal; no != nil {
		return &http.Response{StatusCode: no.Status, Header: no.Header.Clone(), Body: io.NopCloser(bytes.NewReader(no.Body)), Request: r}, nil
	}
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", t.header)
	response, err := b.base.RoundTrip(r)
	if err == nil && response.StatusCode == http.StatusUnauthorized {
		b.current.CompareAndSwap(t, nil)
	}
	return response, err
}

func (t *token) valid() bool { return t != nil && time.Now().Before(t.expires) }

func (b *bearer) fetch(ctx context.Context) (*token, error) {
	if t := b.current.Load(); t.valid() {
		return t, nil
	}
	reply, err := b.oauth.Do(ctx, provider.Request{URL: b.url, Body: "grant_type=client_credentials"})
	var grant struct {
		Token   string `json:"access_token"`
		Seconds int32  `json:"expires_in"`
	}
	switch {
	case err != nil:
		return nil, err
	case reply.Status == http.StatusUnauthorized, reply.Status == http.StatusTooManyRequests:
		// As the call's own answer, these too say that it did not run, and they name the cause.
		return &token{refusal: reply}, nil
	case reply.Status != http.StatusOK || json.Unmarshal(reply.Body, &grant) != nil || grant.Token == "":
		return nil, fmt.Errorf("PayPal answered %d", reply.Status)
	}
	life := time.Duration(grant.Seconds) * time.Second
	t := &token{header: "Bearer " + grant.Token, expires: time.Now().Add(life - life/10)}
	b.current.Store(t)
	return t, nil
}

// once shares a fetch among all who wait for it. It runs in a context of its own: no caller can
// cancel it for the others, and its connection is not counted as that of a caller's write.
func once[T any](ctx context.Context, group *singleflight.Group, key string, fetch func(context.Context) (*T, error)) (*T, error) {
	done := group.DoChan(key, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
		defer cancel()
		return fetch(ctx)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-done:
		return result.Val.(*T), result.Err
	}
}
