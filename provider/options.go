package provider

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
)

// WithOptions returns the JSON of an adapter's own fields, with a user's options
// merged in at any depth. Lists of objects merge item by item.
//
// An option may not replace a field that the adapter set, in any letter case, nor set
// one of the forbidden paths, such as "payment_source.card": either could change what
// moves. That is an [*InputError].
func WithOptions[T any](own T, options json.RawMessage, forbidden ...string) (string, error) {
	body, err := jsonv2.Marshal(own, jsonv2.Deterministic(true))
	if err == nil && len(options) > 0 {
		body, err = merge(body, options, "", forbidden)
	}
	return string(body), err
}

// merge takes an empty own for a field that the adapter did not set.
func merge(own, extra json.RawMessage, path string, forbidden []string) (json.RawMessage, error) {
	taken := &InputError{Field: "options" + path, Reason: "is idem's to set"}
	if slices.ContainsFunc(forbidden, func(f string) bool { return strings.EqualFold("."+f, path) }) {
		return nil, taken
	}
	var ownObject, extraObject map[string]json.RawMessage
	var ownList, extraList []json.RawMessage
	switch {
	case len(own) == 0 && !slices.ContainsFunc(forbidden, func(f string) bool { return strings.HasPrefix(strings.ToLower("."+f), strings.ToLower(path)+".") }):
		return extra, nil
	case parseBoth(own, extra, &ownObject, &extraObject) && extraObject != nil:
		merged := map[string]json.RawMessage{}
		maps.Copy(merged, ownObject)
		for _, name := range slices.Sorted(maps.Keys(extraObject)) {
			for ownName := range ownObject {
				if ownName != name && strings.EqualFold(ownName, name) {
					return nil, &InputError{Field: taken.Field + "." + name, Reason: taken.Reason}
				}
			}
			var err error
			merged[name], err = merge(ownObject[name], extraObject[name], path+"."+name, forbidden)
			if err != nil {
				return nil, err
			}
		}
		return jsonv2.Marshal(merged, jsonv2.Deterministic(true))
	case parseBoth(own, extra, &ownList, &extraList) && extraList != nil && len(extraList) <= len(ownList):
		for i := range extraList {
			var err error
			ownList[i], err = merge(ownList[i], extraList[i], path, forbidden)
			if err != nil {
				return nil, err
			}
		}
		return jsonv2.Marshal(ownList)
	}
	return nil, taken
}

func parseBoth[T any](own, extra json.RawMessage, ownOut, extraOut *T) bool {
	return (len(own) == 0 || jsonv2.Unmarshal(own, ownOut) == nil) && jsonv2.Unmarshal(extra, extraOut) == nil
}
