package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// header is the line that names the columns.
type header struct {
	// end is its end in the decoded text, and titles are the lines above it that are not empty.
	line, end int
	titles    []title
	delimiter rune
	// names are folded.
	names []string
}

type title struct {
	line int
	text string
}

// fold makes "Provider ID" and "provider_id" the same.
var fold = func() func(string) string {
	separators := strings.NewReplacer(" ", "", "\u00a0", "", "_", "", "-", "", "\ufeff", "")
	return func(name string) string { return separators.Replace(strings.ToLower(name)) }
}()

func findHeader(head string, layouts []Layout) (header, Layout, error) {
	var h header
	var nearest *Error
	most := 1
	for line := range strings.Lines(head) {
		h.line, h.end = h.line+1, h.end+len(line)
		for _, h.delimiter = range ",;\t|" {
			h.names, _ = newTable(strings.NewReader(line), h.delimiter).Read() // a title need not be CSV
			h.names = trimmed(h.names)
			for i, name := range h.names {
				h.names[i] = fold(name)
			}
			for _, layout := range layouts {
				missing := h.missing(layout.Columns)
				if len(missing) == 0 {
					return h, layout, nil
				}
				if other := layout.Lookalike; other != nil && len(h.missing(other.Columns)) == 0 {
					most = math.MaxInt
					nearest = &Error{h.line, fmt.Sprintf("this is %s: download %s instead, which has the columns %s", other.Name, layout.Name, listed(layout.Columns))}
				}
				if found := len(layout.Columns) - len(missing); found > most {
					most = found
					nearest = &Error{h.line, fmt.Sprintf("the header lacks %s, which %s needs", listed(missing), layout.Name)}
				}
			}
		}
		if strings.Trim(line, ",;|\" \t\r\n") != "" {
			h.titles = append(h.titles, title{h.line, line})
		}
	}
	if nearest != nil {
		return h, Layout{}, nearest
	}
	return h, Layout{}, &Error{Cause: whyNoHeader(head, layouts)}
}

func whyNoHeader(head string, layouts []Layout) string {
	switch {
	case strings.TrimSpace(head) == "":
		return "the file is empty"
	case strings.ContainsRune(head, 0):
		return "this is not text, or is UTF-16 with no byte-order mark: save it as CSV in UTF-8"
	}
	var wanted []string
	for _, layout := range layouts {
		wanted = append(wanted, fmt.Sprintf("%s (%s)", layout.Name, listed(layout.Columns)))
	}
	return "no line is the header of " + strings.Join(wanted, ", or of ") + ": is it another provider's report?"
}

func listed(columns []string) string {
	return strings.ReplaceAll(strings.Join(columns, ", "), "|", " or ")
}

func (h *header) missing(columns []string) []string {
	return slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return h.find(column) >= 0 })
}

// find returns a column's place, or -1.
func (h *header) find(column string) int {
	for name := range strings.SplitSeq(column, "|") {
		if i := slices.Index(h.names, fold(name)); i >= 0 {
			return i
		}
	}
	return -1
}
