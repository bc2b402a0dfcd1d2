package fingerprint

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// ErrNotText means that a field holds something other than a string or a number.
var ErrNotText = errors.New("the field is not a string or a number")

// Path names one field of a body, by the names that lead to it.
type Path []string

// ParsePath reads a path such as metadata.key.
func ParsePath(text string) (Path, error) {
	if _, err := newSelection(nil, []string{text}); err != nil {
		return nil, err
	}
	return splitPath(text), nil
}

// Values returns what a form, a multipart form or a JSON document has at the path, once for each time
// that it has the field. A body that is malformed is read up to the fault.
func (p Path) Values(header http.Header, body []byte) ([]string, error) {
	mediaType, params, _ := mime.ParseMediaType(header.Get("Content-Type")) // Any other body is tried as JSON.
	switch mediaType {
	case "application/x-www-form-urlencoded":
		return p.formValues(string(body)), nil
	case "multipart/form-data":
		return p.multipartValues(body, params["boundary"]), nil
	}
	var values []string
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err := p.collectJSON(decoder, &values); errors.Is(err, ErrNotText) {
		return nil, err
	}
	return values, nil
}

func (p Path) matchesField(name string) bool {
	return strings.HasPrefix(name, p[0]) && slices.Equal(splitPath(name), p)
}

func (p Path) formValues(encoded string) (values []string) {
	for pair := range strings.SplitSeq(encoded, "&") {
		rawName, rawValue, _ := strings.Cut(pair, "=")
		if name, err := unescape(rawName); err == nil && p.matchesField(name) {
			value, _ := unescape(rawValue) // A value that is badly escaped reads as empty.
			values = append(values, value)
		}
	}
	return values
}

func (p Path) multipartValues(body []byte, boundary string) (values []string) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return values
		}
		if p.matchesField(part.FormName()) {
			value, err := io.ReadAll(part)
			if err != nil {
				return values
			}
			values = append(values, string(value))
		}
	}
}

// collectJSON reads the decoder's next value, and adds what it has at the path to values.
func (p Path) collectJSON(decoder *jsontext.Decoder, values *[]string) error {
	kind := decoder.PeekKind()
	switch {
	case kind == 'n' || len(p) > 0 && kind != '{':
		return decoder.SkipValue()
	case len(p) == 0:
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		if kind != '"' && kind != '0' {
			return ErrNotText
		}
		*values = append(*values, token.String())
		return nil
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for {
		name, err := decoder.ReadToken()
		if err != nil || name.Kind() == '}' {
			return err
		}
		if name.String() == p[0] {
			err = p[1:].collectJSON(decoder, values)
		} else {
			err = decoder.SkipValue()
		}
		if err != nil {
			return err
		}
	}
}
