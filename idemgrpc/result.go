package idemgrpc

import (
	"net/http"
	"strconv"

	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
)

// statusHeader tells the guard how the call went, and so what to store.
const statusHeader = "Grpc-Status"

// writeResult writes a handler's result as a google.protobuf.Any that holds either its response or
// its status.
func writeResult(w http.ResponseWriter, response any, failure error) error {
	code := codes.OK
	if failure != nil {
		s, isStatus := status.FromError(failure)
		if !isStatus {
			s = status.FromContextError(failure)
		}
		code = s.Code()
		response = s.Proto()
	}
	w.Header().Set(statusHeader, strconv.Itoa(int(code)))

	message, err := asProto(response)
	if err != nil {
		return err
	}
	typed, err := anypb.New(message)
	if err != nil {
		return err
	}
	encoded, err := proto.Marshal(typed)
	if err == nil {
		_, _ = w.Write(encoded) // The guard reports its own failures.
	}
	return err
}

// readResult returns the result that writeResult wrote.
func readResult(httpStatus int, header http.Header, encoded []byte) (any, error) {
	code := header.Get(statusHeader)
	if code == "" {
		return nil, status.Errorf(codes.AlreadyExists, "An operator has closed this call with the status %d. It will not run again. %s", httpStatus, encoded)
	}
	var typed anypb.Any
	var message proto.Message
	err := proto.Unmarshal(encoded, &typed)
	if err == nil {
		message, err = typed.UnmarshalNew()
	}
	if err != nil {
		return nil, status.Errorf(codes.AlreadyExists, "The call has run, and its stored response cannot be read: %v", err)
	}
	if failure, ok := message.(*statuspb.Status); ok && code != strconv.Itoa(int(codes.OK)) {
		return nil, status.ErrorProto(failure)
	}
	return message, nil
}
