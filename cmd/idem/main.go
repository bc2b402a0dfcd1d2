// Command idem makes money move once. It serves the gateway, the payments API and the webhook inbox,
// and lets an operator settle what they cannot.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"
)

type commands struct {
	Demo         demoCmd         `cmd:"" help:"Show a shop charge twice without idem, and once with it."`
	Serve        serveCmd        `cmd:"" help:"Serve the gateway, the outbound proxy, payments, webhooks and the console."`
	List         listCmd         `cmd:"" help:"List payments, refunds, payouts, differences, proxied calls, requests and events."`
	Show         showCmd         `cmd:"" help:"Find a record, and print its history."`
	Resolve      resolveCmd      `cmd:"" help:"Settle a record that needs attention, or many with --all."`
	Retry        retryCmd        `cmd:"" help:"Look a payment, a refund or a payout up now, or deliver an event again."`
	Forget       forgetCmd       `cmd:"" help:"Erase the personal data of a caller, an order, a payout or proxied calls."`
	Destinations destinationsCmd `cmd:"" help:"List or remove the destinations that events wait for."`
	Reconcile    reconcileCmd    `cmd:"" help:"Compare a provider's settlement report, or its API, with the records."`
	Backup       backupCmd       `cmd:"" help:"Write a running store to a SQLite file."`
	Copy         copyCmd         `cmd:"" help:"Move every record to another store."`
	Reseal       resealCmd       `cmd:"" help:"Encrypt stored records with the newest of store_keys."`
	Migrations   migrationsCmd   `cmd:"" help:"Print PostgreSQL's schema as SQL, to apply it yourself."`
	Simulate     simulateCmd     `cmd:"" help:"Run a simulated payment provider, for tests."`
	Check        checkCmd        `cmd:"" help:"Test whether an API, in any language, moves money only once."`
	Version      versionCmd      `cmd:"" help:"Print the version."`

	Completion kongplete.InstallCompletions `cmd:"" help:"Print the completion script for your shell: bash, zsh or fish."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once

	parser := newParser(ctx)
	kongplete.Complete(parser)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	command.FatalIfErrorf(command.Run())
}

func newParser(ctx context.Context) *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("idem"), kong.Description("idem makes money move once."), kong.ShortUsageOnError(), simulateVars,
		kong.BindTo(ctx, (*context.Context)(nil)), kong.BindTo(os.Stdout, (*io.Writer)(nil)))
}
