package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/reconcile"
)

// findingPrinter prints findings as they come.
type findingPrinter interface {
	add(*reconcile.Finding) error
	end(*reconcile.Summary) error
}

// alignedFindings bounds the rows that are held in order to align them.
const alignedFindings = 1000

type findingTable struct {
	table   *tabwriter.Writer
	all     bool
	printed int
}

func (p *findingTable) add(f *reconcile.Finding) error {
	if f.Outcome == reconcile.Matched && !p.all {
		return nil
	}
	if p.printed++; p.printed == 1 {
		printRow(p.table, "FINDING", "LINE", "TYPE", "ORDER", "STATUS", "THERE", "HERE", "PROVIDER ID", "NOTE")
	}
	amount := func(m provider.Money) string { return cmp.Or(strings.TrimSpace(major(m)+" "+m.Currency), "-") }
	note := cmp.Or(f.Note, "-")
	if f.Applied {
		note = "applied: " + note
	}
	printRow(p.table, spoken(f.Outcome), cmp.Or(lineOf(f), "-"), spoken(f.Type), cmp.Or(f.Order, "-"), cmp.Or(string(f.Status), "-"),
		amount(f.There), amount(f.Here), cmp.Or(f.ProviderID, f.Reference), note)
	if p.printed%alignedFindings == 0 {
		return p.table.Flush()
	}
	return nil
}

func (p *findingTable) end(s *reconcile.Summary) error {
	if p.printed > 0 {
		printRow(p.table)
	}
	read := fmt.Sprintf("Read %s as %s", rowCount(s.Rows), s.Layout)
	if !s.From.IsZero() {
		read += fmt.Sprintf(", %s to %s", s.From.Format(time.DateOnly), s.Until.Add(-time.Second).Format(time.DateOnly))
	}
	printRow(p.table, read+".")
	for _, outcome := range reconcile.Outcomes() {
		if n := s.Counts[outcome]; n > 0 || outcome == reconcile.Matched {
			printRow(p.table, "", spoken(outcome), strconv.Itoa(n))
		}
	}
	if s.Applied > 0 {
		printRow(p.table, "", "applied", strconv.Itoa(s.Applied))
	}
	if len(s.Totals) > 0 {
		printRow(p.table, "Totals")
	}
	for _, total := range s.Totals {
		own := ""
		if total.Rows > 0 {
			own = rowCount(total.Rows)
		}
		printRow(p.table, "", total.Name, cmp.Or(strings.TrimSpace(total.Sum+" "+total.Currency), "-"), own)
	}
	return p.table.Flush()
}

func rowCount(n int) string {
	if n == 1 {
		return "1 row"
	}
	return strconv.Itoa(n) + " rows"
}

func spoken[T ~string](name T) string { return strings.ReplaceAll(string(name), "_", " ") }

func major(m provider.Money) string {
	if m.Currency == "" {
		return ""
	}
	return m.Major()
}

func lineOf(f *reconcile.Finding) string {
	if f.Line == 0 {
		return ""
	}
	return strconv.Itoa(f.Line)
}

// findingJSON prints {"findings": [...], "summary": {...}}.
type findingJSON struct {
	out   io.Writer
	begun bool
}

func (p *findingJSON) add(f *reconcile.Finding) error {
	before := ",\n"
	if !p.begun {
		before, p.begun = "{\"findings\":[\n", true
	}
	return printJSON(p.out, before, f, "")
}

func (p *findingJSON) end(s *reconcile.Summary) error {
	before := "],\n\"summary\":"
	if !p.begun {
		before = `{"findings":[` + before
	}
	return printJSON(p.out, before, s, "}\n")
}

type findingCSV struct{ table *csv.Writer }

func newFindingCSV(out io.Writer) *findingCSV {
	p := &findingCSV{csv.NewWriter(out)}
	_ = p.table.Write([]string{ // end reports a failed write
		"finding", "line", "type", "merchant", "order", "id", "status", "provider_id", "reference",
		"amount_there", "currency_there", "amount_here", "currency_here", "date", "applied", "note",
	})
	return p
}

func (p *findingCSV) add(f *reconcile.Finding) error {
	text := operator.SpreadsheetText
	return p.table.Write([]string{
		string(f.Outcome), lineOf(f), string(f.Type), text(f.Merchant), text(f.Order), text(f.ID), string(f.Status), text(f.ProviderID), text(f.Reference),
		major(f.There), f.There.Currency, major(f.Here), f.Here.Currency, when(f.Date), strconv.FormatBool(f.Applied), f.Note,
	})
}

func (p *findingCSV) end(*reconcile.Summary) error {
	p.table.Flush()
	return p.table.Error()
}
