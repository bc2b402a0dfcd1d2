package idemgrpc

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/protoadapt"
)

// requestType has a parameter so that a call never matches a Connect request to the same method,
// whose response is stored in another form.
const requestType = "application/proto; server=grpc-go"

// newRequest returns a call as the guard and its settings see it.
func newRequest(ctx context.Context, method string, message any) *http.Request {
	r := &http.Request{
		Method: http.MethodPost, URL: &url.URL{Path: method}, RequestURI: method, Proto: "HTTP/2.0", ProtoMajor: 2,
		Header: http.Header{}, Body: &messageBody{message: message}, ContentLength: -1,
	}
	incoming, _ := metadata.FromIncomingContext(ctx)
	for name, values := range incoming {
		if name == ":authority" && len(values) > 0 {
			r.Host = values[0]
		} else {
			r.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	r.Header.Set("Content-Type", requestType)
	r.Header.Del("Content-Encoding") // gRPC has decoded the message.
	if from, ok := peer.FromContext(ctx); ok {
		r.RemoteAddr = fmt.Sprint(from.Addr)
		if secured, ok := from.AuthInfo.(credentials.TLSInfo); ok {
			r.TLS = &secured.State
		}
	}
	return r.WithContext(ctx)
}

// messageBody encodes its message at the first read, so that an unguarded call does not pay for it.
type messageBody struct {
	message any
	encoded *bytes.Reader
}

func (b *messageBody) Read(p []byte) (int, error) {
	if b.encoded == nil {
		message, err := asProto(b.message)
		if err != nil {
			return 0, err
		}
		encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
		if err != nil {
			return 0, err
		}
		b.encoded = bytes.NewReader(encoded)
	}
	return b.encoded.Read(p)
}

func (b *messageBody) Close() error { return nil }

func asProto(message any) (proto.Message, error) {
	switch m := message.(type) {
	case protoadapt.MessageV2:
		return m, nil
	case protoadapt.MessageV1:
		return protoadapt.MessageV2Of(m), nil
	}
	return nil, &notProtoError{fmt.Sprintf("%T", message)}
}

type notProtoError struct{ goType string }

func (e *notProtoError) Error() string {
	return "idem guards only protobuf messages, and this is a " + e.goType
}
