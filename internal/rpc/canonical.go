package rpc

import (
	"encoding/binary"
	"net/http"
	"path"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Canonical returns a protobuf request's body with the entries of its maps in one order, since
// encoders write them in any. It returns any other body as it is.
//
// It needs the message's generated code in this program. Without the schema, a map cannot be told
// from a list of messages, whose order counts.
func Canonical(r *http.Request, body []byte) ([]byte, error) {
	p, isProtobuf := protocolOf(r.Header)
	if !isProtobuf || r.Header["Content-Encoding"] != nil {
		return body, nil
	}
	input, err := inputOf(r.URL.Path)
	if err != nil {
		return nil, err
	}
	if p == bare {
		return canonicalMessage(input, body)
	}
	if p == grpcWebText {
		body, err = decodeText(body)
		if err != nil {
			return nil, err
		}
	}
	return canonicalFrames(input, body)
}

// inputOf returns the request type of the method at a path that ends in /package.Service/Method.
func inputOf(urlPath string) (protoreflect.MessageType, error) {
	service, name := path.Base(path.Dir(urlPath)), path.Base(urlPath)
	descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name))
	if err != nil {
		return nil, err
	}
	method, ok := descriptor.(protoreflect.MethodDescriptor)
	if !ok {
		return nil, protoregistry.NotFound
	}
	return protoregistry.GlobalTypes.FindMessageByName(method.Input().FullName())
}

func canonicalFrames(input protoreflect.MessageType, body []byte) (out []byte, err error) {
	for len(body) > 0 {
		flags, payload, rest, err := nextFrame(body)
		if err == nil && flags == 0 {
			payload, err = canonicalMessage(input, payload)
		}
		if err != nil {
			return nil, err
		}
		out = binary.BigEndian.AppendUint32(append(out, flags), uint32(len(payload)))
		out = append(out, payload...)
		body = rest
	}
	return out, nil
}

func canonicalMessage(input protoreflect.MessageType, encoded []byte) ([]byte, error) {
	message := input.New().Interface()
	if err := proto.Unmarshal(encoded, message); err != nil {
		return nil, err
	}
	return proto.MarshalOptions{Deterministic: true}.Marshal(message)
}
