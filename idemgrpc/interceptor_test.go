package idemgrpc_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	pb "google.golang.org/grpc/interop/grpc_testing"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/idem/idem"
	"github.com/idem/idem/idemgrpc"
	"github.com/idem/idem/store/memstore"
)

const route = "POST /grpc.testing.TestService/UnaryCall"

// service answers with the number of the run, or with the status that the request names.
type service struct {
	pb.UnimplementedTestServiceServer
	t      *testing.T
	client pb.TestServiceClient
	runs   atomic.Int32
	// during, if set, is called by the handler.
	during func(context.Context)
}

func (s *service) UnaryCall(ctx context.Context, request *pb.SimpleRequest) (*pb.SimpleResponse, error) {
	run := fmt.Sprint("run ", s.runs.Add(1))
	if s.during != nil {
		s.during(ctx)
	}
	assert.NoError(s.t, grpc.SendHeader(ctx, metadata.Pairs("receipt-bin", "\x00\xff"+run)))
	assert.NoError(s.t, grpc.SetTrailer(ctx, metadata.Pairs("cost", run)))
	if code := request.GetResponseStatus().GetCode(); code != 0 {
		return nil, status.Error(codes.Code(code), run)
	}
	return &pb.SimpleResponse{Username: run}, nil
}

type userKey struct{}

func authenticate(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	for _, user := range metadata.ValueFromIncomingContext(ctx, "user") {
		ctx = context.WithValue(ctx, userKey{}, user)
	}
	return next(ctx, request)
}

func serve(t *testing.T, settings idem.Route) *service {
	memory := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, memory.Close()) })
	guard, err := idem.New(memory, idem.Config{
		Routes: map[string]idem.Route{route: settings}, Logger: slog.New(slog.DiscardHandler),
		Caller: func(r *http.Request) (string, error) {
			user, _ := r.Context().Value(userKey{}).(string)
			return user, nil
		},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, guard.Shutdown(context.Background())) })

	server := grpc.NewServer(grpc.ChainUnaryInterceptor(authenticate, idemgrpc.UnaryServerInterceptor(guard)))
	s := &service{t: t}
	pb.RegisterTestServiceServer(server, s)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)

	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, conn.Close()) })
	s.client = pb.NewTestServiceClient(conn)
	return s
}

// call returns the code and the run or idem's reason, and says if that is a replay.
func (s *service) call(user, key string, request *pb.SimpleRequest) string {
	ctx := metadata.AppendToOutgoingContext(s.t.Context(), "user", user)
	if key != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "idempotency-key", key)
	}
	var header, trailer metadata.MD
	response, err := s.client.UnaryCall(ctx, request, grpc.Header(&header), grpc.Trailer(&trailer))
	result := status.Convert(err)
	if details := result.Details(); len(details) > 0 {
		_, retry := details[len(details)-1].(*errdetails.RetryInfo)
		return fmt.Sprint(result.Code(), " ", details[0].(*errdetails.ErrorInfo).GetReason(), " retry=", retry)
	}
	run := response.GetUsername() + result.Message()
	assert.Equal(s.t, []string{"\x00\xff" + run}, header.Get("receipt-bin"))
	assert.Equal(s.t, []string{run}, trailer.Get("cost"))
	if len(header.Get("idempotent-replayed")) > 0 {
		run += " replayed"
	}
	return fmt.Sprint(result.Code(), " ", run)
}

func failing(code codes.Code) *pb.SimpleRequest {
	return &pb.SimpleRequest{ResponseStatus: &pb.EchoStatus{Code: int32(code)}}
}

func TestACallRunsOnce(t *testing.T) {
	s := serve(t, idem.Route{})
	request := &pb.SimpleRequest{OrcaPerQueryReport: &pb.TestOrcaReport{RequestCost: map[string]float64{"a": 1, "b": 2, "c": 3, "d": 4}}}
	assert.Equal(t, "OK run 1", s.call("ann", "k", request))
	for range 10 { // The map's entries go in another order each time.
		assert.Equal(t, "OK run 1 replayed", s.call("ann", "k", proto.CloneOf(request)))
	}
	assert.Equal(t, "OK run 2", s.call("bob", "k", request))
	assert.Equal(t, "InvalidArgument KEY_REUSED retry=false", s.call("ann", "k", &pb.SimpleRequest{}))
	assert.Equal(t, "InvalidArgument KEY_MISSING retry=false", s.call("ann", "", request))
	assert.Equal(t, "Unauthenticated NO_CALLER retry=false", s.call("", "k", request))
}

func TestTheCodeDecidesWhatIsStored(t *testing.T) {
	for _, test := range []struct {
		code      codes.Code
		resumable bool
		retry     string
	}{
		{codes.NotFound, true, "NotFound run 1 replayed"},
		{codes.PermissionDenied, false, "PermissionDenied run 2"},
		{codes.Unavailable, false, "Unavailable run 1 replayed"},
		{codes.Unavailable, true, "Unavailable run 2"},
	} {
		s := serve(t, idem.Route{Resumable: test.resumable})
		assert.Equal(t, test.code.String()+" run 1", s.call("ann", "k", failing(test.code)))
		assert.Equal(t, test.retry, s.call("ann", "k", failing(test.code)))
	}
}

func TestARunningAndAnUnknownCallHaveDifferentCodes(t *testing.T) {
	s := serve(t, idem.Route{})
	s.during = func(ctx context.Context) {
		_, err := idem.DownstreamKey(ctx, "stripe", "charge")
		assert.NoError(t, err)
		assert.Equal(t, "Aborted IN_PROGRESS retry=true", s.call("ann", "k", nil))
		idem.MarkUnknown(ctx, "the bank did not answer")
	}
	assert.Equal(t, "OK run 1", s.call("ann", "k", nil))
	assert.Equal(t, "FailedPrecondition OUTCOME_UNKNOWN retry=false", s.call("ann", "k", nil))
}

func TestTheKeyMayBeInTheMessage(t *testing.T) {
	s := serve(t, idem.Route{KeyField: "response_status.message", Optional: true})
	keyed := &pb.SimpleRequest{ResponseStatus: &pb.EchoStatus{Message: "k"}}
	assert.Equal(t, "OK run 1", s.call("ann", "", keyed))
	assert.Equal(t, "OK run 1 replayed", s.call("ann", "", keyed))
	assert.Equal(t, "OK run 2", s.call("ann", "", nil))
	assert.Equal(t, "OK run 3", s.call("ann", "", nil))
}

func TestObserveModeRunsEveryCall(t *testing.T) {
	s := serve(t, idem.Route{Mode: idem.Observe})
	assert.Equal(t, "OK run 1", s.call("ann", "k", nil))
	assert.Equal(t, "OK run 2", s.call("ann", "k", nil))
	assert.Equal(t, "OK run 3", s.call("", "", nil))
}
