package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
)

// The exit codes of reconcile. No failure may pass for a result.
const (
	exitDifferences = 1
	exitUnreadable  = 2
	exitUnfinished  = 3
)

type reconcileCmd struct {
	operatorFlags
	Provider string   `required:"" placeholder:"NAME" help:"The NAME of a [provider.NAME] table."`
	File     string   `arg:"" optional:"" help:"The provider's report, a plain CSV, or - for standard input. With none, the provider's API is read."`
	Since    timeFlag `placeholder:"TIME" help:"With no file: where to start, as a time or an age such as 7d."`
	Until    timeFlag `placeholder:"TIME" help:"With no file: where to end. The default is now."`
	OnlyOwn  bool     `help:"Leave out the payments that idem did not make."`
	Apply    bool     `help:"Feed the findings to the state machine."`
	All      bool     `help:"List the rows that match, too. JSON and CSV always do."`
	CSV      string   `name:"csv" placeholder:"OUT" help:"Also write the findings to this file."`
}

func (c *reconcileCmd) Validate() error {
	hasSince, hasUntil := !time.Time(c.Since).IsZero(), !time.Time(c.Until).IsZero()
	if c.File == "" && !hasSince {
		return errors.New("give a file, or --since to read the provider's API")
	}
	if c.File != "" && (hasSince || hasUntil) {
		return errors.New("--since and --until are for the provider's API, and a file has its own dates")
	}
	return nil
}

// source names what the records are compared with.
func (c *reconcileCmd) source() string {
	if c.File == "-" {
		return "standard input"
	}
	return cmp.Or(c.File, c.Provider)
}

func (c *reconcileCmd) Run(ctx context.Context, out io.Writer) error {
	summary, err := c.run(ctx, out)
	if unreadable, ok := errors.AsType[*report.Error](err); ok {
		return &exitError{fmt.Errorf("%s: %w", c.source(), unreadable), exitUnreadable}
	}
	switch {
	case err != nil:
		return &exitError{err, exitUnfinished}
	case summary.Differences > 0:
		return &exitError{fmt.Errorf("%s differs from the records", c.source()), exitDifferences}
	default:
		return nil
	}
}

func (c *reconcileCmd) run(ctx context.Context, out io.Writer) (summary reconcile.Summary, err error) {
	if target, err := os.Lstat(c.CSV); err == nil && (!target.Mode().IsRegular() || isFile(c.File, target)) {
		return summary, errors.New("--csv must name a regular file, and not the report")
	}
	options, err := config.LoadReconcile(c.StoreFlags, c.Provider)
	if err != nil {
		return summary, err
	}
	need := config.ToLook
	if c.File == "" {
		need = config.ToAsk
	} else if c.Apply {
		need = config.ToChange
	}

	buffered := bufio.NewWriter(out)
	printers := []findingPrinter{&findingTable{table: newTable(buffered), all: c.All}}
	if c.JSON {
		printers[0] = &findingJSON{out: buffered}
	}
	// The CSV takes its name only when it is whole.
	var draft *os.File
	if c.CSV != "" {
		if draft, err = os.CreateTemp(filepath.Dir(c.CSV), ".idem-*.csv"); err != nil {
			return summary, fmt.Errorf("--csv: %w", err)
		}
		defer os.Remove(draft.Name())
		defer draft.Close()
		printers = append(printers, newFindingCSV(draft))
	}

	options.Apply = c.Apply
	options.OnlyOwn = options.OnlyOwn || c.OnlyOwn
	options.Progress = func(stage string, done int) { tell("%s %s", humanize.Comma(int64(done)), stage) }
	options.Each = func(f reconcile.Finding) (err error) {
		for _, printer := range printers {
			err = errors.Join(err, printer.add(&f))
		}
		return err
	}

	err = c.withServices(ctx, need, func(opened services) error {
		if opened.payments == nil {
			return errors.New("this store keeps no payments")
		}
		summary, err = c.compare(ctx, opened, options)
		return err
	})
	if err != nil {
		return summary, err
	}
	for _, printer := range printers {
		err = errors.Join(err, printer.end(&summary))
	}
	if draft != nil && err == nil {
		if err = draft.Close(); err == nil {
			err = os.Rename(draft.Name(), c.CSV)
		}
	}
	return summary, errors.Join(err, buffered.Flush())
}

func (c *reconcileCmd) compare(ctx context.Context, opened services, options reconcile.Options) (reconcile.Summary, error) {
	if c.File == "" {
		return opened.reconciler.Fetch(ctx, c.Provider, time.Time(c.Since), cmp.Or(time.Time(c.Until), time.Now()), options)
	}
	if c.File == "-" {
		return reconcile.RunStream(ctx, opened.payments, c.Provider, os.Stdin, options)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return reconcile.Summary{}, &report.Error{Cause: errors.Unwrap(err).Error()}
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return reconcile.RunStream(ctx, opened.payments, c.Provider, file, options)
	}
	return reconcile.Run(ctx, opened.payments, c.Provider, file, options)
}

func isFile(name string, info os.FileInfo) bool {
	named, err := os.Stat(name)
	return err == nil && os.SameFile(named, info)
}
