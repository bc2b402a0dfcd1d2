package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/idem/idem/admin"
)

// listPrinter prints a list a page at a time, so that a long one needs little memory.
type listPrinter interface {
	add([]admin.Item) error
	end(last admin.Page) error
}

type tablePrinter struct {
	out   io.Writer
	begun bool
}

func (p *tablePrinter) add(items []admin.Item) error {
	table := newTable(p.out)
	if !p.begun && len(items) > 0 {
		printRow(table, "ID", "KIND", "STATUS", "ATTENTION", "SINCE", "AMOUNT", "WHAT")
		p.begun = true
	}
	for _, item := range items {
		printRow(table, item.ID, string(item.Kind), item.Status, cmp.Or(reasonsOf(&item), "-"), when(item.Since), cmp.Or(admin.FormatMoney(item.Money), "-"), item.What)
	}
	return table.Flush()
}

func (p *tablePrinter) end(last admin.Page) error {
	if !p.begun {
		tell("there are none")
	}
	tellIfMore(last)
	return nil
}

func tellIfMore(last admin.Page) {
	if last.Next != "" {
		tell("there are more: add --after %s", last.Next)
	} else if last.More {
		tell("there are more: raise --limit")
	}
}

// jsonPrinter prints all pages as one [admin.Page].
type jsonPrinter struct {
	out   io.Writer
	begun bool
}

func (p *jsonPrinter) add(items []admin.Item) error {
	for _, item := range items {
		before := ",\n"
		if !p.begun {
			before = "{\"items\":[\n"
			p.begun = true
		}
		if err := printJSON(p.out, before, &item, ""); err != nil {
			return err
		}
	}
	return nil
}

func (p *jsonPrinter) end(last admin.Page) error {
	last.Items = []admin.Item{}
	var page strings.Builder
	if err := printJSON(&page, "", &last, "\n"); err != nil {
		return err
	}
	rest := page.String()
	if p.begun {
		rest = strings.TrimPrefix(rest, `{"items":[`)
	}
	_, err := io.WriteString(p.out, rest)
	return err
}

type csvPrinter struct{ rows *admin.CSV }

func newCSVPrinter(out io.Writer) *csvPrinter { return &csvPrinter{admin.NewCSV(out)} }

func (p *csvPrinter) add(items []admin.Item) error { return p.rows.Write(items) }

func (p *csvPrinter) end(last admin.Page) error {
	tellIfMore(last)
	return nil
}

func printIncidents(out io.Writer, incidents []admin.Incident) error {
	if len(incidents) == 0 {
		tell("nothing needs attention")
		return nil
	}
	table := newTable(out)
	printRow(table, "COUNT", "KIND", "REASON", "WHERE", "SINCE", "RECORDS")
	for _, incident := range incidents {
		where := cmp.Or(incident.Route, incident.Destination, incident.Provider, "-")
		if incident.OtherRoutes > 0 {
			where = strconv.Itoa(incident.OtherRoutes) + " other routes"
		}
		records := "idem list " + flagsOf(incident.Filter)
		if only := incident.Example; only != nil && incident.Count == 1 {
			records = strings.TrimSpace(fmt.Sprintf("%s  %s", only.ID, admin.FormatMoney(only.Money)))
		}
		printRow(table, humanize.Comma(incident.Count), string(incident.Kind), string(incident.Reason), where, cmp.Or(when(incident.Since), "-"), records)
	}
	return table.Flush()
}
