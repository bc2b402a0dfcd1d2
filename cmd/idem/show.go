package main

import (
	"context"
	"fmt"
	"io"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

type showCmd struct {
	operatorFlags
	ID string `arg:"" help:"A request's ID, or a client's key, which several callers may have used."`
}

func (c *showCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withStore(ctx, func(_ store.Store, guard *idem.Guard) error {
		found, err := guard.Find(ctx, c.ID)
		switch {
		case err != nil:
			return err
		case len(found) == 0:
			return fmt.Errorf("no request has the ID or key %q", c.ID)
		case !c.JSON:
			return printDetails(out, found...)
		}
		return printItems(out, func(yield func(idem.Request, error) bool) {
			for _, request := range found {
				if !yield(request, nil) {
					return
				}
			}
		})
	})
}
