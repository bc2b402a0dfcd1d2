package reconcile

import (
	"slices"
	"strings"
)

// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
const spreadsheetDigits = 15

func isNumber(id string) bool {
	return id != "" && !strings.ContainsFunc(id, func(r rune) bool { return r < '0' || r > '9' })
}

func isLongNumber(id string) bool { return len(id) > spreadsheetDigits && isNumber(id) }

func (r *run) mayBeCut(id string) bool {
	return !r.wholeIDs && isLongNumber(id) && strings.Trim(id[spreadsheetDigits:], "0") == ""
}

// asNumber returns what a spreadsheet would have left of an ID in this file.
func (r *run) asNumber(id string) string {
	if !isNumber(id) {
		return id
	}
	id = strings.TrimLeft(id, "0")
	if !r.wholeIDs && isLongNumber(id) {
		return id[:spreadsheetDigits] + strings.Repeat("0", len(id)-spreadsheetDigits)
	}
	return id
}

// damagedFrom returns the one of ids that a spreadsheet would have turned into id, if any.
func (r *run) damagedFrom(ids []string, id string) string {
	if i := slices.IndexFunc(ids, func(known string) bool { return id != "" && r.asNumber(known) == id }); i >= 0 {
		return ids[i]
	}
	return ""
}

// isOwn reports whether a row that has a record's reference has its ID too, as far as can be told.
func (r *run) isOwn(ids []string, id string) bool {
	return id == "" || has(ids, id) || r.damagedFrom(ids, id) != "" || r.mayBeCut(id)
}

// trusted returns an ID if a record may be given it.
func (r *run) trusted(id string) string {
	if r.mayBeCut(id) {
		return ""
	}
	return id
}
