package provider

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"
)

// KeyInJSON is the [Profile.SetKey] of a provider that takes the key as a member of the body's object.
func KeyInJSON(field string) func(http.Header, []byte, string) ([]byte, error) {
	return func(_ http.Header, body []byte, key string) ([]byte, error) {
		keyed, err := withKey(body, field, key)
		if err != nil {
			return nil, fmt.Errorf("the %s goes in the body, which must be one JSON object: %w", field, err)
		}
		return keyed, nil
	}
}

// withKey writes the key first, so that nothing depends on whether or where the
// caller had one. It copies every other name and value byte for byte.
func withKey(body []byte, field, key string) ([]byte, error) {
	out, err := jsontext.AppendQuote(append(make([]byte, 0, len(field)+len(key)+len(body)+8), '{'), field)
	if err == nil {
		out, err = jsontext.AppendQuote(append(out, ':'), key)
	}
	if err != nil {
		return nil, err
	}
	in := jsontext.NewDecoder(bytes.NewBuffer(body))
	if token, err := in.ReadToken(); err != nil {
		return nil, err
	} else if token.Kind() != '{' {
		return nil, errors.New("it is another kind of value")
	}
	for in.PeekKind() != '}' {
		name, err := in.ReadValue()
		if err != nil {
			return nil, err
		}
		before := out
		replaced := isNamed(name, field)
		out = append(append(append(out, ','), name...), ':')
		value, err := in.ReadValue()
		if err != nil {
			return nil, err
		}
		out = append(out, value...)
		if replaced {
			out = before
		}
	}
	if _, err := in.ReadToken(); err != nil {
		return nil, err
	}
	if _, err := in.ReadToken(); err != io.EOF { //nolint:errorlint // a clean end is never wrapped
		return nil, errors.New("there is more after it")
	}
	return append(out, '}'), nil
}

func isNamed(name jsontext.Value, field string) bool {
	text := []byte(name[1 : len(name)-1])
	if bytes.IndexByte(text, '\\') >= 0 {
		text, _ = jsontext.AppendUnquote(nil, name) // the decoder has checked it
	}
	return string(text) == field
}
