package connlimit

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	patience = 20 * time.Second
	poll     = time.Millisecond
	begun    = "GET / HTTP/1.1\r\nHost: a\r\n"
	whole    = begun + "\r\n"
	held     = "GET /hold HTTP/1.1\r\nHost: a\r\n\r\n"
)

// rig is a server that answers 200, at /hold only once it is released.
type rig struct {
	*Limiter
	t       *testing.T
	server  *httptest.Server
	holding chan struct{}
	release func()
}

func start(t *testing.T, connections int, grace time.Duration, secure bool) *rig {
	released := make(chan struct{})
	r := &rig{t: t, holding: make(chan struct{}, connections), release: sync.OnceFunc(func() { close(released) })}
	r.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch request.URL.Path {
		case "/hold":
			r.holding <- struct{}{}
			<-released
		case "/upgrade":
			conn, _, err := http.NewResponseController(w).Hijack()
			if assert.NoError(t, err) {
				defer conn.Close()
				r.holding <- struct{}{}
				_, _ = io.Copy(io.Discard, conn)
			}
		}
	}))
	if r.server.EnableHTTP2 = secure; secure {
		r.server.Config.TLSConfig = &tls.Config{NextProtos: []string{"h2"}}
	}
	r.Limiter = New(r.server.Listener.(*net.TCPListener), r.server.Config, Limits{Connections: connections, Header: 8 << 10})
	r.server.Listener, r.grace = r.Limiter, grace
	if secure {
		r.server.StartTLS()
	} else {
		r.server.Start()
	}
	t.Cleanup(func() {
		r.release()
		r.server.Close()
		r.await(func() bool { return len(r.open) == 0 && r.unfinished.Load() == 0 })
	})
	return r
}

// await polls a condition under the limiter's lock.
func (r *rig) await(condition func() bool) {
	r.t.Helper()
	require.Eventually(r.t, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return condition()
	}, patience, poll)
}

func (r *rig) awaitWaiting(want int) {
	r.t.Helper()
	r.await(func() bool {
		waiting := 0
		for c := range r.open {
			if c.since.Load() != working {
				waiting++
			}
		}
		return waiting == want
	})
}

func (r *rig) awaitUnfinished(bytes int) {
	r.t.Helper()
	r.await(func() bool { return r.unfinished.Load() == int64(bytes) })
}

// awaitHeader returns once a connection has read so many bytes of a header.
func (r *rig) awaitHeader(bytes int) {
	r.t.Helper()
	r.await(func() bool {
		for c := range r.open {
			if c.header.Load() == int64(bytes) {
				return true
			}
		}
		return false
	})
}

type client struct {
	net.Conn
	t *testing.T
}

func (r *rig) dial(text string) client {
	conn, err := net.Dial("tcp", r.Addr().String())
	require.NoError(r.t, err)
	r.t.Cleanup(func() { conn.Close() })
	require.NoError(r.t, conn.SetDeadline(time.Now().Add(patience)))
	return client{conn, r.t}.send(text)
}

func (c client) send(text string) client {
	_, err := io.WriteString(c, text)
	require.NoError(c.t, err)
	return c
}

// status is 0 if the server has closed the connection.
func (c client) status() int {
	response, err := http.ReadResponse(bufio.NewReader(c), nil)
	if err != nil {
		require.NotContains(c.t, err.Error(), "timeout")
		return 0
	}
	return response.StatusCode
}
