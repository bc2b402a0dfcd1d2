package config

import (
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

var (
	reference    = regexp.MustCompile(`\$?\$\{[^}]*\}?`)
	variableName = regexp.MustCompile(`^\$\{([A-Za-z_]\w*)\}$`)
	fileName     = regexp.MustCompile(`^\$\{file:(.+)\}$`)
)

// expand replaces each ${NAME} and ${file:PATH} in a setting. Any other $ stays, as a secret may
// have one, and $${ stands for ${.
func (r *reader) expand(path, text string) string {
	if r.flagged[path] != "" {
		return text
	}
	return reference.ReplaceAllStringFunc(text, func(found string) string {
		if found[1] == '$' {
			return found[1:]
		}
		if match := fileName.FindStringSubmatch(found); match != nil {
			return r.secretFile(path, match[1])
		}
		match := variableName.FindStringSubmatch(found)
		if match == nil {
			r.wrong(path, "has a ${ that is not of the form ${NAME} or ${file:PATH}; write $${ for those two characters")
			return ""
		}
		value := os.Getenv(match[1])
		if value == "" {
			r.wrong(path, "needs the environment variable "+match[1]+", which is unset or empty")
		}
		return value
	})
}

// secretFile returns a file's text, without the line ending that an editor or echo adds. An empty
// file is refused, since it may be half written, and an empty secret would turn its feature off.
func (r *reader) secretFile(path, name string) string {
	text := strings.TrimRight(string(r.contents(path, name)), "\r\n")
	if text == "" {
		r.wrong(path, "names a file that is empty")
	}
	return text
}

func (r *reader) expandAll() { r.expandIn("", reflect.ValueOf(&r.file)) }

func (r *reader) expandIn(path string, v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(r.expand(path, v.String()))
	case reflect.Pointer:
		r.expandIn(path, v.Elem())
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(v.Type()) {
			if !field.Anonymous {
				r.expandIn(join(path, field.Tag.Get("toml")), v.FieldByIndex(field.Index))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if item := v.Index(i); item.Kind() == reflect.Struct {
				r.expandIn(join(path, strconv.Itoa(i)), item)
			} else {
				r.expandIn(path, item)
			}
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			item := reflect.New(v.Type().Elem()).Elem()
			item.Set(v.MapIndex(key))
			r.expandIn(join(path, key.String()), item)
			v.SetMapIndex(key, item)
		}
	default: // no other kind holds text
	}
}
