package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
)

type resealCmd struct{ operatorFlags }

func (c *resealCmd) Run(ctx context.Context, out io.Writer) error {
	settings, err := c.load(config.ToLook)
	if err != nil {
		return err
	}
	if settings.Store.Keys == nil {
		return errors.New("there is no key to encrypt with: give the --config that has store_keys")
	}
	return withStore(ctx, settings, func(plain store.Store) error {
		tally, err := sealed.Reseal(ctx, plain, settings.Store.Keys)
		switch {
		case err != nil:
			return &exitError{err, exitStore}
		case c.JSON:
			err = printJSON(out, "", &tally, "\n")
		default:
			_, err = fmt.Fprintf(out, "%d resealed, %d unfinished, %d unreadable\n", tally.Resealed, tally.Unfinished, tally.Unreadable)
		}
		if err == nil && tally.Unfinished+tally.Unreadable > 0 {
			return &exitError{errors.New("some records are not under the newest key: keep the older keys, and run this again once every server has the newest first and no key is missing"), exitLeft}
		}
		return err
	})
}
