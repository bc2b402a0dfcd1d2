package fingerprint

import (
	"mime"
	"strconv"
	"strings"
)

// mediaType is a Content-Type, sorted into what counts and what does not.
type mediaType struct {
	// canonical has no boundary and no UTF-8 charset, and is in lower case
	// wherever case does not count.
	canonical string
	boundary  string
	// syntax is the tag of the parser that reads the body.
	syntax byte
	// ordered says that the order of parts counts.
	ordered bool
}

func parseMediaType(values []string) mediaType {
	if len(values) != 1 {
		return unreadable(values)
	}
	if values[0] == "application/json" {
		return mediaType{canonical: values[0], syntax: tagJSON}
	}
	var media mediaType
	var foreignCharset bool
	name := strings.ToLower(values[0])
	media.canonical = name
	if strings.ContainsAny(name, "; \t") {
		var params map[string]string
		var err error
		name, params, err = mime.ParseMediaType(values[0])
		if err != nil {
			return unreadable(values)
		}
		if charset := strings.ToLower(params["charset"]); charset == "" || charset == "utf-8" {
			delete(params, "charset")
		} else {
			params["charset"] = charset
			foreignCharset = true
		}
		media.boundary = params["boundary"]
		delete(params, "boundary")
		media.canonical = mime.FormatMediaType(name, params)
		if media.canonical == "" {
			return unreadable(values)
		}
	}

	if foreignCharset {
		return media
	}
	switch {
	case name == "application/json" || strings.HasSuffix(name, "+json"):
		media.syntax = tagJSON
	case name == "application/x-www-form-urlencoded":
		media.syntax = tagForm
	case strings.HasPrefix(name, "multipart/"):
		media.syntax = tagMultipart
		media.ordered = name != "multipart/form-data"
	}
	return media
}

// unreadable keeps the header as it came, in a form that no media type has.
func unreadable(values []string) mediaType {
	var quoted []byte
	for _, value := range values {
		quoted = strconv.AppendQuote(append(quoted, ' '), value)
	}
	return mediaType{canonical: string(quoted)}
}
