package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

const defaultListLimit = 100

type listCmd struct {
	operatorFlags
	filterFlags
	Status string       `group:"Filters" placeholder:"STATUS" help:"Only one status, such as failed or queued."`
	Reason admin.Reason `group:"Filters" placeholder:"REASON" help:"Only what needs attention for one reason, such as unknown."`

	Attention bool   `xor:"order" help:"Print what needs an operator, as incidents with money first."`
	CSV       bool   `name:"csv" help:"Print CSV."`
	Limit     *int   `placeholder:"N" help:"The most records to print, or 0 for all (default 100, and all with --attention or --csv)."`
	After     string `xor:"order" placeholder:"CURSOR" help:"Go on from where an earlier list ended."`
}

func (c *listCmd) Validate() error {
	switch {
	case c.Limit != nil && *c.Limit < 0:
		return errors.New("--limit is negative")
	case c.CSV && c.JSON:
		return errors.New("give one of --csv and --json")
	}
	return nil
}

// limit returns 0 for none.
func (c *listCmd) limit() int {
	switch {
	case c.Limit != nil:
		return *c.Limit
	case c.Attention || c.CSV:
		return 0
	default:
		return defaultListLimit
	}
}

func (c *listCmd) Run(ctx context.Context, out io.Writer) error {
	filter := c.filter(c.Status, c.Reason)
	return c.withAdmin(ctx, config.ToLook, func(records *admin.Service) error {
		if c.Attention {
			return c.listAttention(ctx, out, records, filter)
		}
		return c.listPages(ctx, c.printer(out), records, filter)
	})
}

func (c *listCmd) printer(out io.Writer) listPrinter {
	switch {
	case c.JSON:
		return &jsonPrinter{out: out}
	case c.CSV:
		return newCSVPrinter(out)
	default:
		return &tablePrinter{out: out}
	}
}

func (c *listCmd) listPages(ctx context.Context, printer listPrinter, records *admin.Service, filter admin.Filter) error {
	cursor := c.After
	for left := c.limit(); ; {
		page, err := records.List(ctx, filter, cursor, min(cmp.Or(left, admin.MaxPage), admin.MaxPage))
		if err != nil {
			return err
		}
		if err := printer.add(page.Items); err != nil {
			return err
		}
		if !page.More || left == len(page.Items) {
			warnIfIncomplete(page.Incomplete)
			return printer.end(page)
		}
		cursor = page.Next
		left = max(left-len(page.Items), 0)
	}
}

func (c *listCmd) listAttention(ctx context.Context, out io.Writer, records *admin.Service, filter admin.Filter) error {
	limit := 1 // The table has only the incidents.
	if c.JSON || c.CSV {
		limit = c.limit()
	}
	waiting, err := records.Attention(ctx, filter, limit)
	if err != nil {
		return err
	}
	warnIfIncomplete(waiting.Incomplete && filter != admin.Filter{})
	switch {
	case c.JSON:
		return printJSON(out, "", &waiting, "\n")
	case c.CSV:
		printer := newCSVPrinter(out)
		return cmp.Or(printer.add(waiting.Items), printer.end(admin.Page{More: waiting.More}))
	default:
		return printIncidents(out, waiting.Incidents)
	}
}

func warnIfIncomplete(incomplete bool) {
	if incomplete {
		tell("this may lack records of an earlier release, until a running server has indexed them all")
	}
}
