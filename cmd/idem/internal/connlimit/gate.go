// Package connlimit bounds the connections of an HTTP server, and the memory that their headers take.
//
// It is not netutil.LimitListener, which leaves a client past the limit waiting in the system's
// queue, and lets idle connections keep every place.
package connlimit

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
	// shortHeader is what any connection may send of a header. Longer ones that are unfinished
	// share as much again for each place.
	shortHeader = 2 << 10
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
	// unfinished is the bytes of long headers that the server is reading, or has yet to drop.
	unfinished atomic.Int64

	mu   sync.Mutex
	open map[*conn]struct{}
}

// New returns the listener that server must serve on. Call it once server has its handler and any TLS.
func New(socket *net.TCPListener, server *http.Server, limits Limits) *Gate {
	g := &Gate{
		TCPListener: socket, limits: limits, secure: server.TLSConfig != nil, grace: grace,
		polite: make(chan struct{}, politeRefusals), open: map[*conn]struct{}{},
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
	if len(g.open) >= g.limits.Connections && g.evict(g.grace, 0) == nil {
		return false
	}
	g.open[c] = struct{}{}
	return true
}

// makeRoom follows the growth of a long header, and evicts the slowest senders of others if it
// does not fit. It reports false if the server, which frees their memory, is too far behind.
func (g *Gate) makeRoom(grown int64) bool {
	room := max(int64(g.limits.Connections)*shortHeader, 4*int64(g.limits.Header))
	excess := g.unfinished.Load() - room
	if excess <= 0 {
		return true
	}
	if excess > room/4 {
		g.evicted.Add(1)
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for owed := min(grown, excess); owed > 0; {
		slowest := g.evict(0, 1)
		if slowest == nil {
			break
		}
		owed -= slowest.header.Load()
	}
	return true
}

// evict closes and returns the connection that has waited longest for a request, among those that
// have waited and are charged at least so much.
func (g *Gate) evict(waited time.Duration, charged int64) *conn {
	for {
		slowest, since := g.slowest(waited, charged)
		if slowest == nil {
			return nil
		}
		if slowest.since.CompareAndSwap(since, evicted) { // or else its request has just begun
			delete(g.open, slowest)
			g.evicted.Add(1)
			go slowest.TCPConn.Close() // it waits for the reader to wake
			return slowest
		}
	}
}

// slowest searches, so that requests need keep no order.
func (g *Gate) slowest(waited time.Duration, charged int64) (slowest *conn, earliest int64) {
	earliest = now() - int64(waited)
	for c := range g.open {
		if since := c.since.Load(); since <= earliest && c.charged.Load() >= charged {
			slowest, earliest = c, since
		}
	}
	return slowest, earliest
}

func (g *Gate) forget(c *conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.open, c)
}
