// Package caller has the gateway's ways to tell who sent a request.
//
// A replay never reaches the application's own login, so this is all that keeps
// one client from another's responses.
package caller

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/idem/idem"
)

// errUnavailable is the problem type for a caller who could not be checked.
const errUnavailable idem.ProblemType = "urn:idem:problem:auth-unavailable"

// Source is one way to name the caller.
type Source struct {
	// Identify is an [idem.Config.Caller].
	Identify func(*http.Request) (string, error)
	// Header is the canonical name of the header that stands for the caller, if
	// one does.
	Header string
	// SetBy says whose word Header is. The gateway drops anyone else's.
	SetBy Setter
}

// Setter is a party that sets a request's header.
type Setter uint8

// The parties.
const (
	Client Setter = iota
	TrustedProxy
	Gateway
)

// Single treats all clients as one.
func Single() Source { return Source{Identify: idem.SingleCaller} }

// Header takes the caller's ID from a header that a trusted proxy set.
func Header(name string) Source {
	name = http.CanonicalHeaderKey(name)
	return Source{Header: name, SetBy: TrustedProxy, Identify: func(r *http.Request) (string, error) {
		id, err := only(r.Header, name)
		if err != nil {
			return "", fmt.Errorf("%w, or came through a proxy that is not in trusted_proxies", err)
		}
		return id, nil
	}}
}

const authorization = "Authorization"

// only refuses a repeated header, of which the application might read the other.
func only(header http.Header, name string) (string, error) {
	values := header[name]
	if len(values) != 1 || values[0] == "" {
		return "", fmt.Errorf("the %s header is missing or repeated", name)
	}
	return values[0], nil
}

// unavailable gives 503, because a client that gets 401 stops retrying.
func unavailable(cause error) error {
	if failed, ok := errors.AsType[*url.Error](cause); ok {
		cause = failed.Err // the URL may hold a secret
	}
	return fmt.Errorf("%w: %w", cause, &idem.Problem{
		Type: errUnavailable, Status: http.StatusServiceUnavailable, RetryAfter: time.Second,
		Title:  "The caller cannot be checked",
		Detail: "The request was not run. Retry it with the same key.",
	})
}

// directTransport ignores any proxy in the environment.
func directTransport() *http.Transport {
	return &http.Transport{MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute, ForceAttemptHTTP2: true}
}
