// Package errorcode classifies a provider's error codes.
package errorcode

import "strings"

// Table gives the meaning of each code, such as the outcome of a call that was answered with it.
type Table[Meaning comparable] map[string]Meaning

// NewTable takes each meaning's codes, separated by white space. It panics if a code is listed twice.
func NewTable[Meaning comparable](codes map[Meaning]string) Table[Meaning] {
	table := Table[Meaning]{}
	for meaning, list := range codes {
		for code := range strings.FieldsSeq(list) {
			if _, listed := table[code]; listed {
				panic("errorcode: " + code + " is listed twice")
			}
			table[code] = meaning
		}
	}
	return table
}

// Unlisted returns the codes in a list that the table lacks. The list has a code on each line, and
// comments that start with #.
func (t Table[Meaning]) Unlisted(list string) (codes []string) {
	for line := range strings.Lines(list) {
		code := strings.TrimSpace(line)
		if _, listed := t[code]; !listed && code != "" && !strings.HasPrefix(code, "#") {
			codes = append(codes, code)
		}
	}
	return codes
}
