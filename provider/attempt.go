package provider

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"

	"github.com/idem/idem/observe"
)

// attempt sends a request once and reads all of its reply. It also returns how
// many times the request may have reached the provider.
func attempt(base http.RoundTripper, r *http.Request, body []byte) (_ *http.Response, reply []byte, arrivals int, err error) {
	if err := r.Context().Err(); err != nil {
		return nil, nil, 0, err
	}
	var sought, connections atomic.Int32
	r = r.WithContext(httptrace.WithClientTrace(r.Context(), &httptrace.ClientTrace{
		GetConn: func(string) { sought.Add(1) },
		GotConn: func(httptrace.GotConnInfo) { connections.Add(1) },
	}))
	// With no GetBody, net/http cannot resend a body by itself.
	r.Body, r.GetBody = http.NoBody, nil
	r.ContentLength, r.TransferEncoding = int64(len(body)), nil
	if len(body) > 0 {
		r.Body = io.NopCloser(bytes.NewReader(body))
	}

	response, err := base.RoundTrip(r)
	observe.ReportHTTPCall(r, response)
	arrivals = int(connections.Load())
	// A base that is not net/http's reports no connections, so only its error can tell.
	if arrivals == 0 && (err == nil || sought.Load() == 0 && !neverConnected(err)) {
		arrivals = 1
	}
	if err != nil {
		return nil, nil, arrivals, err
	}
	defer response.Body.Close()
	reply, err = readAll(response.Body, response.ContentLength)
	if err != nil {
		return nil, nil, arrivals, err
	}
	response.Body = io.NopCloser(bytes.NewReader(reply))
	return response, reply, arrivals, nil
}

func neverConnected(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op == "dial"
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted
}
