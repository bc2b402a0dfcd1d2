package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/cors"
)

const (
	originHeader    = "Idem-Origin"
	firstSeenHeader = "Idem-First-Seen"
	releaseHeader   = "Idem-Release"
	unknownHeader   = "Idem-Unknown"

	// firstSeenLayout is RFC 3339 at a fixed width.
	firstSeenLayout = "2006-01-02T15:04:05.000Z07:00"
)

// The gateway's own problem types.
const (
	problemPrefix = "urn:idem:problem:"

	errUnreachable idem.ProblemType = problemPrefix + "upstream-unreachable"
	errReplyLost   idem.ProblemType = problemPrefix + "upstream-reply-lost"
)

// proxy passes requests upstream, and tells the guard what a failure means.
type proxy struct {
	reverse   httputil.ReverseProxy
	transport *transport
	upstream  *url.URL
	cors      cors.Policy
	// kept go upstream even if a client names them in Connection.
	kept      []string
	propagate func(context.Context, http.Header)
}

func newProxy(config *Config, logger *slog.Logger) *proxy {
	p := &proxy{transport: newTransport(config), upstream: config.Upstream, propagate: config.Propagate, kept: append(config.keyHeaders(),
		config.Caller.Header, "Authorization", "Cookie", "Content-Type", "Content-Encoding",
		"Forwarded", forwardedFor, forwardedHost, forwardedProto,
	)}
	if !config.Guard.DisableCORS {
		p.cors.KeyHeaders = config.keyHeaders()
	}
	p.reverse = httputil.ReverseProxy{
		Transport: p.transport, Rewrite: p.rewrite, ModifyResponse: hideOwnHeaders, ErrorHandler: p.upstreamFailed,
		BufferPool: &buffers{}, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	return p
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := exchangeOf(r.Context())
	x.proxied = true
	x.claim = claim.FromContext(r.Context())
	if x.claimed() {
		x.claim.Proxied = true
	}
	defer x.abandonUpload(r)
	p.reverse.ServeHTTP(w, r)
	delete(w.Header(), http.TrailerPrefix+releaseHeader)
	if !x.claimed() { // The guard reads this trailer, and then removes it.
		delete(w.Header(), http.TrailerPrefix+unknownHeader)
	}
}

func (p *proxy) rewrite(r *httputil.ProxyRequest) {
	x := exchangeOf(r.In.Context())
	r.SetURL(p.upstream)
	r.Out.Host, r.Out.URL.RawQuery = r.In.Host, r.In.URL.RawQuery

	header := r.Out.Header
	for _, name := range p.kept {
		if values, ok := r.In.Header[name]; ok {
			header[name] = values
		}
	}
	// A switched connection has no response to store. One that switched to HTTP/2
	// would carry requests that the gateway never sees.
	if upgrade := header["Upgrade"]; upgrade != nil && (x.claimed() || strings.Contains(strings.ToLower(upgrade[0]), "h2")) {
		delete(header, "Upgrade")
		delete(header, "Connection")
	}
	if x.claimed() {
		delete(header, "Expect") // the guard has the body already
		header[originHeader] = []string{x.claim.Run.Origin}
		header[firstSeenHeader] = []string{x.claim.FirstSeen().Format(firstSeenLayout)}
		if p.propagate != nil {
			p.propagate(r.In.Context(), header)
		}
	} else if r.Out.Body != nil && !isSmall(r.Out) {
		x.stream(r)
	}
}

// hideOwnHeaders covers the places where neither the guard nor [exchange.WriteHeader]
// would find Idem-Release or Idem-Unknown.
func hideOwnHeaders(response *http.Response) error {
	delete(response.Trailer, releaseHeader)
	delete(response.Trailer, unknownHeader)
	if response.StatusCode == http.StatusSwitchingProtocols {
		delete(response.Header, releaseHeader)
		delete(response.Header, unknownHeader)
	}
	return nil
}

// upstreamFailed answers a request that got no response. Only one of which no
// byte was sent is known to have had no effect.
func (p *proxy) upstreamFailed(w http.ResponseWriter, r *http.Request, cause error) {
	ctx := r.Context()
	x := exchangeOf(ctx)
	if !x.claimed() && ctx.Err() != nil {
		panic(http.ErrAbortHandler) // the client has gone
	}

	problem := &idem.Problem{
		Type: errReplyLost, Status: http.StatusBadGateway, Title: "The upstream's reply was lost",
		Detail: "The request may have had an effect. Do not send it with a new key: a retry with the same key says what to do.",
	}
	switch {
	case errors.Is(cause, errClientBody):
		problem.Type, problem.Title, problem.Status = idem.ErrBodyIncomplete, "The body is cut short", http.StatusBadRequest
		problem.Detail = "The body ended early or came too slowly, so the request was not sent."
	case !x.delivery.begun():
		idem.Release(ctx)
		problem.Type, problem.Title, problem.RetryAfter = errUnreachable, "The upstream cannot be reached", time.Second
		problem.Detail = "The request was not sent. Retry it, with the same key if it has one."
	case !x.claimed():
		problem.Detail = "The request may have had an effect. Check before you send it again."
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		idem.MarkUnknown(ctx, "the upstream did not answer in time")
		problem.Type, problem.Title, problem.Status = idem.ErrTimeout, "The request timed out", http.StatusGatewayTimeout
	default:
		idem.MarkUnknown(ctx, "the upstream's reply was lost")
	}
	x.cause = cause
	p.cors.Share(w.Header(), r, x.claimed())
	x.fail(w, r, problem)
}

// buffers is an [httputil.BufferPool].
type buffers struct{ pool sync.Pool }

type buffer = [32 << 10]byte

func (b *buffers) Get() []byte {
	if kept, ok := b.pool.Get().(*buffer); ok {
		return kept[:]
	}
	return new(buffer)[:]
}

func (b *buffers) Put(used []byte) { b.pool.Put((*buffer)(used)) }
