package idem

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/idem/idem/internal/budget"
)

// smallBuffer holds most bodies. It also fits in a socket's buffer, so no slow
// client can keep a response this small in memory.
const smallBuffer = 4 << 10

// buffers are a request's first buffers, which the next request reuses.
type buffers struct {
	request, response [smallBuffer]byte
	header            [smallBuffer / 4]byte
}

var bufferPool = sync.Pool{New: func() any { return new(buffers) }}

// requestBody is as much of a request's body as the guard has read.
type requestBody struct {
	read  []byte
	whole bool
	// problem is why the rest was not read.
	problem *Problem
}

// takeBody admits a request and buffers its body. A second call only repeats the result.
func (g *Guard) takeBody(in *incoming) *Problem {
	body := &in.body
	if body.whole || body.problem != nil {
		return body.problem
	}
	body.problem = g.admit(&in.share)
	if body.problem == nil {
		in.buffers = bufferPool.Get().(*buffers)
		body.read, body.problem = g.readBody(in.client, in.http, in.buffers.request[:0], &in.share)
		body.whole = body.problem == nil
	}
	return body.problem
}

// restoreTo returns a copy of r whose body starts again from its first byte.
func (b *requestBody) restoreTo(r *http.Request) *http.Request {
	if r.Body == nil || r.Body == http.NoBody {
		return r
	}
	// The copy lets a handler keep the body after the buffer has gone to another request.
	parts := []io.Reader{bytes.NewReader(bytes.Clone(b.read))}
	if b.problem != nil && b.problem.cause != nil {
		parts = append(parts, failedReader{b.problem.cause})
	} else if !b.whole {
		parts = append(parts, r.Body)
	}
	restored := *r
	restored.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(parts...), r.Body}
	return &restored
}

// failedReader repeats an error that a body gives only once, so that a part never passes for the whole.
type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// readBody buffers the request's body, within the limit, the budget and the deadline.
// With a problem, it returns what it has read so far.
// The budget is charged as the bytes arrive, never on the word of a Content-Length.
func (g *Guard) readBody(w http.ResponseWriter, r *http.Request, body []byte, share *budget.Share) ([]byte, *Problem) {
	if r.ContentLength > int64(g.config.MaxBody) {
		return nil, bodyTooLarge(int64(g.config.MaxBody))
	}
	if r.Body == nil || r.Body == http.NoBody {
		return nil, g.checkWhole(r, nil)
	}
	for {
		if len(body) == cap(body) {
			size := g.nextBufferSize(len(body), r.ContentLength)
			if !share.Take(size - cap(body)) {
				return body, overloaded()
			}
			body = append(make([]byte, 0, size), body...)
		}
		n, err := r.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
		switch {
		case err != nil && err != io.EOF:
			return body, readProblem(err).because(err)
		case len(body) > g.config.MaxBody:
			return body, bodyTooLarge(int64(g.config.MaxBody))
		case err == io.EOF:
			setReadDeadline(w, r, 0)
			return body, g.checkWhole(r, body)
		}
	}
}

// skipTheBody lets a refusal leave at once. net/http would hold it until the rest of the body has come.
func skipTheBody(w http.ResponseWriter, r *http.Request) {
	if r.ProtoMajor == 1 && (r.ContentLength < 0 || r.ContentLength > smallBuffer) {
		w.Header().Set("Connection", "close")
	}
}

// checkWhole refuses a body that something before the guard has read. Its
// fingerprint would match any other's, while the handler has the parsed form.
func (g *Guard) checkWhole(r *http.Request, body []byte) *Problem {
	inflated := len(body) > 0 && r.Header["Content-Encoding"] != nil
	parsed := len(body) == 0 && (len(r.PostForm) > 0 || r.MultipartForm != nil)
	if !parsed && (inflated || int64(len(body)) >= r.ContentLength) {
		return nil
	}
	const fix = "Middleware before the guard, or Config.Caller, has read the body, as r.FormValue does. Move that after the guard, or put the body back."
	g.config.Logger.Error(fix, "method", r.Method, "path", r.URL.Path)
	return ErrBodyConsumed.with("The request was not run. " + fix)
}

// setReadDeadline bounds the wait for a body, or with 0 lifts the bound, unless
// the server has a timeout of its own. It stays on a request that is refused,
// whose body the server reads to its end.
func setReadDeadline(w http.ResponseWriter, r *http.Request, within time.Duration) {
	if server := serverOf(r); server == nil || server.ReadTimeout != 0 || r.Body == http.NoBody {
		return
	}
	var deadline time.Time
	if within != 0 {
		deadline = time.Now().Add(within)
	}
	_ = http.NewResponseController(w).SetReadDeadline(deadline) // Not every writer can.
}

// nextBufferSize leaves one spare byte, to see the end without growing again.
// The declared length is only a hint: middleware may have inflated the body.
func (g *Guard) nextBufferSize(have int, declared int64) int {
	if int64(have) <= declared {
		return min(4*have, int(declared)+1)
	}
	return min(2*have, g.config.MaxBody+1)
}

func readProblem(err error) *Problem {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return bodyTooLarge(tooLarge.Limit)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return ErrBodyTimeout.with("The body did not arrive in time, so the request was not run. Retry it with the same key.")
	}
	return ErrBodyIncomplete.with("The body ended early, so the request was not run. Retry it with the same key.")
}

func bodyTooLarge(limit int64) *Problem {
	return ErrBodyTooLarge.with(fmt.Sprintf("The request was not run. Send at most %d bytes.", limit))
}

func serverOf(r *http.Request) *http.Server {
	server, _ := r.Context().Value(http.ServerContextKey).(*http.Server)
	return server
}

// bufferedBody gives the handler the body that the guard has read. It is closed
// when the handler returns, as a goroutine left behind must not read a buffer
// that has gone to another request.
type bufferedBody struct {
	mu     sync.Mutex
	rest   []byte
	closed bool
}

func (b *bufferedBody) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case len(b.rest) == 0:
		return 0, io.EOF
	case b.closed:
		return 0, http.ErrBodyReadAfterClose
	}
	n := copy(p, b.rest)
	b.rest = b.rest[n:]
	return n, nil
}

func (b *bufferedBody) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	return nil
}
