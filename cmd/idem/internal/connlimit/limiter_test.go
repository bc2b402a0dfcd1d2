package connlimit

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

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
	for range maxRefusals {
		r.refusals <- struct{}{}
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
	r.awaitHeader(len(begun))

	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	assert.Zero(t, idle[1].status())
	assert.Equal(t, http.StatusOK, idle[0].send("\r\n").status(), "it had begun a request")
	assert.Equal(t, http.StatusOK, idle[2].send(whole).status())
}

func TestATrickleDoesNotKeepASlot(t *testing.T) {
	r := start(t, 2, 0, false)
	slow := r.dial(begun)
	r.awaitHeader(len(begun))
	slow.send("A")
	r.awaitHeader(len(begun) + 1)
	later := r.dial(whole)
	require.Equal(t, http.StatusOK, later.status())
	r.awaitWaiting(2)
	slow.send("B")
	r.awaitHeader(len(begun) + 2)

	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	assert.Zero(t, slow.status())
}

func TestAConnectionKeepsItsSlotBetweenRequests(t *testing.T) {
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

	slow = append(slow, r.dial(long[:4000]))
	assert.Zero(t, slow[0].status())
	r.awaitUnfinished(3*len(long) + 4000)
	slow[4].send(long[4000:])
	r.awaitUnfinished(4 * len(long))

	// While the server has yet to free what was evicted, a long header makes no more room.
	r.unfinished.Add(16 << 10)
	assert.Zero(t, r.dial(long).status())
	assert.Equal(t, http.StatusOK, r.dial(whole).status())
	r.unfinished.Add(-16 << 10)
	r.awaitUnfinished(4 * len(long)) // The client sees the close before the server has freed its header.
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

func TestAHeaderOfFarTooManyFieldsIsNotReadToItsEnd(t *testing.T) {
	r := start(t, 8, time.Hour, false)
	assert.Zero(t, r.dial(begun+strings.Repeat("A: b\r\n", 4*maxFields)+"\r\n").status())

	lines := strings.Repeat("\n", 8<<10)
	c := r.dial(fmt.Sprintf("%sContent-Length: %d\r\n\r\n%s", begun, len(lines), lines))
	assert.Equal(t, http.StatusOK, c.status(), "a body's lines do not count")
	assert.Equal(t, http.StatusOK, c.send(whole).status())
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

func TestARequestWhoseConnectionIsEvictedDoesNotRun(t *testing.T) {
	const opening = "GET /hold HTTP/1.1\r\nHost: a\r\n"
	r := start(t, 16, time.Hour, false)
	slowest := r.dial(opening)
	r.awaitHeader(len(opening))
	long := begun + "Cookie: " + strings.Repeat("x", 7800)
	for n := range 4 {
		r.dial(long)
		r.awaitUnfinished((n + 1) * len(long))
	}
	slowest.send("Cookie: " + strings.Repeat("x", 2500) + "\r\n\r\n")
	assert.Zero(t, slowest.status())
	r.awaitUnfinished(4 * len(long)) // the server has let go of it
	assert.Empty(t, r.holding)
	assert.EqualValues(t, 1, r.Evicted())
}
