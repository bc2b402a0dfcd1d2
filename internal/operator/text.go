package operator

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Printable quotes a text that could move a terminal's cursor or forge a row.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return text
	}
	return strconv.Quote(text)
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
