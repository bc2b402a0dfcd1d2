package chaos

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"
)

// stalled is the status of a slow client that idem is still waiting for.
const stalled = -1

// stall sends all of a call but its last byte, and waits for a refusal for as long as linger.
// The connection stays open until release is done.
func (in *instance) stall(c call, linger time.Duration, release *sync.WaitGroup) reply {
	conn, err := in.dial(c, release)
	if err != nil {
		return reply{body: err.Error()}
	}
	go func() { _, _ = io.Copy(conn, strings.NewReader(c.body[:len(c.body)-1])) }() // a refusal may cut it short
	_ = conn.SetReadDeadline(time.Now().Add(linger))
	return statusFrom(conn)
}

// neglect sends a call, and reads no more of the response than its header.
func (in *instance) neglect(c call, linger time.Duration, release *sync.WaitGroup) reply {
	conn, err := in.dial(c, release)
	if err != nil {
		return reply{body: err.Error()}
	}
	_, _ = io.WriteString(conn, c.body) // the read fails too
	_ = conn.SetReadDeadline(time.Now().Add(linger))
	return statusFrom(conn)
}

// dial sends a call's header.
func (in *instance) dial(c call, release *sync.WaitGroup) (net.Conn, error) {
	return in.dialAndSend(c, c.head()+"\r\n", release)
}

// dialAndSend sends text to where a call would go.
func (in *instance) dialAndSend(c call, text string, release *sync.WaitGroup) (net.Conn, error) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(in.baseURL(c), "http://"))
	if err != nil {
		return nil, err
	}
	go func() {
		release.Wait()
		conn.Close()
	}()
	_, _ = io.WriteString(conn, text) // a refusal may cut it short, and can still be read
	return conn, nil
}

// head is a call's header, without the empty line that ends it.
func (c call) head() string {
	var head strings.Builder
	fmt.Fprintf(&head, "%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n", c.method, c.path, len(c.body))
	_ = c.header.Write(&head) // a builder never fails
	return head.String()
}

func statusFrom(conn net.Conn) reply {
	response, err := http.ReadResponse(bufio.NewReaderSize(conn, 512), nil)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return reply{status: stalled}
	} else if err != nil {
		return reply{body: err.Error()}
	}
	return reply{status: response.StatusCode}
}
