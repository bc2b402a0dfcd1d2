package gateway

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"sync/atomic"
	"time"
)

// smallBody leaves room for the header in one write.
const smallBody = 4 << 10

// linger is how long the rest of an upload that has been answered may take.
const linger = 500 * time.Millisecond

var errClientBody = errors.New("could not read the client's body")

func isSmall(r *http.Request) bool {
	return r.ContentLength > 0 && r.ContentLength <= smallBody && r.Header["Expect"] == nil
}

// holdBody puts a small body in memory. The transport then sends it along with the
// header, and can move to another connection if the first is found closed.
func holdBody(r *http.Request, within time.Duration) error {
	// The upstream has not seen the request, so no timeout of its own can end this wait.
	x := exchangeOf(r.Context())
	if !x.claimed() {
		_ = http.NewResponseController(x).SetReadDeadline(time.Now().Add(within)) // every server's writer can
	}
	body := make([]byte, r.ContentLength)
	if _, err := io.ReadFull(r.Body, body); err != nil {
		return fmt.Errorf("%w: %w", errClientBody, err)
	}
	if !x.claimed() {
		_ = http.NewResponseController(x).SetReadDeadline(time.Time{})
	}
	r.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	r.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

// upload is an unguarded body on its way upstream.
type upload struct {
	io.ReadCloser
	// from gets the client's trailers when the body ends; to names those to send.
	from, to http.Header
	ended    atomic.Bool
}

// stream lets a body go on flowing after the upstream has begun to answer.
func (x *exchange) stream(r *httputil.ProxyRequest) {
	body := &upload{ReadCloser: r.Out.Body, from: r.In.Trailer, to: r.Out.Trailer}
	r.Out.Body = body
	if r.In.ProtoMajor == 1 && http.NewResponseController(x).EnableFullDuplex() == nil {
		x.upload = body
	}
}

// abandonUpload ends a body that was answered before it had all come. net/http would wait for the rest for ever.
func (x *exchange) abandonUpload(r *http.Request) {
	if x.upload != nil && !x.upload.ended.Load() {
		_ = http.NewResponseController(x).SetReadDeadline(time.Now().Add(linger)) // every server's writer can
		_ = r.Body.Close()
	}
}

func (u *upload) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err == io.EOF {
		for name := range u.to {
			u.to[name] = u.from[name]
		}
		u.ended.Store(true)
	}
	return n, err
}
