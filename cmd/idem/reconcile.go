package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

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
	Provider string `required:"" placeholder:"NAME" help:"The NAME of a [provider.NAME] table."`
	File     string `arg:"" help:"The provider's report, or a plain CSV."`
	Apply    bool   `help:"Feed the findings to the state machine."`
	All      bool   `help:"List the rows that match, too. JSON and CSV always do."`
	CSV      string `name:"csv" placeholder:"OUT" help:"Also write the findings to this file."`
}

func (c *reconcileCmd) Run(ctx context.Context, out io.Writer) error {
	summary, err := c.run(ctx, out)
	if unreadable, ok := errors.AsType[*report.Error](err); ok {
		return &exitError{fmt.Errorf("%s: %w", c.File, unreadable), exitUnreadable}
	}
	switch {
	case err != nil:
		return &exitError{err, exitUnfinished}
	case summary.Differences > 0:
		return &exitError{fmt.Errorf("%s differs from the records", c.File), exitDifferences}
	default:
		return nil
	}
}

func (c *reconcileCmd) run(ctx context.Context, out io.Writer) (summary reconcile.Summary, err error) {
	file, err := c.open()
	if err != nil {
		return summary, err
	}
	defer file.Close()

	layouts, err := config.LoadLayouts(c.StoreFlags, c.Provider)
	if err != nil {
		return summary, err
	}
	need := config.ToLook
	if c.Apply {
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

	options := reconcile.Options{
		Apply:    c.Apply,
		Layouts:  layouts,
		Progress: func(stage string, done int) { tell("%s %s", humanize.Comma(int64(done)), stage) },
		Each: func(f reconcile.Finding) (err error) {
			for _, printer := range printers {
				err = errors.Join(err, printer.add(&f))
			}
			return err
		},
	}
	err = c.withServices(ctx, need, func(opened services) error {
		if opened.payments == nil {
			return errors.New("this store keeps no payments")
		}
		summary, err = reconcile.Run(ctx, opened.payments, c.Provider, file, options)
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

func (c *reconcileCmd) open() (*os.File, error) {
	info, err := os.Stat(c.File)
	if err != nil {
		return nil, &report.Error{Cause: errors.Unwrap(err).Error()}
	}
	if !info.Mode().IsRegular() {
		return nil, &report.Error{Cause: "it is not a regular file, which may have to be read twice"}
	}
	if target, err := os.Lstat(c.CSV); err == nil && (os.SameFile(info, target) || !target.Mode().IsRegular()) {
		return nil, errors.New("--csv must name a regular file, and not the report")
	}
	file, err := os.Open(c.File)
	if err != nil {
		return nil, &report.Error{Cause: errors.Unwrap(err).Error()}
	}
	return file, nil
}
