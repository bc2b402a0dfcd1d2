package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/server/config"
	"github.com/idem/idem/store/sealed"
)

type resealCmd struct{ operatorFlags }

func (c *resealCmd) Run(ctx context.Context, out io.Writer) error {
	location, err := config.LoadStore(c.StoreFlags)
	if err != nil {
		return err
	}
	if location.Keys == nil {
		return errors.New("there is no key to encrypt with: give the --config that has store_keys")
	}
	plain, err := location.OpenExisting(ctx)
	if err != nil {
		return err
	}
	tally, err := sealed.Reseal(ctx, plain, location.Keys, claim.Kind)
	if err = errors.Join(err, plain.Close()); err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(out).Encode(tally)
	}
	_, err = fmt.Fprintf(out, "Resealed %d records. %d unfinished ones are left; keep the older keys until that is 0.\n", tally.Resealed, tally.Unfinished)
	return err
}
