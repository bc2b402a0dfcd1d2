package rpc

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// codes has Connect's name and the HTTP status for each gRPC code, in the order of their numbers.
// The statuses are those of google.rpc.Code, except that a cancelled call counts as a 500, since
// nobody knows how far it got.
var codes = [...]struct {
	name   string
	status int
}{
	{"ok", 0}, {"canceled", 500}, {"unknown", 500}, {"invalid_argument", 400}, {"deadline_exceeded", 504},
	{"not_found", 404}, {"already_exists", 409}, {"permission_denied", 403}, {"resource_exhausted", 429},
	{"failed_precondition", 400}, {"aborted", 409}, {"out_of_range", 400}, {"unimplemented", 501},
	{"internal", 500}, {"unavailable", 503}, {"data_loss", 500}, {"unauthenticated", 401},
}

// maxTrailers bounds what a compressed last frame inflates to.
const maxTrailers = 1 << 20

// Status returns the HTTP status that stands for the error in a 200, or zero if there is none.
// Trailers are in header, under [http.TrailerPrefix]. It fails if an RPC's response has no status
// that can be read.
func Status(httpStatus int, header http.Header, body []byte) (int, error) {
	if httpStatus != http.StatusOK {
		return 0, nil
	}
	for _, name := range [...]string{http.TrailerPrefix + "Grpc-Status", http.TrailerPrefix + "grpc-status", "Grpc-Status", "grpc-status"} {
		if values := header[name]; len(values) > 0 {
			return statusOfCode(values[0]), nil
		}
	}
	p, _ := protocolOf(header)
	if p == notRPC || p == bare {
		return 0, nil
	}
	if p == grpcWebText {
		decoded, err := decodeText(body)
		if err != nil {
			return 0, err
		}
		body = decoded
	}
	if p == connectStream {
		return connectStatus(body)
	}
	return trailersStatus(body)
}

func statusOfCode(number string) int {
	code, err := strconv.ParseUint(strings.TrimSpace(number), 10, 8)
	if err != nil || code >= uint64(len(codes)) {
		return http.StatusInternalServerError
	}
	return codes[code].status
}

func trailersStatus(body []byte) (int, error) {
	trailers, err := lastFrame(body, flagTrailers)
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(trailers)) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(name, "grpc-status") {
			return statusOfCode(value), nil
		}
	}
	return 0, errMalformed
}

func connectStatus(body []byte) (int, error) {
	payload, err := lastFrame(body, flagEndStream)
	if err != nil {
		return 0, err
	}
	var end struct{ Error *struct{ Code string } }
	if err := json.Unmarshal(payload, &end); err != nil || end.Error == nil {
		return 0, err
	}
	for _, code := range codes[1:] {
		if code.name == end.Error.Code {
			return code.status, nil
		}
	}
	return http.StatusInternalServerError, nil
}

// lastFrame returns the payload of the frame that has the flag which ends a response.
func lastFrame(body []byte, flag byte) ([]byte, error) {
	for {
		flags, payload, rest, err := nextFrame(body)
		switch {
		case err != nil:
			return nil, err
		case flags&flag == 0:
			body = rest
		case flags&flagCompressed == 0:
			return payload, nil
		default:
			return gunzip(payload)
		}
	}
}

func gunzip(compressed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxTrailers))
}
