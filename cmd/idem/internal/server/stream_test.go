package server

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// converse checks that each line comes back before the next is sent.
func converse(t *testing.T, to io.Writer, from io.Reader) {
	t.Helper()
	lines := bufio.NewReader(from)
	for _, line := range []string{"data: one\n", "data: two\n"} {
		_, err := io.WriteString(to, line)
		require.NoError(t, err)
		echo, err := lines.ReadString('\n')
		require.NoError(t, err)
		assert.Equal(t, line, echo)
	}
}

func TestUnguardedBodiesStreamBothWays(t *testing.T) {
	r := start(t, byHeader, func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		assert.NoError(t, control.EnableFullDuplex())
		w.Header().Set("Content-Type", "text/event-stream")
		for lines := bufio.NewScanner(r.Body); control.Flush() == nil && lines.Scan(); {
			fmt.Fprintln(w, lines.Text())
		}
	})
	body, upload := io.Pipe()
	defer upload.Close()
	response, err := r.client.Do(r.request("POST /events", body))
	require.NoError(t, err)
	defer response.Body.Close()
	converse(t, upload, response.Body)
}

func TestLimitsApplyOnlyToGuardedUploads(t *testing.T) {
	r := start(t, byHeader+"limits.max_body = '1KiB'", func(w http.ResponseWriter, r *http.Request) {
		n, _ := io.Copy(io.Discard, r.Body)
		fmt.Fprint(w, "got ", n)
	})
	assert.Equal(t, "got 20000000", r.do(r.request("PUT /file", bytes.NewReader(make([]byte, 20_000_000)), "Expect", "100-continue")).body)
	assert.Equal(t, "body-too-large", r.send("PUT /file", string(make([]byte, 2000)), "X-User-Id", "u1", key, "k").outcome())
}

func TestAnUpgradedConnectionIsRelayed(t *testing.T) {
	r := start(t, byHeader, func(w http.ResponseWriter, _ *http.Request) {
		conn, buffered, err := http.NewResponseController(w).Hijack()
		if assert.NoError(t, err) {
			defer conn.Close()
			fmt.Fprint(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nIdem-Release: true\r\n\r\n")
			_, _ = io.Copy(conn, buffered)
		}
	})
	response, err := r.client.Do(r.request("GET /socket", nil, "Connection", "Upgrade", "Upgrade", "websocket"))
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusSwitchingProtocols, response.StatusCode)
	assert.NotContains(t, response.Header, "Idem-Release")
	converse(t, response.Body.(io.Writer), response.Body)

	r.stop()
	require.NoError(t, r.wait())
	_, err = response.Body.Read(make([]byte, 1))
	assert.Error(t, err)
}

func TestUnguardedBodyThatNeverComesEndsItsConnection(t *testing.T) {
	r := start(t, byHeader+"limits.client_timeout = '50ms'", func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); assert.NoError(t, err) {
			fmt.Fprint(conn, "HTTP/1.1 401 No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
			conn.Close()
		}
	})
	// A small body is read before it is sent, and a larger one streams.
	for runs, length := range []int{10, 5000} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", r.request("POST /", nil).URL.Host)
		require.NoError(t, err)
		defer conn.Close()
		require.NoError(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
		fmt.Fprintf(conn, "POST /note HTTP/1.1\r\nHost: shop.test\r\nContent-Length: %d\r\n\r\nhalf", length)
		_, err = io.ReadAll(conn)
		require.NoError(t, err)
		assert.Equal(t, runs, r.runs())
	}
}
