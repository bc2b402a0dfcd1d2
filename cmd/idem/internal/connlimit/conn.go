package connlimit

import (
	"bytes"
	"math"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// These are later than any time, so no search for a waiting connection finds them.
const (
	working = math.MaxInt64
	evicted = working - 1
)

var epoch = time.Now()

func now() int64 { return int64(time.Since(epoch)) }

// conn is a connection that has a slot. Its requests take no lock while there is room.
type conn struct {
	*net.TCPConn
	limiter *Limiter
	// since is when it began to wait for a request, or for the rest of its header; or else one of the two above.
	since atomic.Int64
	// header counts the bytes of that wait, and charged those that count in the limiter's unfinished.
	header, charged atomic.Int64
	// lines counts the ends of lines among those bytes.
	lines            atomic.Int64
	closed, upgraded atomic.Bool
}

func newConn(socket *net.TCPConn, limiter *Limiter) *conn {
	c := &conn{TCPConn: socket, limiter: limiter}
	c.since.Store(now())
	return c
}

// Read charges a long header before the server parses it, which can make it twenty times as large.
func (c *conn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	since := c.since.Load()
	if n == 0 || since == working || since == evicted {
		return n, err
	}
	if c.header.Load() == 0 {
		c.since.CompareAndSwap(since, now()) // it is no longer idle, however long it was
	}
	header := c.header.Add(int64(n))
	if c.hasFarTooManyFields(p[:n]) || header > shortHeader && !c.limiter.makeRoom(c.charge(header)) {
		c.TCPConn.Close()
		return c.TCPConn.Read(p) // for the error that net/http knows
	}
	return n, err
}

// hasFarTooManyFields spares the server the parsing of a header that it would refuse. The latest
// bytes do not count yet, since they may include a body.
func (c *conn) hasFarTooManyFields(latest []byte) bool {
	added := int64(bytes.Count(latest, []byte{'\n'}))
	return c.lines.Add(added)-added > 2*maxFields && !c.limiter.secure
}

// charge sets what c holds of an unfinished header. It returns by how much that grew, and what all
// connections then held.
func (c *conn) charge(held int64) (grown, unfinished int64) {
	grown = held - c.charged.Swap(held)
	unfinished = c.limiter.unfinished.Add(grown)
	if held > 0 && c.closed.Load() { // HTTP/2 reads on another goroutine than it closes
		c.charge(0)
	}
	return grown, unfinished
}

// enter follows the server's view. A connection that is upgraded stays working until it is closed.
func (c *conn) enter(state http.ConnState) {
	switch state {
	case http.StateActive:
		// The last of its header came as it was being closed. The request must not run, as it can get no reply.
		if c.since.Swap(working) == evicted {
			panic(http.ErrAbortHandler)
		}
	case http.StateIdle:
		c.since.CompareAndSwap(working, now())
	case http.StateHijacked:
		c.upgraded.Store(true)
	default:
		return
	}
	c.header.Store(0)
	c.lines.Store(0)
	if c.charged.Load() != 0 {
		c.charge(0)
	}
}

func (c *conn) Close() error {
	c.closed.Store(true)
	c.charge(0)
	c.limiter.forget(c)
	return c.TCPConn.Close()
}
