package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// decode fills in r.file, and refuses a setting that is unknown, of the wrong type or set twice.
func (r *reader) decode(text []byte) {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&r.file)
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		// The error's own excerpt of the file could show a secret.
		line, _ := failure.Position()
		_, unknown := errors.AsType[*toml.StrictMissingError](err)
		r.err = fmt.Errorf("%s:%d: %s", r.name, line, explain(failure, unknown))
		return
	}
	var document map[string]any
	if err == nil {
		err = toml.Unmarshal(text, &document)
	}
	if err != nil {
		r.err = fmt.Errorf("%s: %w", r.name, err)
		return
	}
	r.refuseTwoSpellings("", document)
}

// refuseTwoSpellings is needed because the decoder ignores letter case, and would let [[Route]]
// replace every [[route]] without a word.
func (r *reader) refuseTwoSpellings(path string, value any) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			r.refuseTwoSpellings(join(path, strconv.Itoa(i)), item)
		}
	case map[string]any:
		spellings := map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if other, seen := spellings[strings.ToLower(name)]; seen {
				r.wrong(join(path, name), "is set twice, also as "+other)
			}
			spellings[strings.ToLower(name)] = name
			r.refuseTwoSpellings(join(path, name), value[name])
		}
	}
}

var wrongType = regexp.MustCompile(`^toml: cannot (?:decode TOML|store an?) ([a-z -]+?) in(?:to)? .*?(\S+)$`)

func explain(failure *toml.DecodeError, unknown bool) string {
	name := strings.Join(failure.Key(), ".")
	if unknown {
		return name + " is not a setting" + homeOf(name)
	}
	match := wrongType.FindStringSubmatch(failure.Error())
	if match == nil {
		return "this is not valid TOML: " + strings.TrimPrefix(failure.Error(), "toml: ")
	}
	want := "a table"
	goType := strings.TrimPrefix(match[2], "*")
	switch {
	case goType == "string":
		want = "text in quotes"
	case goType == "bool":
		want = "true or false"
	case goType == "int":
		want = "a whole number"
	case strings.HasSuffix(goType, "routeTable"):
		want = "a list of [[route]] tables"
	case strings.HasSuffix(goType, "destinationTable"):
		want = "a list of [[destination]] tables"
	case strings.HasPrefix(goType, "[]"), goType == "slice":
		want = "a list in [brackets]"
	}
	return fmt.Sprintf("%s takes %s, not a TOML %s", name, want, match[1])
}
