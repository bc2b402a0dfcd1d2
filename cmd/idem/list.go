package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/store"
)

type listCmd struct {
	operatorFlags
	Attention bool     `xor:"order" help:"Only those that need an operator, oldest first."`
	Kind      ops.Kind `enum:",request,payment,refund,event" default:"" placeholder:"KIND" help:"Only those of one kind: request, payment, refund or event."`
	Limit     *int     `placeholder:"N" help:"The most to print, or 0 for all (default 100, and all with --attention)."`
	After     string   `xor:"order" placeholder:"CURSOR" help:"Go on from where an earlier list ended."`
}

func (c *listCmd) Validate() error {
	if c.Limit != nil && *c.Limit < 0 {
		return errors.New("--limit is negative")
	}
	return nil
}

func (c *listCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withDeskFor(ctx, config.ToLook, func(desk *ops.Desk) error {
		left := 100
		if c.Limit != nil {
			left = *c.Limit
		} else if c.Attention {
			left = 0
		}
		printer := listPrinter{out: out, json: c.JSON}
		for all := left == 0; ; {
			page, err := c.page(ctx, desk, left)
			if err != nil {
				return deskError(err)
			}
			if err := printer.add(page.Items); err != nil {
				return err
			}
			if !all {
				left -= len(page.Items)
			}
			if c.After = page.Next; c.After == "" || !all && left == 0 {
				return printer.end(page)
			}
		}
	})
}

func (c *listCmd) page(ctx context.Context, desk *ops.Desk, limit int) (ops.Page, error) {
	switch {
	case !c.Attention:
		return desk.List(ctx, c.Kind, c.After, min(cmp.Or(limit, store.MaxPage), store.MaxPage))
	case c.Kind == "":
		return desk.Attention(ctx, limit)
	}
	page, err := desk.Attention(ctx, 0)
	page.Items = slices.DeleteFunc(page.Items, func(item ops.Item) bool { return item.Kind != c.Kind })
	if page.More = limit > 0 && len(page.Items) > limit; page.More {
		page.Items = page.Items[:limit]
	}
	return page, err
}
