package idem

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/observe"
)

// DefaultClientTimeout is the default of [Config.ClientTimeout].
const DefaultClientTimeout = time.Minute

// Config sets up a [Guard]. Only Caller is required.
type Config struct {
	// Caller returns who sent a request: a stable ID that is unique across
	// tenants, never a session token. Each caller has its own keys and responses.
	// An empty ID or an error gives 401, unless the error is a [*Problem], which
	// is sent as it is. Use [SingleCaller] if there is just one.
	Caller func(*http.Request) (string, error)

	// Prefix separates applications or environments that share a store or a
	// provider account. It is part of every identity and downstream key.
	Prefix string
	// PrefixFunc gives each request its prefix, in place of Prefix.
	PrefixFunc func(*http.Request) string

	// KeySecret, of 16 bytes or more, keeps clients from computing downstream
	// keys and references. Requests under way keep their keys when it changes.
	KeySecret []byte
	// Downstream replaces the key generator, and describes providers.
	Downstream downstream.Config

	// Mode is the default for [Route.Mode], and is [Enforce] unless set. Jobs are always enforced.
	Mode Mode
	// Routes gives [Guard.Middleware] the settings of particular routes, by
	// [http.ServeMux] pattern, such as "POST /orders/{id}/pay".
	Routes map[string]Route
	// Unmarked says what [Guard.Middleware] does on all other routes.
	Unmarked Unmarked
	// Methods are the methods that Unmarked applies to. The default is POST, PUT
	// and PATCH, and DELETE if the request has a key. A route in Routes is guarded for every
	// method but GET, HEAD, OPTIONS and TRACE.
	Methods []string
	// Skip exempts requests from the guard, on any route.
	Skip func(*http.Request) bool

	// ClaimTTL, ResponseTTL, Timeout and Wait are the defaults for the fields of
	// [Route] with the same names: 30 seconds, 45 days, 5 minutes and no wait.
	ClaimTTL, ResponseTTL, Timeout, Wait time.Duration
	// Providers and ReleaseOn are the defaults for those fields of [Route] too.
	Providers []string
	ReleaseOn []int

	// KeyHeader carries the client's key. The default is Idempotency-Key.
	KeyHeader string
	// ExtraKeyHeaders may carry it too. A request with two keys that differ gets 400.
	ExtraKeyHeaders []string
	// ReplayHeader marks a replay. The default is Idempotent-Replayed.
	ReplayHeader string
	// OmitHeaders are response headers that only the first response carries,
	// besides Set-Cookie, Date and the hop-by-hop headers.
	OmitHeaders []string

	// MaxBody is the largest request body in bytes; a larger one gets 413. The
	// default is 8 MiB.
	MaxBody int
	// MaxResponse is the largest response body that is stored. A larger one
	// streams through, and a retry gets 410. The default is 8 MiB.
	MaxResponse int
	// MaxBuffered is the budget for all bodies and responses in memory, past
	// which new requests get 503, the largest first. Each request counts as 16 KiB more, and a
	// response counts twice. The default is 256 MiB, or more to fit the two limits above four times.
	MaxBuffered int
	// Quota, if set, limits how much each caller may store.
	Quota Quota
	// ClientTimeout is how long a client may take to send a body, and to take a
	// response, where the [http.Server] has no timeout of its own. The default is
	// one minute.
	ClientTimeout time.Duration

	// WriteProblem shapes the guard's own errors. The default is [Problem.ServeHTTP].
	WriteProblem func(http.ResponseWriter, *http.Request, *Problem)
	// DisableCORS leaves the CORS headers off the guard's errors, for a proxy in front that adds its
	// own. By default, a page whose request has passed the application's preflight can read them:
	// they name its origin, allow credentials and expose Retry-After. A header that middleware has
	// set is never replaced.
	DisableCORS bool
	// Logger gets store failures and unknown outcomes, and never a body or a
	// header. The default is [slog.Default].
	Logger *slog.Logger
	// Observer, if set, is told of each guarded request, job and store call.
	Observer observe.Observer
}

// Unmarked is what [Guard.Middleware] does on a route with no settings of its own.
type Unmarked uint8

const (
	// GuardIfKeyed guards the requests that carry a key. It is the default.
	GuardIfKeyed Unmarked = iota
	// RequireKey answers 400 to a request that has no key.
	RequireKey
	// Unguarded passes every request on.
	Unguarded
)

var errSingleCaller = errors.New("idem: single caller")

// SingleCaller is the [Config.Caller] of an API with one trusted client. Anyone
// who reaches the guard with a key and its request gets that request's response.
func SingleCaller(*http.Request) (string, error) { return "", errSingleCaller }

const (
	defaultLimit  = 8 << 20
	defaultBudget = 256 << 20
	largestLimit  = 256 << 20
	shortestKey   = 16
)

