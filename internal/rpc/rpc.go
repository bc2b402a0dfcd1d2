// Package rpc reads what the guard needs of gRPC, gRPC-Web and Connect: the status that travels
// inside a 200, and the meaning of a protobuf request.
package rpc

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"net/http"
	"strings"
)

var errMalformed = errors.New("the RPC's body is cut short or malformed")

// protocol is how a body carries its messages.
type protocol uint8

const (
	notRPC protocol = iota
	// bare is one message with no frame, as in a unary Connect or Twirp call.
	bare
	grpc
	grpcWeb
	// grpcWebText is gRPC-Web in base64.
	grpcWebText
	connectStream
)

// protocolOf reads a Content-Type, and also reports whether the messages are protobuf.
func protocolOf(header http.Header) (p protocol, isProtobuf bool) {
	values := header["Content-Type"]
	if len(values) != 1 || values[0] == "application/json" {
		return notRPC, false
	}
	mediaType, _, _ := strings.Cut(values[0], ";")
	name, codec, _ := strings.Cut(strings.ToLower(strings.TrimSpace(mediaType)), "+")
	switch name {
	case "application/proto", "application/protobuf", "application/x-protobuf":
		p = bare
	case "application/grpc":
		p = grpc
	case "application/grpc-web":
		p = grpcWeb
	case "application/grpc-web-text":
		p = grpcWebText
	case "application/connect":
		p = connectStream
	default:
		return notRPC, false
	}
	return p, codec == "" || codec == "proto"
}

// The flags of a frame.
const (
	flagCompressed = 0x01
	flagEndStream  = 0x02
	flagTrailers   = 0x80
)

// nextFrame splits off a byte of flags, a length of four bytes, and a payload of that length.
func nextFrame(body []byte) (flags byte, payload, rest []byte, err error) {
	const prefix = 5
	if len(body) < prefix || uint64(binary.BigEndian.Uint32(body[1:])) > uint64(len(body)-prefix) {
		return 0, nil, nil, errMalformed
	}
	end := prefix + int(binary.BigEndian.Uint32(body[1:]))
	return body[0], body[prefix:end], body[end:], nil
}

// decodeText decodes gRPC-Web's base64, in which every chunk that was flushed has its own padding.
func decodeText(text []byte) (decoded []byte, err error) {
	for len(text) > 0 && err == nil {
		end := len(text)
		if padding := bytes.IndexByte(text, '='); padding >= 0 {
			end = min(padding/4*4+4, end)
		}
		decoded, err = base64.StdEncoding.AppendDecode(decoded, text[:end])
		text = text[end:]
	}
	return decoded, err
}
