package rpc

import (
	"errors"
	"net/http"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

var errNoField = errors.New("the request's message has no string field of that name")

// IsProtobuf reports whether a request's messages are protobuf.
func IsProtobuf(header http.Header) bool {
	_, isProtobuf := protocolOf(header)
	return isProtobuf
}

// Field returns the string at a path of field names in a unary protobuf request, unless it is empty.
// Like [Canonical], it needs the message's generated code in this program.
func Field(r *http.Request, body []byte, names []string) ([]string, error) {
	message, err := unaryMessage(r, body)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		field := message.Descriptor().Fields().ByName(protoreflect.Name(name))
		isLast := i == len(names)-1
		switch {
		case field == nil || field.Cardinality() == protoreflect.Repeated:
			return nil, errNoField
		case !message.Has(field):
			return nil, nil
		case isLast && field.Kind() == protoreflect.StringKind:
			return []string{message.Get(field).String()}, nil
		case field.Message() == nil:
			return nil, errNoField
		}
		message = message.Get(field).Message()
	}
	return nil, errNoField
}

func unaryMessage(r *http.Request, body []byte) (protoreflect.Message, error) {
	input, err := inputOf(r.URL.Path)
	if err != nil {
		return nil, errors.New("this program does not know the method's protobuf messages")
	}
	p, _ := protocolOf(r.Header)
	if p == grpcWebText {
		body, err = decodeText(body)
	}
	var flags byte
	if err == nil && p != bare {
		flags, body, _, err = nextFrame(body)
	}
	message := input.New()
	if err != nil || flags != 0 || proto.Unmarshal(body, message.Interface()) != nil {
		return nil, errors.New("the message is compressed or malformed")
	}
	return message, nil
}
