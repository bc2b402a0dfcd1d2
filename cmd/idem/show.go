package main

import (
	"context"
	"io"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/internal/ops"
)

type showCmd struct {
	operatorFlags
	Text string `arg:"" help:"An ID, an order or MERCHANT/ORDER, a client's key, a reference, or the provider's ID for a payment, a refund or an event."`
}

func (c *showCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withDeskFor(ctx, config.ToLook, func(desk *ops.Desk) error {
		found, err := desk.Show(ctx, c.Text)
		if err != nil {
			return deskError(err)
		}
		if len(found) == ops.MaxFound {
			tell("only %d are shown: give an ID, or MERCHANT/ORDER", ops.MaxFound)
		}
		if c.JSON {
			return printJSON(out, "", &ops.Found{Items: found}, "\n")
		}
		return printRecords(out, found...)
	})
}
