package idemgrpc

import (
	"errors"
	"net/http"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/idem/idem"
)

// Status returns a problem as a status, with its type in an ErrorInfo and its wait in a RetryInfo.
// The ErrorInfo's reason is the type's name in capitals, such as KEY_REUSED. The code follows the
// problem's HTTP status:
//
//	400, 422                             INVALID_ARGUMENT
//	401                                  UNAUTHENTICATED
//	403                                  PERMISSION_DENIED
//	409 in-progress, taken-over          ABORTED
//	409 outcome-unknown, window-passed   FAILED_PRECONDITION
//	410                                  ALREADY_EXISTS
//	413, 429                             RESOURCE_EXHAUSTED
//	503                                  UNAVAILABLE
//	504                                  DEADLINE_EXCEEDED
//	any other                            INTERNAL
func Status(problem *idem.Problem) *status.Status {
	if cause, ok := errors.AsType[*notProtoError](problem); ok {
		return status.New(codes.Internal, cause.Error())
	}
	name := strings.TrimPrefix(string(problem.Type), "urn:idem:problem:")
	info := &errdetails.ErrorInfo{Domain: "idem", Reason: strings.ToUpper(strings.ReplaceAll(name, "-", "_"))}
	if problem.ID != "" {
		info.Metadata = map[string]string{"id": problem.ID}
	}
	details := []protoadapt.MessageV1{info}
	if problem.RetryAfter > 0 {
		details = append(details, &errdetails.RetryInfo{RetryDelay: durationpb.New(problem.RetryAfter)})
	}
	plain := status.New(codeOf(problem), problem.Title+". "+problem.Detail)
	detailed, err := plain.WithDetails(details...)
	if err != nil {
		return plain
	}
	return detailed
}

func codeOf(problem *idem.Problem) codes.Code {
	switch problem.Status {
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return codes.InvalidArgument
	case http.StatusUnauthorized:
		return codes.Unauthenticated
	case http.StatusForbidden:
		return codes.PermissionDenied
	case http.StatusConflict:
		if problem.RetryAfter > 0 {
			return codes.Aborted
		}
		return codes.FailedPrecondition
	case http.StatusGone:
		return codes.AlreadyExists
	case http.StatusRequestEntityTooLarge, http.StatusTooManyRequests:
		return codes.ResourceExhausted
	case http.StatusServiceUnavailable:
		return codes.Unavailable
	case http.StatusGatewayTimeout:
		return codes.DeadlineExceeded
	}
	return codes.Internal
}
