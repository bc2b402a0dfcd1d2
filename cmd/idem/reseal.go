package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/payment"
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
		kinds := []store.Kind{claim.Kind, claim.EffectsKind}
		if prefix := settings.Payments.Prefix; !settings.Store.RequestsOnly() {
			kinds = slices.Concat(kinds, payment.Kinds(prefix), inbox.Kinds(prefix))
			// A store cannot list its kinds, and so its prefixes.
			tell("this covers all requests, and the payments and events of the prefix %q; run it with --prefix for each other one on this store", prefix)
		}
		tally, err := sealed.Reseal(ctx, plain, settings.Store.Keys, kinds...)
		switch {
		case err != nil:
			return &exitError{err, exitStore}
		case c.JSON:
			err = printJSON(out, "", &tally, "\n")
		default:
			_, err = fmt.Fprintf(out, "%d resealed, %d unfinished, %d unreadable\n", tally.Resealed, tally.Unfinished, tally.Unreadable)
		}
		if err == nil && tally.Unfinished+tally.Unreadable > 0 {
			return &exitError{errors.New("some records are not under the newest key: keep the older keys, and run this again once they are settled or their key is given"), exitLeft}
		}
		return err
	})
}
