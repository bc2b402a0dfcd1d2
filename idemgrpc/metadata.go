package idemgrpc

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
)

// heldStream holds a handler's metadata back until its result is stored.
type heldStream struct {
	method          string
	mu              sync.Mutex
	header, trailer metadata.MD
}

func (s *heldStream) Method() string { return s.method }

func (s *heldStream) SetHeader(md metadata.MD) error { return s.add(&s.header, md) }

func (s *heldStream) SendHeader(md metadata.MD) error { return s.add(&s.header, md) }

func (s *heldStream) SetTrailer(md metadata.MD) error { return s.add(&s.trailer, md) }

func (s *heldStream) add(to *metadata.MD, md metadata.MD) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	*to = metadata.Join(*to, md)
	return nil
}

func (s *heldStream) copyTo(header http.Header) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, values := range s.header {
		header[http.CanonicalHeaderKey(name)] = values
	}
	for name, values := range s.trailer {
		header[http.TrailerPrefix+http.CanonicalHeaderKey(name)] = values
	}
}

// sendMetadata gives the client what copyTo and the guard have put in header.
func sendMetadata(ctx context.Context, header http.Header) {
	headers, trailers := metadata.MD{}, metadata.MD{}
	for name, values := range header {
		if trailer, ok := strings.CutPrefix(name, http.TrailerPrefix); ok {
			trailers.Append(trailer, values...)
		} else if name != statusHeader {
			headers.Append(name, values...)
		}
	}
	// These fail only if the client has gone.
	_ = grpc.SetHeader(ctx, headers)
	_ = grpc.SetTrailer(ctx, trailers)
}
