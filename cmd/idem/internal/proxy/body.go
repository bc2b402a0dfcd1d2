package proxy

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/idem/idem/internal/budget"
)

const (
	// maxBody is the most that a Transport takes.
	maxBody = 8 << 20
	// callOverhead is charged to the budget for each call, and covers a usual reply.
	callOverhead = 16 << 10
	// bodyTimeout bounds the time that an application takes to send a call's body.
	bodyTimeout = time.Minute
)

func (x *exchange) readBody() *refusal {
	length := x.in.ContentLength
	if length > maxBody {
		return tooLarge()
	}
	if !x.share.Take(callOverhead + int(max(length, 0))) {
		return overloaded()
	}
	if length == 0 {
		return nil
	}
	// Only a writer that is not a server's has no deadlines.
	deadlines := http.NewResponseController(x.w)
	_ = deadlines.SetReadDeadline(time.Now().Add(bodyTimeout))
	var err error
	if length > 0 {
		x.body = make([]byte, length)
		_, err = io.ReadFull(x.in.Body, x.body)
	} else {
		x.body, err = io.ReadAll(&meteredBody{x.in.Body, &x.share, maxBody})
	}
	switch {
	case errors.Is(err, errTooLarge):
		return tooLarge()
	case errors.Is(err, errOverBudget):
		return overloaded()
	case err != nil:
		return bodyCutShort()
	}
	_ = deadlines.SetReadDeadline(time.Time{})
	return nil
}

var (
	errTooLarge   = errors.New("the body is too large")
	errOverBudget = errors.New("the body does not fit the budget")
)

// meteredBody charges a body of unknown length to the budget as it arrives.
type meteredBody struct {
	body  io.Reader
	share *budget.Share
	left  int
}

func (m *meteredBody) Read(p []byte) (int, error) {
	n, err := m.body.Read(p)
	m.left -= n
	if m.left < 0 {
		return n, errTooLarge
	}
	if !m.share.Take(n) {
		return n, errOverBudget
	}
	return n, err
}

// attachBody makes x.out ready to pass through.
func (x *exchange) attachBody() {
	x.out.ContentLength = int64(len(x.body))
	if len(x.body) > 0 {
		x.out.Body = io.NopCloser(bytes.NewReader(x.body))
	}
}

// heldBody is a body that a Transport takes as it is, with no copy.
type heldBody struct{ bytes.Buffer }

func (*heldBody) Close() error { return nil }
