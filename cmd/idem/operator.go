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
	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store"
)

// operatorFlags are shared by the commands that work on a server's store.
type operatorFlags struct {
	config.StoreFlags
	Prefix string `placeholder:"NAME" help:"The application's prefix, if no --config gives it."`
	JSON   bool   `name:"json" help:"Print JSON."`
}

// services are those of a server, which are not run. Only guard and calls are there if the store holds only requests.
type services struct {
	guard      *idem.Guard
	payments   *payment.Service
	inbox      *inbox.Inbox
	reconciler *reconcile.Service
	calls      claim.Calls
}

// withServices runs do on a store that exists, whether or not its server is running.
func (f *operatorFlags) withServices(ctx context.Context, need config.Need, do func(services) error) error {
	settings, err := f.load(need)
	if err != nil {
		return err
	}
	return withStore(ctx, settings, func(plain store.Store) error {
		st := settings.Store.Seal(plain)
		opened := services{calls: claim.Calls{Store: st}}
		opened.guard, err = idem.New(st, idem.Config{Caller: idem.SingleCaller, Prefix: settings.Payments.Prefix})
		if err == nil {
			// A running guard would rewrite an earlier release's records, even for a command that only reads.
			err = opened.guard.Shutdown(ctx)
		}
		if db, ok := st.(store.Database); ok && err == nil {
			logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			opened.payments, opened.inbox, err = server.OpenRecords(db, settings, logger)
			opened.reconciler = reconcile.New(db, opened.payments, reconcile.Config{Prefix: settings.Payments.Prefix, Inbox: opened.inbox, Logger: logger})
		}
		if err != nil {
			return err
		}
		return do(opened)
	})
}

// withAdmin runs do on the records of every kind, and gives its error an exit code.
func (f *operatorFlags) withAdmin(ctx context.Context, need config.Need, do func(*admin.Service) error) error {
	return f.withServices(ctx, need, func(opened services) error {
		return withExitCode(do(admin.New(opened.guard, opened.payments, opened.inbox, opened.reconciler, opened.calls)))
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
