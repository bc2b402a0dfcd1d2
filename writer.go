package idem

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/idem/idem/internal/claim"
)

// flow is where an exchange sends what its handler writes.
type flow uint8

const (
	// holding: into the buffer, because the outcome is not stored yet.
	holding flow = iota
	// passing: to the client, because it is.
	passing
	// discarding: nowhere, because the client gets a problem instead.
	discarding
)

// Header implements [http.ResponseWriter].
func (x *exchange) Header() http.Header { return x.client.Header() }

// WriteHeader implements [http.ResponseWriter].
func (x *exchange) WriteHeader(status int) {
	switch {
	case x.flow == passing:
		x.client.WriteHeader(status)
	case status < 100 || status > 999:
		panic(fmt.Sprintf("invalid WriteHeader code %d", status))
	case x.status == 0 && status >= 200:
		x.status = status
	}
}

// Write implements [http.ResponseWriter].
func (x *exchange) Write(p []byte) (int, error) {
	if x.flow == holding {
		x.status = x.finalStatus()
		if !bodyAllowed(x.status) {
			return 0, http.ErrBodyNotAllowed
		}
		if len(x.body)+len(p) <= x.guard.config.MaxResponse {
			x.hold(p)
			return len(p), nil
		}
		if err := x.overflow(); err != nil {
			return 0, err
		}
	}
	if x.flow == discarding {
		return 0, http.ErrAbortHandler
	}
	return x.client.Write(p)
}

func (x *exchange) hold(p []byte) {
	if need, had := len(x.body)+len(p), cap(x.body); need > had {
		size := min(max(need, 2*had), x.guard.config.MaxResponse)
		x.share.Await(x.claim.Context(), 2*(size-had)) // The record will hold a copy.
		x.body = append(make([]byte, 0, size), x.body...)
	}
	x.body = append(x.body, p...)
}

// overflow starts to stream a response that is too large to store. The request
// counts as done before the first byte leaves, whatever its status, because its
// handler is still running.
func (x *exchange) overflow() error {
	completion := answered(claim.Unreplayable, x.takeAnswer().response)
	declared, _ := x.claim.Declared()
	completion.UnknownReason = cmp.Or(declared.UnknownReason, completion.UnknownReason)
	x.problem = finishProblem(x.claim.Finish(completion))
	if x.problem != nil {
		x.flow = discarding
		return x.problem
	}
	x.flow = passing
	err := x.guard.send(x.client, x.request, x.status, x.body, x.route.Timeout)
	x.body = nil
	x.share.Release()
	return err
}

// Flush implements [http.Flusher]. It does nothing until the outcome is stored.
func (x *exchange) Flush() {
	if x.flow == holding {
		x.status = x.finalStatus()
	}
	if x.flow == passing {
		_ = http.NewResponseController(x.client).Flush() // Flusher has no way to report an error.
	}
}

// CloseNotify serves Gin, which requires it. A client that hangs up does not stop
// the handler, so the channel is never ready.
func (x *exchange) CloseNotify() <-chan bool { return nil }

// SetReadDeadline serves [http.ResponseController]. The body is already read.
func (x *exchange) SetReadDeadline(time.Time) error { return nil }

// SetWriteDeadline serves [http.ResponseController].
func (x *exchange) SetWriteDeadline(deadline time.Time) error {
	return http.NewResponseController(x.client).SetWriteDeadline(deadline)
}

func bodyAllowed(status int) bool {
	return status != http.StatusNoContent && status != http.StatusNotModified
}
