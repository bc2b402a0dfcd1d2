package api

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// schema is the part of JSON Schema that the API's types need.
type schema struct {
	Ref                  string             `json:"$ref,omitempty"`
	Type                 string             `json:"type,omitempty"`
	Format               string             `json:"format,omitempty"`
	Description          string             `json:"description,omitempty"`
	Enum                 []string           `json:"enum,omitempty"`
	Minimum              int64              `json:"minimum,omitempty"`
	Maximum              int64              `json:"maximum,omitempty"`
	OneOf                []*schema          `json:"oneOf,omitempty"`
	Items                *schema            `json:"items,omitempty"`
	Properties           map[string]*schema `json:"properties,omitempty"`
	Required             []string           `json:"required,omitempty"`
	AdditionalProperties *bool              `json:"additionalProperties,omitempty"`
}

func enumOf[T ~string](values ...T) *schema {
	s := &schema{Type: "string"}
	for _, value := range values {
		s.Enum = append(s.Enum, string(value))
	}
	return s
}

// schemas derives the document's named schemas from Go types, so that the two cannot differ.
type schemas struct {
	named map[string]*schema
	// given has the schemas of types whose JSON does not follow from their Go kind.
	given map[reflect.Type]*schema
	// structs has the Go type behind each name that was derived.
	structs map[string]reflect.Type
}

// define names a schema, and returns a reference to it.
func (s *schemas) define(name string, definition *schema) *schema {
	s.named[name] = definition
	return reference(name)
}

func reference(name string) *schema { return &schema{Ref: "#/components/schemas/" + name} }

// of returns a new schema for a type. It panics on one that it cannot describe, which the test of
// the document shows at once.
func (s *schemas) of(t reflect.Type) *schema {
	if given, ok := s.given[t]; ok {
		return new(*given)
	}
	switch t.Kind() {
	case reflect.String:
		return &schema{Type: "string"}
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int, reflect.Int64:
		return &schema{Type: "integer", Format: "int64"}
	case reflect.Slice:
		return &schema{Type: "array", Items: s.of(t.Elem())}
	case reflect.Pointer:
		return s.of(t.Elem())
	case reflect.Struct:
		return s.ofStruct(t)
	default:
		panic(fmt.Sprint("the OpenAPI document cannot describe ", t))
	}
}

func (s *schemas) ofStruct(t reflect.Type) *schema {
	name := string(unicode.ToUpper(rune(t.Name()[0]))) + t.Name()[1:]
	if other, seen := s.structs[name]; seen {
		if other != t {
			panic(fmt.Sprint("the OpenAPI document would give one name to ", t, " and ", other))
		}
		return reference(name)
	}
	s.structs[name] = t

	object := &schema{Type: "object", Properties: map[string]*schema{}}
	for _, field := range reflect.VisibleFields(t) {
		member, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || member == "-" || field.Anonymous && member == "" {
			continue
		}
		member = cmp.Or(member, field.Name)
		object.Properties[member] = s.ofField(field)
		if !strings.Contains(options, "omit") {
			object.Required = append(object.Required, member)
		}
	}
	slices.Sort(object.Required)
	return s.define(name, object)
}

// ofField adds what the tags doc, enum and format say.
func (s *schemas) ofField(field reflect.StructField) *schema {
	property := s.of(field.Type)
	property.Description = field.Tag.Get("doc")
	property.Format = cmp.Or(field.Tag.Get("format"), property.Format)
	if values, ok := field.Tag.Lookup("enum"); ok {
		property.Enum = strings.Split(values, ",")
	}
	return property
}

// remove takes properties out of an object.
func (s *schema) remove(names ...string) {
	for _, name := range names {
		delete(s.Properties, name)
	}
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return slices.Contains(names, name) })
}
