package rpc

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"
)

func FuzzStatus(f *testing.F) {
	for _, seed := range []string{"\x80\x00\x00\x00\x0egrpc-status:14", "gAAAAA5ncnBjLXN0YXR1czoxNA==", "\x02\x00\x00\x00\x02{}", "\x81\x00\x00\x00\x00", "="} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, contentType := range []string{"application/grpc-web", "application/grpc-web-text", "application/connect+json"} {
			status, err := Status(http.StatusOK, http.Header{"Content-Type": {contentType}}, body)
			require.True(t, status == 0 || err == nil && status >= 400, status)
		}
	})
}

func FuzzCanonicalFrames(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x00\x0a\x0a\x03\x0a\x01b\x0a\x03\x0a\x01a"))
	input := new(structpb.Struct).ProtoReflect().Type()
	f.Fuzz(func(t *testing.T, body []byte) {
		once, err := canonicalFrames(input, body)
		if err != nil {
			return
		}
		twice, err := canonicalFrames(input, once)
		require.NoError(t, err)
		require.Equal(t, once, twice)
	})
}
