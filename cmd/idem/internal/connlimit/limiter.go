// Package connlimit bounds the connections of an HTTP server, and the memory that their headers take.
//
// It is not netutil.LimitListener, which leaves a client past the limit waiting in the system's
// queue, and lets idle connections keep every slot.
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
	// grace is how long a connection may wait for a request before a new one can have its slot.
	grace = time.Second
	// shortHeader is what any connection may send of a header. Longer ones that are unfinished
	// share as much again for each slot.
	shortHeader = 2 << 10
)

// Limits are those of one listener.
type Limits struct {
	// Connections is the most that are open, and also the most HTTP/2 requests under way.
	Connections int
	// Header is the most bytes in a request's line and header.
	Header int
}

// Limiter is a listener that keeps to its [Limits]. It never closes a connection that has a request under way.
type Limiter struct {
	*net.TCPListener
	limits Limits
	secure bool
	grace  time.Duration
	// refusals has a token for each refusal that is waiting for its request.
	refusals chan struct{}

	streams, refused, evicted atomic.Int64
	// unfinished is the bytes of long headers that the server is reading, or has yet to drop.
	unfinished atomic.Int64

	mu   sync.Mutex
	open map[*conn]struct{}
}

// New returns the listener that server must serve on. Call it once server has its handler and any TLS.
func New(socket *net.TCPListener, server *http.Server, limits Limits) *Limiter {
	l := &Limiter{
		TCPListener: socket, limits: limits, secure: server.TLSConfig != nil, grace: grace,
		refusals: make(chan struct{}, maxRefusals), open: map[*conn]struct{}{},
	}
	server.Handler, server.MaxHeaderBytes = l.limitRequests(server.Handler), limits.Header
	// By default, an HTTP/2 connection may hold a megabyte of frame and another of unread bodies.
	server.HTTP2 = &http.HTTP2Config{MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 256 << 10}
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if secure, ok := c.(*tls.Conn); ok {
			c = secure.NetConn()
		}
		c.(*conn).enter(state)
	}
	return l
}

// Open returns the number of connections that are open.
func (l *Limiter) Open() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return int64(len(l.open))
}

// Refused counts the connections and HTTP/2 requests that found no slot.
func (l *Limiter) Refused() int64 { return l.refused.Load() }

// Evicted counts the connections that were closed to make room.
func (l *Limiter) Evicted() int64 { return l.evicted.Load() }

// Accept returns the next connection that there is a slot for.
func (l *Limiter) Accept() (net.Conn, error) {
	for {
		socket, err := l.AcceptTCP()
		if err != nil {
			return nil, err
		}
		if c := newConn(socket, l); l.admit(c) {
			return c, nil
		}
		l.refuse(socket)
	}
}

func (l *Limiter) admit(c *conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.open) >= l.limits.Connections && l.evict(l.grace, 0) == nil {
		return false
	}
	l.open[c] = struct{}{}
	return true
}

// makeRoom follows the growth of a long header, and evicts the slowest senders of others if it
// does not fit. It reports false if the server, which frees their memory, is too far behind.
func (l *Limiter) makeRoom(grown, unfinished int64) bool {
	room := max(int64(l.limits.Connections)*shortHeader, 4*int64(l.limits.Header))
	excess := unfinished - room
	if excess <= 0 {
		return true
	}
	if excess > room/4 {
		l.evicted.Add(1)
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for owed := min(grown, excess); owed > 0; {
		slowest := l.evict(0, 1)
		if slowest == nil {
			break
		}
		owed -= slowest.header.Load()
	}
	return true
}

// evict closes and returns the connection that has waited longest for a request, among those that
// have waited and are charged at least so much.
func (l *Limiter) evict(waited time.Duration, charged int64) *conn {
	for {
		slowest, since := l.slowest(waited, charged)
		if slowest == nil {
			return nil
		}
		if slowest.since.CompareAndSwap(since, evicted) { // or else its request has just begun
			delete(l.open, slowest)
			l.evicted.Add(1)
			go slowest.TCPConn.Close() // it waits for the reader to wake
			return slowest
		}
	}
}

// slowest searches, so that requests need keep no order.
func (l *Limiter) slowest(waited time.Duration, charged int64) (slowest *conn, earliest int64) {
	earliest = now() - int64(waited)
	for c := range l.open {
		if since := c.since.Load(); since <= earliest && c.charged.Load() >= charged {
			slowest, earliest = c, since
		}
	}
	return slowest, earliest
}

func (l *Limiter) forget(c *conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.open, c)
}
