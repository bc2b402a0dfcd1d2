package provider

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
)

// Request is a write, exactly as it is stored and sent. It has no credentials and no key.
type Request struct {
	// Method is POST if it is empty.
	Method string `json:"method,omitempty"`
	URL    string `json:"url,omitempty"`
	// Header has this call's own headers, which replace the [API]'s of the same names.
	Header http.Header `json:"header,omitempty"`
	Body   string      `json:"body,omitempty"`
	// Kind is how the adapter's [Profile] classifies it.
	Kind CallKind `json:"kind,omitempty"`
	// Inert says that it moves no money unless someone gets the link in its reply.
	Inert bool `json:"inert,omitempty"`
}

// API is how an [Adapter] reaches its provider.
type API struct {
	client *http.Client
	header http.Header
}

// NewAPI returns an API that sends header with every call, through a [Transport]
// over base. A nil base keeps enough idle connections for a busy server.
func NewAPI(profile Profile, base http.RoundTripper, header http.Header) *API {
	// Package payment has its own retries, which outlive the process.
	transport := &Transport{Profile: profile, Base: cmp.Or(base, DefaultBase), RetryFor: time.Second}
	return &API{client: transport.Client(), header: header}
}

// DefaultBase is [http.DefaultTransport] with more than two idle connections a host.
var DefaultBase = func() http.RoundTripper {
	standard, ok := http.DefaultTransport.(*http.Transport)
	if !ok {
		return http.DefaultTransport
	}
	pooled := standard.Clone()
	pooled.MaxIdleConns, pooled.MaxIdleConnsPerHost = 1024, 256
	return pooled
}()

// WithHeader returns an API that sends one more header.
func (a *API) WithHeader(name, value string) *API {
	header := http.Header{}
	maps.Copy(header, a.header)
	header.Set(name, value)
	return &API{client: a.client, header: header}
}

// Get reads a URL's JSON into out. A field with no json tag takes the member of the same name in
// any letter case, with or without underscores. Any status but 200 is a [*StatusError].
func Get[T any](ctx context.Context, a *API, url string, out *T) error {
	reply, err := a.Do(ctx, Request{Method: http.MethodGet, URL: url})
	if err != nil {
		return err
	}
	if reply.Status != http.StatusOK {
		return &StatusError{Status: reply.Status, RetryAfter: retryAfter(reply.Header), Body: reply.Body}
	}
	return json.Unmarshal(reply.Body, out, nameMatching[T]())
}

// Do makes a call. Any reply at all is no error. A write needs a context from [Begin].
func (a *API) Do(ctx context.Context, call Request) (*Reply, error) {
	request, err := http.NewRequestWithContext(ctx, cmp.Or(call.Method, http.MethodPost), call.URL, strings.NewReader(call.Body))
	if err != nil {
		return nil, err
	}
	for _, header := range []http.Header{a.header, call.Header} {
		for name, values := range header {
			request.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	response, err := a.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := readAll(response.Body, response.ContentLength)
	return &Reply{Request: request, Status: response.StatusCode, Header: response.Header, Body: data}, err
}

// StatusError is a read that the provider refused.
type StatusError struct {
	Status     int
	RetryAfter time.Duration
	// Body is left out of the message, as a provider may quote a credential.
	Body []byte
}

func (e *StatusError) Error() string { return fmt.Sprintf("the provider answered %d", e.Status) }

// IsStatus reports whether err is a [*StatusError] with this status.
func IsStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*StatusError](err)
	return ok && refusal.Status == status
}

// BaseURL checks the URL of a provider's API, and returns it with no slash at its end.
// Credentials go over plain HTTP only to this machine.
func BaseURL(text string) (string, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || strings.HasSuffix(parsed.Host, ":") || parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		return "", &InputError{Field: "url", Reason: "must be like https://api.example.com, with no user and no query"}
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	host := parsed.Hostname()
	local := address.IsLoopback() || !strings.ContainsAny(host, ".:") || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".test")
	if parsed.Scheme != "https" && (parsed.Scheme != "http" || !local) {
		return "", &InputError{Field: "url", Reason: "must start with https://, unless it is a simulator on a local name or address"}
	}
	return strings.TrimRight(text, "/"), nil
}

// CheckSecret returns an [*InputError] unless there is a value, and each can be a credential.
// A line break that came along from a file would otherwise fail every call.
func CheckSecret(field string, values ...string) error {
	if len(values) == 0 || slices.Contains(values, "") {
		return &InputError{Field: field, Reason: "is required"}
	}
	if slices.ContainsFunc(values, func(v string) bool { return v != strings.TrimSpace(v) || strings.ContainsFunc(v, unicode.IsControl) }) {
		return &InputError{Field: field, Reason: "has a space at an end, or a line break"}
	}
	return nil
}

// AccountOf builds [Description.Account]. Where the account has no name, a digest of
// the credential stands for it, since another credential may be another account's.
func AccountOf(baseURL, name, credential string) string {
	if name == "" {
		digest := sha256.Sum256([]byte("idem account " + credential))
		name = "key-" + hex.EncodeToString(digest[:6])
	}
	return name + " at " + baseURL
}
