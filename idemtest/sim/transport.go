package sim

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
)

// Transport returns a way to call a simulator with no socket, whatever the URL's
// host. A dropped connection gives [io.ErrUnexpectedEOF], and nothing is resent.
func Transport(simulator http.Handler) http.RoundTripper { return transport{simulator} }

type transport struct{ handler http.Handler }

func (t transport) RoundTrip(r *http.Request) (response *http.Response, err error) {
	ctx := r.Context()
	incoming := r.Clone(ctx)
	incoming.RequestURI = r.URL.RequestURI()
	incoming.Host = cmp.Or(r.Host, r.URL.Host)
	if incoming.Body == nil {
		incoming.Body = http.NoBody
	}
	defer incoming.Body.Close()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}

	defer func() {
		if panicked := recover(); panicked == errDropConnection { //nolint:errorlint // net/http compares it so too
			err = cmp.Or(context.Cause(ctx), io.ErrUnexpectedEOF)
		} else if panicked != nil {
			panic(panicked)
		}
	}()
	recorder := httptest.NewRecorder()
	t.handler.ServeHTTP(recorder, incoming)
	response = recorder.Result()
	response.Request = r
	return response, nil
}
