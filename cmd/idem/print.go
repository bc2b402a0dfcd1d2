package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf16"

	"github.com/idem/idem"
)

// tablePage bounds the rows that are held in order to align them.
const tablePage = 1000

func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func printTable(out io.Writer, requests iter.Seq2[idem.Request, error]) error {
	table := newTable(out)
	printRow(table, "ID", "STATE", "FIRST SEEN", "CALLER", "KEY", "REQUEST", "DOUBT")
	rows := 0
	for r, err := range requests {
		if rows++; err == nil && rows%tablePage == 0 {
			err = table.Flush()
		}
		if err != nil {
			return cmp.Or(table.Flush(), err)
		}
		printRow(table, r.ID, r.State, when(r.FirstSeen), r.Caller, r.Key, r.Target, r.Doubt)
	}
	return table.Flush()
}

func printDetails(out io.Writer, requests ...idem.Request) error {
	table := newTable(out)
	for i, r := range requests {
		if i > 0 {
			printRow(table)
		}
		for _, field := range [][2]string{
			{"id", r.ID}, {"version", fmt.Sprint(r.Version)}, {"state", r.State}, {"doubt", r.Doubt},
			{"request", r.Target}, {"prefix", r.Prefix}, {"caller", r.Caller}, {"namespace", r.Namespace}, {"key", r.Key},
			{"origin", r.Origin}, {"resumable", strconv.FormatBool(r.Resumable)},
			{"first seen", when(r.FirstSeen)}, {"expires", when(r.Expires)},
		} {
			if field[1] != "" {
				printRow(table, field[:]...)
			}
		}
		if r.Status != 0 {
			printRow(table, "status", strconv.Itoa(r.Status))
		}
		for _, action := range r.Actions {
			printRow(table, "resolved", fmt.Sprintf("%s as %s by %s: %s", when(action.At), action.As, action.By, action.Reason))
		}
	}
	return table.Flush()
}

func when(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

// printRow quotes any cell that could move a terminal's cursor or forge a row.
// The table's Flush reports a failed write.
func printRow(table *tabwriter.Writer, cells ...string) {
	for i, cell := range cells {
		if quoted := strconv.Quote(cell); len(quoted) != len(cell)+2 {
			cells[i] = quoted
		}
	}
	fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

// printItems prints {"items": [...]} as the requests come.
func printItems(out io.Writer, requests iter.Seq2[idem.Request, error]) error {
	if _, err := io.WriteString(out, `{"items":[`); err != nil {
		return err
	}
	before := "\n"
	for request, err := range requests {
		if err == nil {
			err = printJSON(out, before, &request, "")
		}
		if err != nil {
			return err
		}
		before = ",\n"
	}
	_, err := io.WriteString(out, "]}\n")
	return err
}

// item is a record in JSON. Its reason is set if it needs attention.
type item struct {
	*idem.Request
	Kind   string `json:"kind"`
	Reason string `json:"reason,omitempty"`
}

func printJSON(out io.Writer, before string, request *idem.Request, after string) error {
	record := item{Request: request, Kind: "request"}
	if request.Doubt != "" {
		record.Reason = "unknown"
	}
	encoded, err := json.Marshal(record)
	if err != nil {
		return err
	}
	// JSON allows controls and direction marks that a terminal would obey.
	text := []byte(before)
	for _, r := range string(encoded) {
		if strconv.IsPrint(r) {
			text = append(text, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	_, err = out.Write(append(text, after...))
	return err
}
