package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/idem/idem"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/store"
)

// operatorFlags are shared by the commands that work on a server's store.
type operatorFlags struct {
	config.StoreFlags
	Prefix string `placeholder:"NAME" help:"The application's prefix, if no --config gives it."`
	JSON   bool   `name:"json" help:"Print JSON."`
}

// withDeskFor runs do on the records of a store that exists, whether or not its server is running.
func (f *operatorFlags) withDeskFor(ctx context.Context, need config.Need, do func(*ops.Desk) error) error {
	settings, err := f.load(need)
	if err != nil {
		return err
	}
	return withStore(ctx, settings, func(plain store.Store) error {
		st := settings.Store.Seal(plain)
		var desk ops.Desk
		desk.Guard, err = idem.New(st, idem.Config{Caller: idem.SingleCaller})
		if db, ok := st.(store.Database); ok && err == nil {
			logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			desk.Payments, desk.Inbox, err = server.OpenRecords(db, settings, logger)
		}
		if err != nil {
			return err
		}
		return do(&desk)
	})
}

func (f *operatorFlags) load(need config.Need) (*config.Config, error) {
	settings, err := config.LoadRecords(f.StoreFlags, need)
	if errors.Is(err, config.ErrProviders) {
		tell("%s", strings.ReplaceAll(err.Error(), "\n", ": "))
	} else if err != nil {
		return nil, err
	}
	prefix := cmp.Or(f.Prefix, settings.Payments.Prefix)
	settings.Payments.Prefix, settings.Inbox.Prefix = prefix, prefix
	return settings, nil
}

// withStore says which store it opened, since an empty list from the wrong one looks like good news.
func withStore(ctx context.Context, settings *config.Config, do func(plain store.Store) error) error {
	plain, err := settings.Store.OpenExisting(ctx)
	if err != nil {
		return &exitError{err, exitStore}
	}
	if prefix := settings.Payments.Prefix; prefix != "" {
		tell("store %s, prefix %q", settings.Store, prefix)
	} else {
		tell("store %s", settings.Store)
	}
	return errors.Join(do(plain), plain.Close())
}

// tell writes a line for the person, beside the output that a script may read.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "idem:", harmless(fmt.Sprintf(format, args...)))
}
