package idem

import (
	"fmt"
	"regexp"
	"strings"
)

const maxKeyLength = 255

// parameters matches those of a structured field, such as ;v=1. They are no part of the key.
var parameters = regexp.MustCompile(`^(?:; *[a-z*][a-z0-9_.*-]*(?:=(?:%?"(?:[^"\\]|\\.)*"|[^;," \t]+))?)*`)

// parseKey reads the values of the key header. A key is printable ASCII: bare,
// or quoted as a structured-field string (RFC 9651), which is the same key.
func parseKey(header string, values []string) (string, *Problem) {
	if len(values) == 0 {
		return "", ErrKeyMissing.with("Send a unique key, such as a UUID, in the " + header + " header, and the same key with each retry.")
	}
	key, rest, wellFormed := unquote(strings.Trim(values[0], " \t"))
	if strings.HasPrefix(rest, ";") {
		rest = rest[len(parameters.FindString(rest)):]
	}
	switch {
	// A proxy may join repeated headers with commas.
	case len(values) > 1 || strings.HasPrefix(strings.TrimLeft(rest, " \t"), ","):
		return "", ErrKeyRepeated.with("Send one " + header + " header with one key. Put a key that has a comma in double quotes.")
	case len(key) > maxKeyLength:
		return "", keyTooLong(key)
	case !wellFormed || rest != "" || key == "" || !printable(key):
		return "", ErrKeyMalformed.with(fmt.Sprintf("A key is 1 to %d printable ASCII characters, bare or in double quotes.", maxKeyLength))
	}
	return key, nil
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
