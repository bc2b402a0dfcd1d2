package fingerprint

import (
	"encoding/json"
	"net/http"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzPathValues(f *testing.F) {
	for _, seed := range []string{`{"a":{"b":"k"}}`, `{"a":[{"b":"k"}],"b":1}`, `{"a":{"b":`, `{"\u0061":{"b":"\n"}}`, "a[b]=%zz", "--x\r\n\r\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		path := Path{"a", "b"}
		for _, mediaType := range []string{"application/x-www-form-urlencoded", "multipart/form-data; boundary=x"} {
			_, err := path.Values(http.Header{"Content-Type": {mediaType}}, body)
			require.NoError(t, err)
		}
		values, err := path.Values(http.Header{}, body)
		var document map[string]any
		if err != nil || !utf8.Valid(body) || json.Unmarshal(body, &document) != nil {
			return
		}
		inner, _ := document["a"].(map[string]any)
		if want, ok := inner["b"].(string); ok {
			require.Contains(t, values, want)
		}
	})
}
