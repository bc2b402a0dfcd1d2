package crowd

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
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
	*Gate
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
	r.Gate = New(r.server.Listener.(*net.TCPListener), r.server.Config, Limits{Connections: connections, Header: 8 << 10})
	r.server.Listener, r.grace = r.Gate, grace
	if secure {
		r.server.StartTLS()
	} else {
		r.server.Start()
	}
	t.Cleanup(func() {
		r.release()
		r.server.Close()
		r.await(func() bool { return len(r.open) == 0 && r.unfinished == 0 && r.leaving == 0 })
	})
	return r
}

// await polls a condition under the gate's lock.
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
	r.await(func() bool { return r.unfinished == int64(bytes) })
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

func TestPastTheCapAClientIsRefusedAndWorkGoesOn(t *testing.T) {
	r := start(t, 2, 0, false)
	first, upgraded := r.dial(held), r.dial("GET /upgrade HTTP/1.1\r\nHost: a\r\n\r\n")
	<-r.holding
	<-r.holding

	response, err := r.server.Client().Post(r.server.URL, "text/plain", strings.NewReader(strings.Repeat("x", 10_000)))
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
	assert.Equal(t, "1", response.Header.Get("Retry-After"))
	assert.Contains(t, string(body), `"type":"urn:idem:problem:overloaded"`)
	assert.Equal(t, http.StatusServiceUnavailable, r.dial("").status(), "a silent client is told too")
	assert.Equal(t, []int64{2, 2, 0}, []int64{r.Open(), r.Refused(), r.Evicted()})

	upgraded.Close()
	r.await(func() bool { return len(r.open) == 1 })
	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	r.release()
	assert.Equal(t, http.StatusOK, first.status())
}

func TestARefusalDoesNotWaitForOthers(t *testing.T) {
	r := start(t, 1, time.Hour, false)
	r.dial("")
	for range politeRefusals {
		r.polite <- struct{}{}
	}
	assert.Equal(t, http.StatusServiceUnavailable, r.dial("").status())
}

func TestTheLongestIdleConnectionMakesRoom(t *testing.T) {
	r := start(t, 3, 0, false)
	var idle []client
	for n := range 3 {
		idle = append(idle, r.dial(whole))
		require.Equal(t, http.StatusOK, idle[n].status())
		r.awaitWaiting(n + 1)
	}
	idle[0].send(begun)
	r.awaitUnfinished(len(begun))

	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	assert.Zero(t, idle[1].status())
	assert.Equal(t, http.StatusOK, idle[0].send("\r\n").status(), "it had begun a request")
	assert.Equal(t, http.StatusOK, idle[2].send(whole).status())
}

func TestATrickleDoesNotKeepAPlace(t *testing.T) {
	r := start(t, 2, 0, false)
	slow := r.dial(begun)
	r.awaitUnfinished(len(begun))
	later := r.dial(whole)
	require.Equal(t, http.StatusOK, later.status())
	r.awaitWaiting(2)
	slow.send("A")
	r.awaitUnfinished(len(begun) + 1)

	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	assert.Zero(t, slow.status())
}

func TestAConnectionKeepsItsPlaceBetweenRequests(t *testing.T) {
	r := start(t, 1, time.Hour, false)
	busy := r.dial(whole)
	require.Equal(t, http.StatusOK, busy.status())
	r.awaitWaiting(1)
	assert.Equal(t, http.StatusServiceUnavailable, r.dial(whole).status())
	assert.Equal(t, http.StatusOK, busy.send(whole).status())
}

func TestUnfinishedHeadersShareTheirRoom(t *testing.T) {
	r := start(t, 16, time.Hour, false) // 32 KiB
	idle := r.dial(whole)
	require.Equal(t, http.StatusOK, idle.status())
	long := begun + "Cookie: " + strings.Repeat("x", 7<<10)
	var slow []client
	for n := range 4 {
		slow = append(slow, r.dial(long))
		r.awaitUnfinished((n + 1) * len(long))
	}

	slow = append(slow, r.dial(long))
	assert.Zero(t, slow[0].status())
	r.await(func() bool { return r.leaving == 0 })

	// While the server has yet to free what was evicted, a long header makes no more room.
	r.await(func() bool { r.leaving = 16 << 10; return true })
	assert.Zero(t, r.dial(long).status())
	r.await(func() bool { r.leaving = 0; return true })
	for _, c := range slow[1:] {
		assert.Equal(t, http.StatusOK, c.send("\r\n\r\n").status())
	}
	assert.Equal(t, http.StatusOK, idle.send(whole).status())
	r.awaitUnfinished(0)
}

func TestALargeHeaderGets431(t *testing.T) {
	r := start(t, 8, time.Hour, false)
	fields := func(n int) string { return begun + strings.Repeat("A: b\r\n", n) }
	assert.Equal(t, http.StatusOK, r.dial(fields(maxFields)+"\r\n").status())
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, r.dial(fmt.Sprintf("%sA: %13000s\r\n\r\n", begun, "b")).status())

	bodiless := r.dial(fields(maxFields) + "Content-Length: 9\r\n\r\n")
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, bodiless.status())
	assert.Zero(t, bodiless.status(), "its body is not waited for")
}

func TestHTTP2KeepsToTheCap(t *testing.T) {
	r := start(t, 1, 0, true)
	get := func(client *http.Client, path string) int {
		response, err := client.Get(r.server.URL + path)
		if err != nil {
			return 0
		}
		defer response.Body.Close()
		assert.Equal(t, 2, response.ProtoMajor)
		return response.StatusCode
	}
	first := r.server.Client()
	second := &http.Client{Transport: first.Transport.(*http.Transport).Clone()}
	defer second.CloseIdleConnections()

	status := make(chan int)
	go func() { status <- get(first, "/hold") }()
	<-r.holding
	assert.Equal(t, http.StatusServiceUnavailable, get(first, "/"), "a second stream")
	assert.Zero(t, get(second, "/"), "a second connection")
	r.release()
	assert.Equal(t, http.StatusOK, <-status)

	r.awaitWaiting(1)
	assert.Equal(t, http.StatusOK, get(second, "/"))
	assert.EqualValues(t, 1, r.Evicted())
}
