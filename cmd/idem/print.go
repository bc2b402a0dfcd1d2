package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf16"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/operator"
)

func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func printRecords(out io.Writer, records ...admin.Record) error {
	table := newTable(out)
	for i := range records {
		if i > 0 {
			fmt.Fprintln(table, "\n"+strings.Repeat("─", 40))
		}
		printRecord(table, &records[i])
	}
	return table.Flush()
}

func printRecord(table *tabwriter.Writer, r *admin.Record) {
	for _, field := range [][2]string{
		{"id", r.ID}, {"kind", string(r.Kind)}, {"what", r.What}, {"status", r.Status}, {"result", r.Result},
		{"attention", reasonsOf(&r.Item)}, {"why", r.Why}, {"what to do", r.Advice},
		{"amount", admin.FormatMoney(r.Money)}, {"provider", r.Provider}, {"merchant", r.Merchant}, {"order", r.Order},
		{"route", r.Route}, {"event ID", r.EventID}, {"destination", r.Destination},
		{"since", when(r.Since)}, {"version", strconv.FormatInt(int64(r.Version), 10)},
	} {
		if field[1] != "" {
			printRow(table, field[:]...)
		}
	}
	for _, field := range r.Fields {
		printRow(table, field.Name, field.Value)
	}
	for _, part := range r.Parts {
		facts := []string{admin.FormatMoney(part.Money), part.Status, part.ProviderID, part.Note}
		printRow(table, strings.TrimSpace(part.Type+" "+part.Name), strings.Join(strings.Fields(strings.Join(facts, " ")), " "))
	}
	if len(r.History) > 0 {
		fmt.Fprintln(table, "\nHistory")
	}
	for _, e := range r.History {
		printRow(table, "", when(e.At), strings.TrimSpace(e.Source+" "+e.By), e.Status, e.What)
	}
	if len(r.Related) > 0 {
		fmt.Fprintln(table, "\nRelated records")
	}
	for _, item := range r.Related {
		printRow(table, "", item.ID, item.Status, item.What)
	}
	reply := "The provider's last reply"
	if r.Kind == admin.Request {
		reply = "Stored response"
	}
	for _, block := range [][2]string{{reply, r.Reply}, {"Payload", string(r.Payload)}, {"Payload of the first event with this identity", string(r.First)}} {
		if block[1] != "" {
			fmt.Fprintln(table, "\n"+block[0])
		}
		for line := range strings.Lines(block[1]) {
			printRow(table, "", strings.TrimRight(line, "\r\n"))
		}
	}
	if len(r.Choices) > 0 {
		fmt.Fprintln(table, "\nChoices for idem resolve")
	}
	for _, choice := range r.Choices {
		printRow(table, "", "--as "+string(choice.As), choice.Effect)
	}
}

func reasonsOf(item *admin.Item) string { return operator.JoinReasons(item.Reasons) }

func when(t time.Time) string { return operator.FormatTime(t) }

// printRow leaves it to the table's Flush to report a failed write.
func printRow(table *tabwriter.Writer, cells ...string) {
	for i, cell := range cells {
		cells[i] = harmless(cell)
	}
	fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func harmless(text string) string { return operator.Printable(text) }

func printJSON[T any](out io.Writer, before string, value *T, after string) error {
	encoded, err := json.Marshal(value)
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
