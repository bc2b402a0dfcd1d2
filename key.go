package idem

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/idem/idem/internal/rpc"
)

const (
	maxKeyLength = 255

	// A guest's key is a secret, so it must be as long as 128 bits in hex. Randomness cannot be
	// checked, but a placeholder such as the nil UUID has too few different characters.
	minGuestKeyLength  = 32
	minGuestKeyVariety = 5
)

func (g *Guard) hasKeyHeader(r *http.Request) bool {
	for _, name := range g.keyHeaders {
		if len(r.Header[name]) > 0 {
			return true
		}
	}
	return false
}

// findKey returns the key that all of a request's sources agree on. It reads the body if the route
// has a key field.
func (g *Guard) findKey(in *incoming) (string, *Problem) {
	keys := make([]string, 0, 2)
	for _, name := range g.keyHeaders {
		if values := in.http.Header[name]; len(values) > 0 {
			key, problem := parseKey(name, values)
			if problem != nil {
				return "", problem
			}
			keys = append(keys, key)
		}
	}
	if in.route.keyField != nil {
		inBody, problem := g.keysInBody(in, len(keys) > 0)
		if problem != nil {
			return "", problem
		}
		keys = append(keys, inBody...)
	}

	if len(keys) == 0 {
		return "", g.keyMissing(in.route)
	}
	for _, other := range keys[1:] {
		if other != keys[0] {
			return "", ErrKeyRepeated.with("The request has two keys that differ. Send one key.")
		}
	}
	if in.route.Anonymous && isGuessable(keys[0]) {
		return "", ErrKeyGuessable.with(fmt.Sprintf("This route takes a random key of %d characters or more, such as a version 4 UUID.", minGuestKeyLength))
	}
	return keys[0], nil
}

func (g *Guard) keyMissing(route *route) *Problem {
	where := "the " + g.config.KeyHeader + " header"
	if route.KeyField != "" {
		where += " or the field " + route.KeyField
	}
	return ErrKeyMissing.with("Send a unique key, such as a UUID, in " + where + ", and the same key with each retry.")
}

// keysInBody returns the values of the route's key field. A body that cannot be searched may hide a
// key, so it is refused unless a header has one.
func (g *Guard) keysInBody(in *incoming, hasHeader bool) (keys []string, problem *Problem) {
	problem = g.takeBody(in)
	if problem != nil && hasHeader {
		return nil, nil // The problem comes up again once the caller is known.
	}
	if problem != nil {
		return nil, problem
	}

	var unreadable error
	switch r := in.http; {
	case r.Header["Content-Encoding"] != nil:
		unreadable = errCompressed
	case rpc.IsProtobuf(r.Header):
		keys, unreadable = rpc.Field(r, in.body.read, in.route.keyField)
	default:
		keys, unreadable = in.route.keyField.Values(r.Header, in.body.read)
	}
	if unreadable != nil && !hasHeader {
		return nil, ErrKeyMalformed.with(fmt.Sprintf("The key cannot be read from the field %s: %v.", in.route.KeyField, unreadable))
	}
	for _, key := range keys {
		if problem := checkKey(key); problem != nil {
			return nil, problem
		}
	}
	return keys, nil
}

var errCompressed = errors.New("the body is compressed")

func isGuessable(key string) bool {
	var seen [256]bool
	variety := 0
	for _, c := range []byte(key) {
		if !seen[c] {
			seen[c] = true
			variety++
		}
	}
	return len(key) < minGuestKeyLength || variety < minGuestKeyVariety
}

// parameters matches those of a structured field, such as ;v=1. They are no part of the key.
var parameters = regexp.MustCompile(`^(?:; *[a-z*][a-z0-9_.*-]*(?:=(?:%?"(?:[^"\\]|\\.)*"|[^;," \t]+))?)*`)

// parseKey reads the values of a key header that is present. A key is printable ASCII: bare,
// or quoted as a structured-field string (RFC 9651), which is the same key.
func parseKey(header string, values []string) (string, *Problem) {
	key, rest, wellFormed := unquote(strings.Trim(values[0], " \t"))
	if strings.HasPrefix(rest, ";") {
		rest = rest[len(parameters.FindString(rest)):]
	}
	switch {
	// A proxy may join repeated headers with commas.
	case len(values) > 1 || strings.HasPrefix(strings.TrimLeft(rest, " \t"), ","):
		return "", ErrKeyRepeated.with("Send one " + header + " header with one key. Put a key that has a comma in double quotes.")
	case len(key) <= maxKeyLength && (!wellFormed || rest != ""):
		return "", keyMalformed()
	}
	if problem := checkKey(key); problem != nil {
		return "", problem
	}
	return key, nil
}

func checkKey(key string) *Problem {
	switch {
	case len(key) > maxKeyLength:
		return keyTooLong(key)
	case key == "" || !printable(key):
		return keyMalformed()
	}
	return nil
}

func keyMalformed() *Problem {
	return ErrKeyMalformed.with(fmt.Sprintf("A key is 1 to %d printable ASCII characters. In a header it is bare or in double quotes.", maxKeyLength))
}

func keyTooLong(key string) *Problem {
	return ErrKeyTooLong.with(fmt.Sprintf("The key has %d characters. Use at most %d.", len(key), maxKeyLength))
}

// unquote returns the first key in value, and what follows it.
func unquote(value string) (key, rest string, wellFormed bool) {
	if !strings.HasPrefix(value, `"`) {
		if comma := strings.IndexByte(value, ','); comma >= 0 {
			return value[:comma], value[comma:], true
		}
		return value, "", strings.IndexByte(value, '"') < 0
	}
	var text []byte
	for i := 1; i < len(value); i++ {
		switch value[i] {
		case '"':
			return string(text), value[i+1:], true
		case '\\':
			i++
			if i == len(value) || value[i] != '"' && value[i] != '\\' {
				return "", "", false
			}
		}
		text = append(text, value[i])
	}
	return "", "", false
}

func printable(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
