package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/store"
)

type backupCmd struct {
	config.StoreFlags
	File string `arg:"" help:"The SQLite file to create."`
}

func (c *backupCmd) Run(ctx context.Context, out io.Writer) error {
	source, err := config.LoadStore(c.StoreFlags)
	if err != nil {
		return err
	}
	return transferFrom(ctx, out, source.Location, func(from store.Store, progress stores.Progress) (int64, error) {
		return stores.Backup(ctx, from, c.File, progress)
	})
}

type copyCmd struct {
	From string `required:"" placeholder:"URL" help:"The store to read, which no instance may be using."`
	To   string `required:"" placeholder:"URL" help:"An empty SQLite or PostgreSQL store, which is created if need be."`
}

func (c *copyCmd) Run(ctx context.Context, out io.Writer) error {
	source, err := stores.Parse(c.From, "")
	if err != nil {
		return fmt.Errorf("--from %w", err)
	}
	target, err := stores.Parse(c.To, "")
	if err != nil {
		return fmt.Errorf("--to %w", err)
	}
	// Opening a Redis would already mark it as this release's.
	if (stores.Config{Location: target}).RequestsOnly() {
		return &exitError{errors.New("--to must be SQLite or PostgreSQL"), exitStore}
	}
	return transferFrom(ctx, out, source, func(from store.Store, progress stores.Progress) (int64, error) {
		to, err := openTarget(ctx, target)
		if err != nil {
			return 0, err
		}
		count, err := stores.Copy(ctx, from, to, progress)
		if errors.Is(err, store.ErrNotEmpty) {
			err = fmt.Errorf("--to %s: %w", target, err)
		}
		return count, errors.Join(err, to.Close())
	})
}

// openTarget creates a store if need be, but migrates none. That would stop the servers of an
// earlier release, if their store was named by mistake.
func openTarget(ctx context.Context, target stores.Location) (stores.Store, error) {
	to, err := target.OpenExisting(ctx)
	if errors.Is(err, store.ErrNoStore) {
		return target.Open(ctx)
	}
	return to, err
}

// transferFrom runs a backup or a copy with a progress bar, and says how it ended.
func transferFrom(ctx context.Context, out io.Writer, source stores.Location, run func(store.Store, stores.Progress) (int64, error)) error {
	from, err := source.OpenExisting(ctx)
	if err != nil {
		return &exitError{err, exitStore}
	}
	defer from.Close()
	tell("store %s", source)

	bar := newProgressBar("")
	count, err := run(from, func(stage string, done, total int64) {
		bar.unit = stage
		bar.update(done, total)
	})
	bar.end()
	switch {
	case errors.Is(err, stores.ErrStillWritten), errors.Is(err, store.ErrNotEmpty):
		return &exitError{err, exitRefused}
	case err != nil:
		return &exitError{err, exitStore}
	}
	_, err = fmt.Fprintf(out, "%s records copied and checked\n", humanize.Comma(count))
	return err
}
