package idem_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/idem/idem"
)

const payMethod = "/shop.Payments/Pay"

// registerService does what generated code would, for a method whose request is a map.
var registerService = sync.OnceValue(func() error {
	file, err := protodesc.NewFile(&descriptorpb.FileDescriptorProto{
		Name: new("shop.proto"), Package: new("shop"), Dependency: []string{"google/protobuf/struct.proto"},
		Service: []*descriptorpb.ServiceDescriptorProto{{Name: new("Payments"), Method: []*descriptorpb.MethodDescriptorProto{
			{Name: new("Pay"), InputType: new(".google.protobuf.Struct"), OutputType: new(".google.protobuf.Struct")},
		}}},
	}, protoregistry.GlobalFiles)
	if err != nil {
		return err
	}
	return protoregistry.GlobalFiles.RegisterFile(file)
})

func messageWithMap(amount float64) *structpb.Struct {
	message := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for i := range 8 {
		message.Fields[strconv.Itoa(i)] = structpb.NewNumberValue(amount)
	}
	return message
}

func frame(flags byte, payload string) string {
	return string(binary.BigEndian.AppendUint32([]byte{flags}, uint32(len(payload)))) + payload
}

func TestGRPCGoBehindTheGuard(t *testing.T) {
	require.NoError(t, registerService())
	s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
	service := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		var in structpb.Struct
		if err := stream.RecvMsg(&in); err != nil || s.runs.Load() == 1 {
			return status.Error(codes.Unavailable, "try again")
		}
		return stream.SendMsg(&in)
	}))
	defer service.Stop()
	s.handle = service.ServeHTTP
	server := httptest.NewUnstartedServer(s.handler)
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	client, err := grpc.NewClient("passthrough:///"+server.Listener.Addr().String(), grpc.WithNoProxy(),
		grpc.WithTransportCredentials(credentials.NewTLS(server.Client().Transport.(*http.Transport).TLSClientConfig)))
	require.NoError(t, err)
	defer client.Close()
	pay := func(ctx context.Context, amount float64) error {
		ctx = metadata.AppendToOutgoingContext(ctx, "idempotency-key", "K", "x-user", "u1")
		return client.Invoke(ctx, payMethod, messageWithMap(amount), new(structpb.Struct))
	}

	assert.Equal(t, codes.Unavailable, status.Code(pay(t.Context(), 5)))
	for range 20 {
		require.NoError(t, pay(t.Context(), 5))
	}
	require.ErrorContains(t, pay(t.Context(), 6), "422")
	s.ran(2)
}

func TestAnRPCErrorCountsAsItsHTTPStatus(t *testing.T) {
	message := frame(0, "reply")
	trailers := func(code codes.Code) string {
		return "grpc-message: m\r\nGrpc-Status: " + strconv.Itoa(int(code)) + "\r\n"
	}
	inBody := func(contentType string, body func(codes.Code) string) func(http.ResponseWriter, codes.Code) {
		return func(w http.ResponseWriter, code codes.Code) {
			w.Header().Set("Content-Type", contentType)
			_, _ = w.Write([]byte(body(code)))
		}
	}
	inHeader := func(name string) func(http.ResponseWriter, codes.Code) {
		return func(w http.ResponseWriter, code codes.Code) { w.Header().Set(name, strconv.Itoa(int(code))) }
	}
	for name, answer := range map[string]func(http.ResponseWriter, codes.Code){
		"header":   inHeader("Grpc-Status"),
		"trailer":  inHeader(http.TrailerPrefix + "Grpc-Status"),
		"gRPC-Web": inBody("application/grpc-web+proto", func(code codes.Code) string { return message + frame(0x80, trailers(code)) }),
		"gRPC-Web in base64": inBody("application/grpc-web-text", func(code codes.Code) string {
			return base64.StdEncoding.EncodeToString([]byte(message)) + base64.StdEncoding.EncodeToString([]byte(frame(0x80, trailers(code))))
		}),
		"gRPC-Web with gzip": inBody("application/grpc-web", func(code codes.Code) string {
			var compressed bytes.Buffer
			zipper := gzip.NewWriter(&compressed)
			_, _ = zipper.Write([]byte(trailers(code)))
			_ = zipper.Close()
			return frame(0x81, compressed.String())
		}),
		"Connect stream": inBody("application/connect+json", func(code codes.Code) string {
			return message + frame(2, map[codes.Code]string{
				codes.OK: `{}`, codes.Unavailable: `{"error":{"code":"unavailable"}}`,
				codes.ResourceExhausted: `{"error":{"code":"resource_exhausted"}}`, codes.InvalidArgument: `{"error":{"code":"invalid_argument"}}`,
			}[code])
		}),
	} {
		for _, row := range []struct {
			code          codes.Code
			resumable     bool
			runs, unknown int
		}{
			{codes.OK, true, 1, 0},
			{codes.InvalidArgument, true, 1, 0},
			{codes.ResourceExhausted, false, 2, 0},
			{codes.Unavailable, true, 2, 0},
			{codes.Unavailable, false, 1, 1},
		} {
			t.Run(name+"/"+row.code.String(), func(t *testing.T) {
				s := newShop(t, idem.Config{}, idem.Route{Resumable: row.resumable})
				s.handle = func(w http.ResponseWriter, _ *http.Request) { answer(w, row.code) }
				assert.Equal(t, s.post("K").Body.String(), s.post("K").Body.String())
				s.ran(row.runs)
				assert.Len(t, s.unknown(), row.unknown)
			})
		}
	}

	t.Run("a response with no status is cut short", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			inBody("application/grpc", func(codes.Code) string { return message })(w, codes.OK)
		}
		s.post("K").isProblem(502, idem.ErrCutShort)
	})
	t.Run("a stored error does not stand for a success", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) { inHeader("Grpc-Status")(w, codes.Internal) }
		s.post("K")
		_, err := s.guard.Resolve(t.Context(), s.find("K").ID, idem.Resolution{As: idem.Succeeded, By: "me", Reason: "seen"})
		require.NoError(t, err)
		s.post("K").isProblem(410, idem.ErrGone)
	})
}

func TestProtobufIsComparedByMeaning(t *testing.T) {
	require.NoError(t, registerService())
	for contentType, wrap := range map[string]func(string) string{
		"application/proto":         func(message string) string { return message },
		"application/grpc-web":      func(message string) string { return frame(0, message) },
		"application/grpc-web-text": func(message string) string { return base64.StdEncoding.EncodeToString([]byte(frame(0, message))) },
	} {
		s := newShop(t, idem.Config{}, idem.Route{})
		send := func(amount float64) reply {
			encoded, err := proto.Marshal(messageWithMap(amount))
			require.NoError(t, err)
			return s.post("K", path("/api"+payMethod), header("Content-Type", contentType), body(wrap(string(encoded))))
		}
		send(5)
		for range 20 {
			send(5).isReplay(201, "run 1")
		}
		send(6).isProblem(422, idem.ErrMismatch)
	}
}
