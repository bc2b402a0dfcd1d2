package connect

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"connectrpc.com/connect"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	pb "google.golang.org/grpc/interop/grpc_testing"

	"github.com/idem/idem"
	"github.com/idem/idem/idemgrpc"
	"github.com/idem/idem/store/memstore"
)

const method = "/grpc.testing.TestService/UnaryCall"

// serve starts a resumable method that answers with the number of its run, or with the code that the request names.
func serve(t *testing.T) *httptest.Server {
	memory := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, memory.Close()) })
	guard, err := idem.New(memory, idem.Config{
		Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler),
		Routes: map[string]idem.Route{"POST " + method: {Resumable: true}},
		WriteProblem: func(w http.ResponseWriter, r *http.Request, p *idem.Problem) {
			code := connect.Code(idemgrpc.Status(p).Code())
			_ = connect.NewErrorWriter().Write(w, r, connect.NewError(code, errors.New(p.Detail)))
		},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, guard.Shutdown(context.Background())) })

	var runs atomic.Int32
	handler := connect.NewUnaryHandlerSimple(method, func(_ context.Context, request *pb.SimpleRequest) (*pb.SimpleResponse, error) {
		run := fmt.Sprint("run ", runs.Add(1))
		if code := request.GetResponseStatus().GetCode(); code != 0 {
			return nil, connect.NewError(connect.Code(code), errors.New(run))
		}
		return &pb.SimpleResponse{Username: run}, nil
	})
	server := httptest.NewUnstartedServer(guard.Middleware(handler))
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestEachProtocol(t *testing.T) {
	for name, protocol := range map[string]connect.ClientOption{
		"Connect": connect.WithClientOptions(), "Connect in JSON": connect.WithProtoJSON(),
		"gRPC": connect.WithGRPC(), "gRPC-Web": connect.WithGRPCWeb(),
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t)
			client := connect.NewClient[pb.SimpleRequest, pb.SimpleResponse](server.Client(), server.URL+method, protocol)
			call := func(key string, code connect.Code) string {
				request := connect.NewRequest(&pb.SimpleRequest{
					ResponseStatus:     &pb.EchoStatus{Code: int32(code)},
					OrcaPerQueryReport: &pb.TestOrcaReport{RequestCost: map[string]float64{"a": 1, "b": 2, "c": 3, "d": 4}},
				})
				request.Header().Set("Idempotency-Key", key)
				response, err := client.CallUnary(t.Context(), request)
				if err != nil {
					return err.Error()
				}
				return response.Msg.GetUsername()
			}
			for range 10 { // The map's entries go in another order each time.
				assert.Equal(t, "run 1", call("paid", 0))
			}
			assert.Contains(t, call("paid", connect.CodeNotFound), "invalid_argument: Send the first request unchanged")
			assert.Equal(t, "not_found: run 2", call("stored", connect.CodeNotFound))
			assert.Equal(t, "not_found: run 2", call("stored", connect.CodeNotFound))
			assert.Equal(t, "unavailable: run 3", call("released", connect.CodeUnavailable))
			assert.Equal(t, "unavailable: run 4", call("released", connect.CodeUnavailable))
		})
	}
}
