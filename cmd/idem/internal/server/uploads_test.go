package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

// fillWithUploads sends more uploads than the memory budget holds, and holds back the last byte of each.
// It returns once the server has refused one.
func fillWithUploads(t *testing.T, url, head string, uploads, size int) {
	body := strings.Repeat(" ", size-1)
	refused := make(chan int, uploads)
	for range uploads {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		require.NoError(t, err)
		t.Cleanup(func() { conn.Close() })
		// Either write fails if the server has refused the upload.
		_, _ = fmt.Fprintf(conn, "%s\r\nHost: shop\r\nContent-Length: %d\r\n\r\n", head, size)
		_, _ = io.WriteString(conn, body)
		go func() {
			if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
				refused <- response.StatusCode
			}
		}()
	}
	select {
	case status := <-refused:
		require.Equal(t, http.StatusServiceUnavailable, status)
	case <-time.After(patience):
		require.FailNow(t, "no upload was refused")
	}
}

// With its overhead, each of these uploads takes exactly 1 MiB of its budget, so they leave no remainder.
func TestUnfinishedUploadsLeaveRoomForSmallRequests(t *testing.T) {
	t.Run("at the gateway", func(t *testing.T) {
		r := start(t, byHeader+"limits = { max_body = '1MiB', max_response = '1MiB', max_buffered = '32MiB' }", nil)
		fillWithUploads(t, r.URL(), "POST /upload HTTP/1.1\r\nX-User-Id: u2\r\nIdempotency-Key: k", 52, 1<<20-12<<10-1)
		for n := range 20 {
			assert.Equal(t, "ran", r.send("POST /pay", strings.Repeat("x", 2<<10), "X-User-Id", "u1", key, fmt.Sprint(n)).outcome())
		}
	})
	t.Run("at the API", func(t *testing.T) {
		s := openShop(t, tokens)
		fillWithUploads(t, s.AdminURL(), "PUT "+first+" HTTP/1.1\r\nAuthorization: Bearer api", 200, 124<<10+1)
		for n := range 20 {
			s.record("PUT "+paymentPath(n), charge(stripesim.Pays), 200, payment.Succeeded)
		}
	})
}
