package proxy

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// longestName is the longest key that Stripe's SDKs send.
const longestName = 255

// name says which call a write is. The zero value stands for a write that has no name.
type name struct {
	// text is ORIGIN:OPERATION.
	text              string
	origin, operation string
	// keyed says that the provider's key field had a value, which must not reach the provider.
	keyed bool
}

// ofRequest reports whether the origin has the form of a guarded request's.
func (n name) ofRequest() bool {
	return len(n.origin) == 64 && strings.TrimLeft(n.origin, "0123456789abcdef") == ""
}

// webhookID matches the IDs of the events that idem delivers.
var webhookID = regexp.MustCompile(`^[a-z]{1,16}:[0-9a-f]{32,}(-[0-9a-z]+)*$`)

// missingValues are what languages print for a variable that has no value. A name that is built from
// one would be shared by every call that has the same bug.
var missingValues = []string{"", "undefined", "null", "NULL", "nil", "<nil>", "None", "NaN"}

func isMissing(text string) bool {
	return slices.Contains(missingValues, text) || strings.Contains(text, "undefined") || strings.Contains(text, "[object ")
}

func (n name) check() error {
	id, isOwn := strings.CutPrefix(n.origin, "id:")
	switch {
	case len(n.text) > longestName:
		return fmt.Errorf("is longer than %d bytes", longestName)
	case !utf8.ValidString(n.text) || strings.ContainsFunc(n.text, unicode.IsControl):
		return errors.New("is not plain text")
	case isMissing(n.operation) || strings.Contains(n.operation, ":"):
		return fmt.Errorf("has the operation %q, and needs a word such as charge, with no colon", n.operation)
	case isMissing(strings.TrimSpace(id)):
		return fmt.Errorf("has the origin %q, which looks like a variable that was not set", n.origin)
	case !isOwn && !n.ofRequest() && !webhookID.MatchString(n.origin):
		return fmt.Errorf("has the origin %q, and needs a request's Idem-Origin, an event's webhook-id, or id: and a stable ID of your own", n.origin)
	}
	return nil
}

// parseName reads ORIGIN:OPERATION. A key with no colon is one that an SDK made up, and is no name.
func parseName(key string) (n name, isName bool) {
	at := strings.LastIndexByte(key, ':')
	if at < 0 {
		return name{}, false
	}
	return name{text: key, origin: key[:at], operation: key[at+1:]}, true
}

// nameOf returns the write's name, from idem's headers or from the provider's key field.
func (h *handler) nameOf(x *exchange) (name, *refusal) {
	keys := h.keysOf(x)
	origins, operations := x.in.Header[originHeader], x.in.Header[operationHeader]
	if len(keys) > 1 || len(origins) > 1 || len(operations) > 1 {
		return name{}, badName(errors.New("is given more than once"))
	}
	n, named := parseName(strings.Join(keys, ""))
	if len(operations) > 0 {
		origin := strings.Join(origins, "")
		inHeaders := name{text: origin + ":" + operations[0], origin: origin, operation: operations[0]}
		if named && n != inHeaders {
			return name{}, badName(errors.New("is not the same in the key and in the headers"))
		}
		n, named = inHeaders, true
	}
	if !named {
		return name{}, nil
	}
	if err := n.check(); err != nil {
		return name{}, badName(err)
	}
	n.keyed = len(keys) > 0
	return n, nil
}

// keysOf returns the values of the provider's key field.
func (h *handler) keysOf(x *exchange) []string {
	if h.account.KeyField != "" {
		return members(x.body, h.account.KeyField)
	}
	return x.in.Header[http.CanonicalHeaderKey(h.account.KeyHeader)]
}

// members returns the strings that a JSON object has under a name, as far as it can be read.
func members(body []byte, field string) (values []string) {
	in := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true))
	if token, err := in.ReadToken(); err != nil || token.Kind() != '{' {
		return nil
	}
	for {
		member, err := in.ReadToken()
		if err != nil || member.Kind() != '"' {
			return values
		}
		if member.String() != field || in.PeekKind() != '"' {
			_ = in.SkipValue() // The next read fails too.
			continue
		}
		if value, err := in.ReadToken(); err == nil {
			values = append(values, value.String())
		}
	}
}
