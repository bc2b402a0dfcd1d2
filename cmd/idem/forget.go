package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/idem/idem/admin"
)

type forgetCmd struct {
	bulkFlags
	Caller   string `xor:"whose" required:"" placeholder:"ID" help:"Forget this caller's requests."`
	Order    string `xor:"whose" required:"" placeholder:"MERCHANT/ORDER" help:"Forget this order's payments, refunds, events and webhooks."`
	Origin   string `xor:"whose" required:"" placeholder:"ORIGIN" help:"Forget the replies to the proxied calls that have this origin, such as id:invoice-42."`
	Merchant string `placeholder:"NAME" help:"The merchant, if its name has a slash. --order is then the order alone."`
	Reason   string `default:"no reason given" placeholder:"TEXT" help:"Why, such as a ticket's number. It stays with each record."`
}

func (c *forgetCmd) Validate() error {
	if c.Order != "" && c.Merchant == "" && !strings.Contains(c.Order, "/") {
		return errors.New("--order is MERCHANT/ORDER")
	}
	return nil
}

func (c *forgetCmd) Run(ctx context.Context, out io.Writer) error {
	whose := admin.Erasure{Caller: c.Caller, Merchant: c.Merchant, Order: c.Order, Origin: c.Origin}
	if whose.Merchant == "" {
		whose.Merchant, whose.Order, _ = strings.Cut(c.Order, "/")
	}
	var left bool
	err := c.runBulk(ctx, out, "forgotten", func(records *admin.Service, bulk admin.Bulk) (admin.BulkResult, error) {
		result, err := records.Forget(ctx, whose, admin.Action{By: operatorName(c.By), Reason: c.Reason}, bulk)
		left = len(result.Skipped) > 0 || result.Incomplete
		return result, err
	})
	if err == nil && left && c.Yes {
		return &exitError{errors.New("some data is left: run this again when those records are finished"), exitLeft}
	}
	return err
}
