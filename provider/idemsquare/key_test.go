package idemsquare_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider/idemsquare"
)

func setKey(body []byte, key string) ([]byte, error) {
	return idemsquare.Profile().SetKey(nil, body, key)
}

// afterKey has bodies, and what should follow the key in each.
var afterKey = map[string]string{
	`{}`:                             ``,
	`{"idempotency_key":"sdk"}`:      ``,
	`{"a":1,"idempotency_key":null}`: `,"a":1`,
	"\r\n{ \"a\" : 1 ,\r\n\"idempotency\\u005fkey\": {\"x\":[]}, \"b\":[ 2 ] }\n": `,"a":1,"b":[ 2 ]`,
	`{"n":[9007199254740993,1.10,-0,1e400]}`:                                      `,"n":[9007199254740993,1.10,-0,1e400]`,
	`{"order":{"idempotency_key":"inner"},"Idempotency_Key":"\u00e9é<\/"}`:        `,"order":{"idempotency_key":"inner"},"Idempotency_Key":"\u00e9é<\/"`,
	`{"note":"\"idempotency_key\":\"x\"","":0}`:                                   `,"note":"\"idempotency_key\":\"x\"","":0`,
}

var notOneObject = map[string]string{
	``: "EOF", `[]`: "another kind", `null`: "another kind", `{"a":1`: "EOF", `{"a":1,}`: "invalid character", `{1:2}`: "must be a string",
	`{}{}`: "more after", `{} x`: "more after", `{}"`: "more after", "\ufeff{}": `\ufeff`, "{\"a\":\"\xff\"}": "UTF-8",
	`{"idempotency_key":"a","idempotency_key":"b"}`: "duplicate", strings.Repeat(`{"a":`, 20000): "depth",
}

func TestSetKey(t *testing.T) {
	for body, rest := range afterKey {
		got, err := setKey([]byte(body), "K")
		require.NoError(t, err)
		assert.Equal(t, `{"idempotency_key":"K"`+rest+`}`, string(got))
	}
	for body, cause := range notOneObject {
		_, err := setKey([]byte(body), "K")
		require.ErrorContains(t, err, "must be one JSON object")
		require.ErrorContains(t, err, cause)
	}
}

func FuzzSetKey(f *testing.F) {
	for _, seeds := range []map[string]string{afterKey, notOneObject} {
		for body := range seeds {
			f.Add([]byte(body[:min(len(body), 200)]))
		}
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		original := bytes.Clone(body)
		got, err := setKey(body, "K")
		require.Equal(t, original, body, "the caller's bytes are its own")
		require.Equal(t, jsontext.Value(body).IsValid() && jsontext.Value(body).Kind() == '{', err == nil, err)
		if err != nil {
			return
		}

		var before, after map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(body, &before))
		require.NoError(t, json.Unmarshal(got, &after))
		before["idempotency_key"] = json.RawMessage(`"K"`)
		require.Equal(t, before, after)
		require.True(t, jsontext.Value(got).IsValid(), "no name comes twice")

		other, err := setKey(body, `the "SDK's" next key`)
		require.NoError(t, err)
		again, err := setKey(other, "K")
		require.NoError(t, err)
		require.Equal(t, got, again)
	})
}
