package connlimit

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/idem/idem"
)

const (
	// maxFields bounds a parsed header, as a field of five bytes takes a hundred in memory.
	maxFields = 256
	// maxRefusals may be under way at once, each for as long as linger.
	maxRefusals = 256
	linger      = 500 * time.Millisecond
)

var full = &idem.Problem{
	Type: idem.ErrOverloaded, Status: http.StatusServiceUnavailable, Title: "Too many connections are open", RetryAfter: time.Second,
	Detail: "The request was not run. Retry it, with the same key if it has one.",
}

// fullResponse is full, for a connection that net/http never sees.
var fullResponse = func() []byte {
	body, _ := json.Marshal(full) // strings and a number always encode
	return fmt.Appendf(nil, "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/problem+json\r\nContent-Length: %d\r\n"+
		"Cache-Control: no-store\r\nRetry-After: 1\r\nConnection: close\r\n\r\n%s", len(body), body)
}()

// refuse ends a connection that has no slot, and does not wait. It ignores errors, as the client may have gone.
func (l *Limiter) refuse(socket *net.TCPConn) {
	l.refused.Add(1)
	if l.secure { // a handshake would cost more than a request
		socket.Close()
		return
	}
	_ = socket.SetDeadline(time.Now().Add(linger))
	select {
	case l.refusals <- struct{}{}:
		go func() {
			defer func() { <-l.refusals }()
			defer socket.Close()
			// Some clients drop a response that comes before their request, or that a reset follows.
			_, _ = socket.Read(make([]byte, 1))
			_ = socket.SetDeadline(time.Now().Add(linger))
			_, _ = socket.Write(fullResponse)
			_ = socket.CloseWrite()
			_, _ = io.Copy(io.Discard, socket)
		}()
	default:
		_, _ = socket.Write(fullResponse) // it fits in the socket's empty buffer
		socket.Close()
	}
}

// limitRequests refuses the requests that a limit on connections and bytes leaves unbounded.
func (l *Limiter) limitRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fields := 0
		for _, values := range r.Header {
			fields += len(values)
		}
		if fields > maxFields {
			// net/http keeps the request while it waits for the rest of the body.
			r.Header = nil
			w.Header().Set("Connection", "close")
			http.Error(w, fmt.Sprintf("A request has at most %d header fields.", maxFields), http.StatusRequestHeaderFieldsTooLarge)
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(linger)) // the server's own writers all can
			return
		}
		if r.ProtoMajor == 2 {
			defer l.streams.Add(-1)
			if l.streams.Add(1) > int64(l.limits.Connections) {
				l.refused.Add(1)
				full.ServeHTTP(w, r)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
