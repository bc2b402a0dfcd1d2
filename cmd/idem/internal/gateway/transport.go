package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
)

const (
	dialTimeout = 10 * time.Second
	maxIdle     = 4096
)

// transport sends each request at most once, and knows whether it did.
//
// It speaks HTTP/1.1 alone. There a connection carries one request at a time, so
// the bytes written to it say whether that request has left.
type transport struct {
	http.Transport
	clientTimeout time.Duration
}

func newTransport(config *Config) *transport {
	plain := &net.Dialer{Timeout: dialTimeout}
	secure := &tls.Dialer{NetDialer: plain, Config: &tls.Config{
		RootCAs: config.UpstreamCAs, ClientSessionCache: tls.NewLRUClientSessionCache(1),
	}}
	return &transport{clientTimeout: cmp.Or(config.Guard.ClientTimeout, idem.DefaultClientTimeout), Transport: http.Transport{
		DialContext: metered(plain.DialContext), DialTLSContext: metered(secure.DialContext),
		Proxy:              refuseResend,
		DisableCompression: true,

		// A request that crosses the upstream's closing of an idle connection is an
		// unknown. The only cure is to close first.
		IdleConnTimeout: config.UpstreamIdle, DisableKeepAlives: config.UpstreamIdle == 0,
		MaxIdleConnsPerHost: maxIdle,

		ExpectContinueTimeout: time.Second,
		WriteBufferSize:       2 * smallBody,
	}}
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	// ReverseProxy gives each request a trace of its own. To join another to it would take reflection.
	httptrace.ContextClientTrace(r.Context()).GotConn = exchangeOf(r.Context()).delivery.watch
	if isSmall(r) {
		if err := holdBody(r, t.clientTimeout); err != nil {
			return nil, err
		}
	}
	return t.Transport.RoundTrip(r)
}

var errNoReply = errors.New("the upstream closed the connection without a reply")

// refuseResend is a Proxy function that never names a proxy.
//
// When a reused connection fails, net/http sends a request again if it has an
// Idempotency-Key and its body is empty or can be rewound. No setting stops that,
// but it asks Proxy before every attempt, and gives up on an error.
func refuseResend(r *http.Request) (*url.URL, error) {
	if exchangeOf(r.Context()).delivery.begun() {
		return nil, errNoReply
	}
	return nil, nil
}

// delivery watches the connection that a request was given.
type delivery struct {
	conn   *meteredConn
	before int64
}

func (d *delivery) watch(given httptrace.GotConnInfo) {
	d.conn = given.Conn.(*meteredConn)
	d.before = d.conn.written.Load()
}

// begun reports whether any byte of the request may have left. After a failed
// attempt the answer is final, since net/http waits for its writer to stop.
func (d *delivery) begun() bool { return d.conn != nil && d.conn.written.Load() != d.before }

// meteredConn counts the bytes written, above any TLS.
type meteredConn struct {
	net.Conn
	written atomic.Int64
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

func metered(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &meteredConn{Conn: conn}, nil
	}
}

// Write counts p first, so that a write under way counts too.
func (c *meteredConn) Write(p []byte) (int, error) {
	c.written.Add(int64(len(p)))
	n, err := c.Conn.Write(p)
	c.written.Add(int64(n - len(p)))
	return n, err
}

// CloseWrite lets an upgraded connection be closed one way.
func (c *meteredConn) CloseWrite() error {
	return c.Conn.(interface{ CloseWrite() error }).CloseWrite()
}
