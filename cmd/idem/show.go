package main

import (
	"context"
	"io"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

type showCmd struct {
	operatorFlags
	Text string `arg:"" help:"An ID, an order or MERCHANT/ORDER, a payout's case, a client's key, a proxied call's name or origin, a reference, or any ID that the provider shows for a payment, a refund, a payout or an event."`
}

func (c *showCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withAdmin(ctx, config.ToLook, func(records *admin.Service) error {
		found, err := records.Show(ctx, c.Text)
		if err != nil {
			return err
		}
		if found.More {
			tell("only %d are shown: give an ID, or MERCHANT/ORDER", admin.MaxFound)
		}
		if c.JSON {
			return printJSON(out, "", &found, "\n")
		}
		return printRecords(out, found.Items...)
	})
}
