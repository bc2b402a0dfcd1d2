package main

import (
	"context"
	"io"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

type listCmd struct {
	operatorFlags
	Attention bool `help:"Only those that need an operator, longest waiting first."`
}

func (c *listCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withStore(ctx, func(st store.Store, guard *idem.Guard) error {
		requests := claim.ListAll(ctx, st)
		if c.Attention {
			requests = guard.Unknown(ctx)
		}
		if c.JSON {
			return printItems(out, requests)
		}
		return printTable(out, requests)
	})
}
