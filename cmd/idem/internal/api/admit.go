package api

import (
	"io"
	"net/http"

	"github.com/idem/idem/internal/budget"
)

const (
	// buffered is the budget for all calls under way.
	buffered = 128 << 20
	// callOverhead stands for a call's goroutine, its buffers and its records.
	callOverhead = 32 << 10
	// bodyCopies is about how often a body is held at once: as it came, decoded, in the
	// provider's request, in the record and in the provider's reply.
	bodyCopies = 8
)

// admit charges a call to its share, and returns it with a body that is charged as it is read.
func admit(r *http.Request, share *budget.Share) (*http.Request, error) {
	if !share.Take(callOverhead) {
		return nil, budget.ErrUsedUp
	}
	metered := *r // net/http looks at the original's body, and closes it
	metered.Body = io.NopCloser(share.Meter(r.Body, bodyCopies))
	return &metered, nil
}
