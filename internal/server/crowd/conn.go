package crowd

import (
	"math"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// working is later than any time, so no search for a waiting connection finds it.
const working = math.MaxInt64

var epoch = time.Now()

func now() int64 { return int64(time.Since(epoch)) }

// conn is a connection that has a place. A request whose header comes in one read
// touches nothing that other connections share.
type conn struct {
	*net.TCPConn
	gate *Gate
	// since is when it began to wait for a request, or for the rest of its header; or else working.
	since atomic.Int64
	// header counts the bytes of that wait, and charged says that the gate knows of them.
	header  atomic.Int64
	charged atomic.Bool
	// leaving is its part of the gate's, under the gate's lock.
	leaving int64
}

func newConn(socket *net.TCPConn, gate *Gate) *conn {
	c := &conn{TCPConn: socket, gate: gate}
	c.since.Store(now())
	return c
}

func (c *conn) Read(p []byte) (int, error) {
	if unfinished := c.header.Load(); unfinished > 0 {
		if !c.gate.charge(c, unfinished) {
			c.Close()
		}
		c.charged.Store(true)
	}
	n, err := c.TCPConn.Read(p)
	if since := c.since.Load(); n > 0 && since != working && c.header.Add(int64(n)) == int64(n) {
		c.since.CompareAndSwap(since, now()) // it is no longer idle, however long it was
	}
	return n, err
}

// enter follows the server's view. A connection that is upgraded stays working until it is closed.
func (c *conn) enter(state http.ConnState) {
	switch state {
	case http.StateActive:
		c.since.Store(working)
	case http.StateIdle:
		c.since.Store(now())
	default:
		return
	}
	c.header.Store(0)
	if c.charged.Swap(false) {
		c.gate.charge(c, 0)
	}
}

func (c *conn) Close() error {
	c.gate.release(c)
	return c.TCPConn.Close()
}
