// Package errorcode classifies a provider's error codes.
package errorcode

import (
	"strings"

	"github.com/idem/idem/provider"
)

// Table gives the outcome of a call that was answered with a code. It is empty for an unlisted code.
type Table map[string]provider.Outcome

// NewTable takes each outcome's codes, separated by white space. It panics if a code is listed twice.
func NewTable(codes map[provider.Outcome]string) Table {
	table := Table{}
	for outcome, list := range codes {
		for code := range strings.FieldsSeq(list) {
			if table[code] != "" {
				panic("errorcode: " + code + " is listed twice")
			}
			table[code] = outcome
		}
	}
	return table
}
