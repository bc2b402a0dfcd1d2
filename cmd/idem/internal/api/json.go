package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/provider"
)

// maxBody has room for the largest options, and the white space in them.
const maxBody = 128 << 10

func bad(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }

// decode reads a body strictly, and straight into its fields: no number becomes a float.
// An empty body is an empty object.
func decode[T any](w http.ResponseWriter, r *http.Request, body *T) (size int, err error) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return 0, bad("body", "is larger than 128 KiB")
	case errors.Is(err, budget.ErrUsedUp):
		return 0, err
	case err != nil:
		return 0, bad("body", "was cut short, or came too slowly")
	}
	text := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	if len(text) == 0 {
		return len(data), nil
	}
	return len(data), explain(json.Unmarshal(text, body, json.RejectUnknownMembers(true)))
}

// explain names the field that the decoder stopped at.
func explain(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return bad(fieldAt(syntax.JSONPointer), "is given twice")
		}
		return bad(fieldAt(syntax.JSONPointer), "is not valid JSON: "+syntax.Err.Error())
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	field := fieldAt(wrong.JSONPointer)
	if errors.Is(err, json.ErrUnknownName) {
		return bad(field, "is not a field of this call")
	}
	return bad(field, "must be "+cmp.Or(expected[wrong.GoType], "a JSON object"))
}

var expected = map[reflect.Type]string{
	reflect.TypeFor[string](): "a string",
	reflect.TypeFor[int]():    "a whole number",
	reflect.TypeFor[bool]():   "true or false",
	reflect.TypeFor[int64]():  "a whole number of minor units, from 1 to 9007199254740991, with no quotes, point or exponent",
	reflect.TypeFor[expiry](): `a whole number of seconds above zero, or a duration such as "30m"`,
}

// fieldAt names a place, as "options.metadata". It leaves out what is deeply nested.
func fieldAt(pointer jsontext.Pointer) string {
	names := slices.Collect(pointer.Tokens())
	return cmp.Or(strings.Join(names[:min(len(names), 8)], "."), "body")
}

// send writes nothing if it returns an error.
func send[T any](w http.ResponseWriter, status int, reply *T) error {
	data, err := json.Marshal(reply, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Type", "application/json")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // it fails only if the client has gone
	return nil
}
