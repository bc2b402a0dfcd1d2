package idemstripe

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// addOptions adds a JSON object to a form, in Stripe's brackets. It may set neither a field that
// the form has, nor a forbidden one.
func addOptions(form url.Values, options []byte, forbidden ...string) error {
	if len(options) == 0 {
		return nil
	}
	return addOption(form, slices.AppendSeq(forbidden, maps.Keys(form)), "", options)
}

func addOption(form url.Values, taken []string, name string, value jsontext.Value) error {
	hasTakenField := slices.ContainsFunc(taken, func(field string) bool { return strings.HasPrefix(field, name+"[") })
	if slices.Contains(taken, name) || hasTakenField && value.Kind() != '{' {
		return &provider.InputError{Field: "options." + name, Reason: "is idem's to set"}
	}
	if value.Kind() != '{' && value.Kind() != '[' {
		text, err := scalarText(value)
		form.Set(name, text)
		return err
	}
	members, err := membersOf(value)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if key == "" || strings.ContainsAny(key, "[]") {
			return &provider.InputError{Field: "options", Reason: fmt.Sprintf("has the name %q: nest objects instead of using brackets", key)}
		}
		field := key
		if name != "" {
			field = name + "[" + key + "]"
		}
		if err := addOption(form, taken, field, members[key]); err != nil {
			return err
		}
	}
	return nil
}

// membersUnder returns the full names of a field's members or items, in sorted order.
func membersUnder(form url.Values, name string) (members []string) {
	for field := range form {
		if rest, isUnder := strings.CutPrefix(field, name+"["); isUnder {
			key, _, _ := strings.Cut(rest, "]")
			members = append(members, name+"["+key+"]")
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// scalarText writes null as the empty string, by which Stripe unsets a field.
func scalarText(value jsontext.Value) (string, error) {
	if value.Kind() != '"' && value.Kind() != 'n' {
		return string(value), nil
	}
	var text string
	err := json.Unmarshal(value, &text)
	return text, err
}

// membersOf returns an object's members, or a list's items by their index.
func membersOf(value jsontext.Value) (map[string]jsontext.Value, error) {
	members := map[string]jsontext.Value{}
	if value.Kind() == '{' {
		err := json.Unmarshal(value, &members)
		return members, err
	}
	var items []jsontext.Value
	err := json.Unmarshal(value, &items)
	for i, item := range items {
		members[strconv.Itoa(i)] = item
	}
	return members, err
}
