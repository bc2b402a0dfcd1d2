package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/idem/idem/admin"
)

type forgetCmd struct {
	bulkFlags
	Caller    string    `xor:"whose" required:"" placeholder:"ID" help:"Forget this caller's requests, and the proxied calls that they made."`
	CallerKey callerKey `xor:"whose" required:"" placeholder:"KEY" help:"Do that for the caller who has this API key."`
	Order     string    `xor:"whose" required:"" placeholder:"MERCHANT/ORDER" help:"Forget this order's payments, refunds, events and webhooks."`
	Payout    string    `xor:"whose" required:"" placeholder:"MERCHANT/CASE" help:"Forget this payout's reply, events and webhooks."`
	Origin    string    `xor:"whose" required:"" placeholder:"ORIGIN" help:"Forget the replies to the proxied calls that have this origin, such as id:invoice-42."`
	Merchant  string    `placeholder:"NAME" help:"The merchant, if its name has a slash. --order or --payout is then given without it."`
	Reason    string    `default:"no reason given" placeholder:"TEXT" help:"Why, such as a ticket's number. It stays with each record."`
}

func (c *forgetCmd) Validate() error {
	if name := cmp.Or(c.Order, c.Payout); name != "" && c.Merchant == "" && !strings.Contains(name, "/") {
		return errors.New("--order is MERCHANT/ORDER, and --payout is MERCHANT/CASE")
	}
	return nil
}

func (c *forgetCmd) erasure() admin.Erasure {
	whose := admin.Erasure{Caller: cmp.Or(c.Caller, string(c.CallerKey)), Merchant: c.Merchant, Order: c.Order, Payout: c.Payout, Origin: c.Origin}
	if c.Merchant == "" && c.Payout != "" {
		whose.Merchant, whose.Payout, _ = strings.Cut(c.Payout, "/")
	} else if c.Merchant == "" {
		whose.Merchant, whose.Order, _ = strings.Cut(c.Order, "/")
	}
	return whose
}

func (c *forgetCmd) Run(ctx context.Context, out io.Writer) error {
	var left bool
	err := c.runBulk(ctx, out, "forgotten", func(records *admin.Service, bulk admin.Bulk) (admin.BulkResult, error) {
		result, err := records.Forget(ctx, c.erasure(), admin.Action{By: operatorName(c.By), Reason: c.Reason}, bulk)
		left = len(result.Skipped) > 0 || result.Incomplete
		return result, err
	})
	if errors.Is(err, admin.ErrNotFound) && c.Caller != "" {
		tell("if the gateway names callers by their API keys, use --caller-key")
	}
	if err == nil && left && c.Yes {
		return &exitError{errors.New("some data is left: run this again when those records are finished"), exitLeft}
	}
	return err
}
