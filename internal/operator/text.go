package operator

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Printable quotes a text that could move a terminal's cursor or forge a row.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return text
	}
	return strconv.Quote(text)
}

// SpreadsheetText puts an apostrophe before whatever a spreadsheet could take for a formula: at the start
// of a cell, and after anything at which one with another delimiter would start a cell.
func SpreadsheetText(cell string) string {
	var text strings.Builder
	isStart := true
	for _, r := range cell {
		if isStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			text.WriteByte('\'')
		}
		isStart = strings.ContainsRune(",;|\t\r\n", r) || isStart && (r == '"' || unicode.IsSpace(r) || !unicode.IsPrint(r))
		text.WriteRune(r)
	}
	return text.String()
}

// JoinReasons writes reasons as one cell of a row.
func JoinReasons(reasons []Reason) string {
	names := make([]string, len(reasons))
	for i, reason := range reasons {
		names[i] = string(reason)
	}
	return strings.Join(names, ",")
}

// FormatTime writes a time in UTC, and the zero time as nothing.
func FormatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
