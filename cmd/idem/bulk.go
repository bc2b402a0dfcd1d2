package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

// bulkFlags are shared by the commands that can change many records.
type bulkFlags struct {
	operatorFlags
	By  string `placeholder:"NAME" help:"Who does it (default: your user name)."`
	Yes bool   `help:"Make the changes. Without it, a command for many records only prints what it would do."`
}

// runBulk shows the progress of an action, and prints its result even if it stops halfway. outcome
// says what the action makes of a record, such as "retried".
func (f *bulkFlags) runBulk(ctx context.Context, out io.Writer, outcome string, do func(*admin.Service, admin.Bulk) (admin.BulkResult, error)) error {
	return f.withAdmin(ctx, config.ToChange, func(records *admin.Service) error {
		bar := newProgressBar("records")
		result, err := do(records, admin.Bulk{Apply: f.Yes, Progress: bar.update})
		bar.end()
		if err != nil && result.Done == 0 {
			return err
		}
		if err != nil {
			err = fmt.Errorf("stopped halfway, so run the same command again: %w", err)
		}
		warnIfIncomplete(result.Incomplete)
		if f.JSON {
			return errors.Join(err, printJSON(out, "", &result, "\n"))
		}
		return errors.Join(err, printBulkResult(out, &result, outcome))
	})
}

// shownIDs is how many skipped records are named for each cause. JSON has more.
const shownIDs = 10

func printBulkResult(out io.Writer, result *admin.BulkResult, outcome string) error {
	if !result.Applied {
		outcome = "would be " + outcome
	}
	table := newTable(out)
	fmt.Fprintln(table, humanize.Comma(result.Done), outcome)
	for _, cause := range result.Causes {
		printRow(table, "", humanize.Comma(cause.Count), cause.Text)
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(table, "%s skipped, since %s\n", humanize.Comma(skipped.Count), harmless(skipped.Text))
		shown := skipped.IDs[:min(len(skipped.IDs), shownIDs)]
		for _, id := range shown {
			printRow(table, "", id)
		}
		if more := skipped.Count - int64(len(shown)); more > 0 {
			printRow(table, "", "and "+humanize.Comma(more)+" more")
		}
	}
	if result.Unchanged > 0 {
		fmt.Fprintln(table, humanize.Comma(result.Unchanged), "needed no change")
	}
	if !result.Applied && result.Done > 0 {
		fmt.Fprintln(table, "\n"+strings.TrimSpace(result.Warning+"\nNothing has been changed. Add --yes to do it."))
	}
	return table.Flush()
}
