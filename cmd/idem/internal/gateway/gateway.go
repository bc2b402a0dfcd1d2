// Package gateway is the reverse proxy that puts the guard in front of an
// application in any language.
package gateway

import (
	"context"
	"crypto/x509"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/cmd/idem/internal/caller"
	"github.com/idem/idem/store"
)

// Config sets up a [Gateway]. Package config checks it, and fills in its defaults.
type Config struct {
	Upstream *url.URL
	// UpstreamCAs, if set, replace the system's.
	UpstreamCAs *x509.CertPool
	// UpstreamIdle is how long a connection is kept for the next request. Zero
	// gives each request its own.
	UpstreamIdle time.Duration

	Caller caller.Source
	// TrustedProxies may set the X-Forwarded-* headers, and a caller's ID. If there are none, that ID
	// is taken only from a program on this machine that sent the request itself.
	TrustedProxies []netip.Prefix

	// Guard must have its header names, in canonical form. The gateway
	// sets Caller, WriteProblem and Logger.
	Guard idem.Config
	// Propagate, if set, adds a guarded request's trace to the headers that go upstream.
	Propagate func(context.Context, http.Header)
}

func (c *Config) keyHeaders() []string {
	return append([]string{c.Guard.KeyHeader}, c.Guard.ExtraKeyHeaders...)
}

// LongestRun is the longest that a guarded request can take.
func (c *Config) LongestRun() time.Duration {
	longest := c.Guard.Timeout
	for _, route := range c.Guard.Routes {
		longest = max(longest, route.Timeout)
	}
	return longest
}

// Gateway guards requests and passes them upstream.
type Gateway struct {
	guard      *idem.Guard
	filter     headerFilter
	proxy      *proxy
	guarded    http.Handler
	logger     *slog.Logger
	keyHeaders []string
}

// New returns a gateway that keeps its records in st.
func New(st store.Store, config *Config, logger *slog.Logger) (*Gateway, error) {
	settings := config.Guard
	settings.Logger = logger
	settings.Caller = func(r *http.Request) (string, error) {
		x := exchangeOf(r.Context())
		id, err := config.Caller.Identify(r)
		x.guarded = true
		x.guest = err != nil && !errors.Is(err, errSingleCaller)
		x.cause = err
		return id, err
	}
	settings.WriteProblem = func(w http.ResponseWriter, r *http.Request, p *idem.Problem) {
		x := exchangeOf(r.Context())
		x.guarded = true
		x.fail(w, r, p)
	}
	guard, err := idem.New(st, settings)
	if err != nil {
		return nil, err
	}

	g := &Gateway{
		guard: guard, logger: logger, keyHeaders: config.keyHeaders(),
		filter: headerFilter{trusted: config.TrustedProxies, caller: config.Caller, logger: logger},
		proxy:  newProxy(config, logger),
	}
	g.guarded = guard.Middleware(g.proxy)
	return g, nil
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{ResponseWriter: w, began: time.Now()}
	r = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
	defer g.log(x, r)
	g.filter.apply(r)
	g.guarded.ServeHTTP(x, r)
}

// Shutdown refuses new claims, and waits until the outcomes of running requests
// are stored.
func (g *Gateway) Shutdown(ctx context.Context) error {
	defer g.proxy.transport.CloseIdleConnections()
	return g.guard.Shutdown(ctx)
}