func (c Config) withDefaults() Config {
	c.Mode = cmp.Or(c.Mode, Enforce)
	c.ClaimTTL = cmp.Or(c.ClaimTTL, 30*time.Second)
	c.ResponseTTL = cmp.Or(c.ResponseTTL, claim.DefaultTTL)
	c.Timeout = cmp.Or(c.Timeout, 5*time.Minute)
	c.KeyHeader = http.CanonicalHeaderKey(cmp.Or(c.KeyHeader, "Idempotency-Key"))
	c.ReplayHeader = http.CanonicalHeaderKey(cmp.Or(c.ReplayHeader, "Idempotent-Replayed"))
	c.MaxBody = cmp.Or(c.MaxBody, defaultLimit)
	c.MaxResponse = cmp.Or(c.MaxResponse, defaultLimit)
	c.MaxBuffered = cmp.Or(c.MaxBuffered, max(defaultBudget, 4*(c.MaxBody+c.MaxResponse)))
	c.ClientTimeout = cmp.Or(c.ClientTimeout, DefaultClientTimeout)
	c.Quota.Per = cmp.Or(c.Quota.Per, time.Hour)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	c.KeySecret = slices.Clone(c.KeySecret)
	c.Methods = slices.Clone(c.Methods)
	for i, method := range c.Methods {
		c.Methods[i] = strings.ToUpper(method)
	}
	if c.WriteProblem == nil {
		c.WriteProblem = func(w http.ResponseWriter, r *http.Request, p *Problem) { p.ServeHTTP(w, r) }
	}
	return c
}

// SettingError names a wrong setting.
type SettingError struct {
	// Route is the key in [Config.Routes], if the setting is a route's.
	Route string
	// Field is the name of the field in [Config] or [Route].
	Field string
	// Reason goes on from the field's name.
	Reason string
}

func (e *SettingError) Error() string {
	if e.Route != "" {
		return fmt.Sprintf("idem: route %q: %s %s", e.Route, e.Field, e.Reason)
	}
	return "idem: " + e.Field + " " + e.Reason
}

func wrong(field, reason string) *SettingError { return &SettingError{Field: field, Reason: reason} }

func (c *Config) validate() *SettingError {
	notToken := func(name string) bool { return !httpguts.ValidHeaderFieldName(name) }
	switch {
	case c.Caller == nil:
		return wrong("Caller", "is required, so that no client gets another's response; use idem.SingleCaller if there is only one")
	case c.Prefix != "" && c.PrefixFunc != nil:
		return wrong("Prefix", "and PrefixFunc are both set; choose one")
	case len(c.KeySecret) > 0 && len(c.KeySecret) < shortestKey:
		return wrong("KeySecret", "is shorter than 16 bytes")
	case c.Unmarked > Unguarded:
		return wrong("Unmarked", "is not GuardIfKeyed, RequireKey or Unguarded")
	case slices.ContainsFunc(c.Methods, notToken) || slices.ContainsFunc(c.Methods, isSafe):
		return wrong("Methods", "must list methods that write, such as POST or DELETE")
	case notToken(c.KeyHeader):
		return wrong("KeyHeader", "is not a header name")
	case slices.ContainsFunc(c.ExtraKeyHeaders, notToken):
		return wrong("ExtraKeyHeaders", "has an entry that is not a header name")
	case notToken(c.ReplayHeader):
		return wrong("ReplayHeader", "is not a header name")
	case slices.ContainsFunc(c.OmitHeaders, notToken):
		return wrong("OmitHeaders", "has an entry that is not a header name")
	case c.MaxBody < 0 || c.MaxBody > largestLimit:
		return wrong("MaxBody", "must be between 1 byte and 256 MiB")
	case c.MaxResponse < 0 || c.MaxResponse > largestLimit:
		return wrong("MaxResponse", "must be between 1 byte and 256 MiB")
	case c.MaxBuffered < c.MaxBody+c.MaxResponse+2*requestOverhead:
		return wrong("MaxBuffered", fmt.Sprintf("must be at least %d bytes, to hold the largest body and response", c.MaxBody+c.MaxResponse+2*requestOverhead))
	case c.Quota.Bytes < 0 || c.Quota.Bytes > 0 && c.Quota.Bytes < 1<<10:
		return wrong("Quota", "must be at least 1 KiB, which is what one request counts as")
	case c.Quota.Per < time.Second || c.Quota.Per > 31*24*time.Hour:
		return wrong("Quota.Per", "must be between a second and 31 days")
	case c.ClientTimeout < 0:
		return wrong("ClientTimeout", "is negative")
	}
	return nil
}

// isSafe reports whether HTTP defines the method as having no effect.
func isSafe(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions || method == http.MethodTrace
}
