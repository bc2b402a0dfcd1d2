// Package crowd bounds the connections of an HTTP server, and the memory that their headers take.
//
// It is not netutil.LimitListener, which leaves a client past the limit waiting in the system's
// queue, and lets idle connections keep every place.
package crowd

import (
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// grace is how long a connection may wait for a request before a new one can have its place.
	grace = time.Second
	// headerShare is each connection's part of the room for unfinished headers. A TLS handshake fits.
	headerShare = 2 << 10
)

// Limits are those of one listener.
type Limits struct {
	// Connections is the most that are open, and also the most HTTP/2 requests under way.
	Connections int
	// Header is the most bytes in a request's line and header.
	Header int
}

// Gate is a listener that keeps to its [Limits]. It never closes a connection that has a request under way.
type Gate struct {
	*net.TCPListener
	limits Limits
	secure bool
	grace  time.Duration
	// polite has a token for each refusal that is waiting for its request.
	polite chan struct{}

	streams, refused, evicted atomic.Int64

	mu sync.Mutex
	// open has the bytes of unfinished header that each connection is charged, and unfinished their sum.
	open       map[*conn]int64
	unfinished int64
	// leaving is what evicted connections hold until the server, which may be far behind, closes them.
	leaving int64
}

// New returns the listener that server must serve on. Call it once server has its handler and any TLS.
func New(socket *net.TCPListener, server *http.Server, limits Limits) *Gate {
	g := &Gate{
		TCPListener: socket, limits: limits, secure: server.TLSConfig != nil, grace: grace,
		polite: make(chan struct{}, politeRefusals), open: map[*conn]int64{},
	}
	server.Handler, server.MaxHeaderBytes = g.screen(server.Handler), limits.Header
	// By default, an HTTP/2 connection may hold a megabyte of frame and another of unread bodies.
	server.HTTP2 = &http.HTTP2Config{MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 256 << 10}
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if secure, ok := c.(*tls.Conn); ok {
			c = secure.NetConn()
		}
		c.(*conn).enter(state)
	}
	return g
}

// Open returns the number of connections that are open.
func (g *Gate) Open() int64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	return int64(len(g.open))
}

// Refused counts the connections and HTTP/2 requests that found no place.
func (g *Gate) Refused() int64 { return g.refused.Load() }

// Evicted counts the connections that were closed to make room.
func (g *Gate) Evicted() int64 { return g.evicted.Load() }

// Accept returns the next connection that there is a place for.
func (g *Gate) Accept() (net.Conn, error) {
	for {
		socket, err := g.AcceptTCP()
		if err != nil {
			return nil, err
		}
		if c := newConn(socket, g); g.admit(c) {
			return c, nil
		}
		g.refuse(socket)
	}
}

func (g *Gate) admit(c *conn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.open) >= g.limits.Connections && !g.evict(g.grace, 0) {
		return false
	}
	g.open[c] = 0
	return true
}

// charge sets what c holds of an unfinished header, and evicts the slowest senders until all
// fit. It reports false if c must go instead.
func (g *Gate) charge(c *conn, bytes int64) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	before, open := g.open[c]
	if !open {
		return false
	}
	g.open[c], g.unfinished = bytes, g.unfinished+bytes-before
	room := max(int64(g.limits.Connections)*headerShare, 4*int64(g.limits.Header))
	if g.unfinished > room && g.leaving > room/4 && bytes > headerShare {
		g.evicted.Add(1)
		return false
	}
	for more := true; more && g.unfinished > room; {
		more = g.evict(0, 1)
	}
	return true
}

// evict closes the connection that has waited longest for a request, among those that have
// waited and are charged at least so much. It searches, so that requests need keep no order.
func (g *Gate) evict(waited time.Duration, charged int64) bool {
	var slowest *conn
	earliest := now() - int64(waited)
	for c, bytes := range g.open {
		if since := c.since.Load(); since <= earliest && bytes >= charged {
			slowest, earliest = c, since
		}
	}
	if slowest == nil {
		return false
	}
	slowest.leaving = g.open[slowest]
	g.leaving += slowest.leaving
	g.forget(slowest)
	g.evicted.Add(1)
	go slowest.TCPConn.Close() // it waits for the reader to wake
	return true
}

// release gives back all that c holds.
func (g *Gate) release(c *conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.forget(c)
	g.leaving, c.leaving = g.leaving-c.leaving, 0
}

func (g *Gate) forget(c *conn) {
	g.unfinished -= g.open[c]
	delete(g.open, c)
}
