package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const largestFile = 1 << 20

// reader checks settings one by one, and keeps the first error. It knows each by
// its path, such as "route.2.claim_ttl".
type reader struct {
	file file
	// name is the file's, and dir is where its relative paths start.
	name, dir string
	places    places
	// flagged has the flag that replaced the setting at a path.
	flagged map[string]string
	err     error
}

func read(flags *Flags) (*reader, error) {
	r := &reader{name: flags.Config, dir: filepath.Dir(flags.Config), flagged: map[string]string{}}
	if r.name != "" {
		text, err := readText(r.name)
		if err != nil {
			return nil, err
		}
		r.decode(text)
	}
	r.override(flags)
	return r, r.err
}

// readText returns a small text file as UTF-8, with no byte order mark.
func readText(name string) ([]byte, error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(opened, unicode.BOMOverride(transform.Nop)), largestFile+1))
	if len(text) > largestFile {
		return nil, fmt.Errorf("%s is larger than 1 MiB", name)
	}
	return text, err
}

func (r *reader) decode(text []byte) {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&r.file)
	var twice string
	r.places, twice = locate(text)

	failure, located := errors.AsType[*toml.DecodeError](err)
	switch {
	case located:
		// The error's own excerpt of the file could show a secret.
		line, _ := failure.Position()
		_, unknown := errors.AsType[*toml.StrictMissingError](err)
		r.err = fmt.Errorf("%s:%d: %s", r.name, line, r.explain(failure, unknown))
	case err != nil:
		r.err = fmt.Errorf("%s: %w", r.name, err)
	case twice != "":
		r.wrong(twice, "is set twice")
	}
}

var wrongType = regexp.MustCompile(`^toml: cannot (?:decode TOML|store an?) ([a-z -]+?) in(?:to)? .*?(\S+)$`)

func (r *reader) explain(failure *toml.DecodeError, unknown bool) string {
	name := r.places.spelledAt(failure.Position())
	if unknown {
		return name + " is not a setting" + homeOf(name)
	}
	match := wrongType.FindStringSubmatch(failure.Error())
	if match == nil {
		return "this is not valid TOML: " + strings.TrimPrefix(failure.Error(), "toml: ")
	}
	want := "a table"
	switch goType := strings.TrimPrefix(match[2], "*"); {
	case goType == "string":
		want = "text in quotes"
	case goType == "bool":
		want = "true or false"
	case goType == "int":
		want = "a whole number"
	case strings.HasSuffix(goType, "routeTable"):
		want = "a list of [[route]] tables"
	case strings.HasPrefix(goType, "[]"), goType == "slice":
		want = "a list in [brackets]"
	}
	return fmt.Sprintf("%s takes %s, not a TOML %s", name, want, match[1])
}

// wrong notes an error, whose reason goes on from the setting's name.
func (r *reader) wrong(path, reason string) {
	if r.err != nil {
		return
	}
	if flag := r.flagged[path]; flag != "" {
		r.err = fmt.Errorf("%s %s", flag, reason)
	} else if place := r.places.nearest(path); place.line > 0 {
		r.err = fmt.Errorf("%s:%d: %s %s", r.name, place.line, place.spelled, reason)
	} else {
		r.err = fmt.Errorf("%s %s", path, reason)
	}
}
