package main

import (
	"fmt"
	"io"

	"github.com/idem/idem/store/pgstore"
)

type migrationsCmd struct {
	Schema string `default:"idem" help:"The schema that holds idem's tables."`
	After  int    `placeholder:"N" help:"Leave out the first N steps, which are applied already."`
}

func (c *migrationsCmd) Run(out io.Writer) error {
	steps, err := pgstore.Migrations(c.Schema)
	switch {
	case err != nil:
		return err
	case c.After < 0 || c.After > len(steps):
		return fmt.Errorf("--after must be from 0 to %d, the number of steps that this release has", len(steps))
	case c.After == len(steps):
		_, err = fmt.Fprintf(out, "-- Nothing to apply: step %d is the last.\n", c.After)
		return err
	}
	for _, step := range steps[c.After:] {
		if _, err := fmt.Fprintf(out, "-- %s\n%s\n", step.Name, step.SQL); err != nil {
			return err
		}
	}
	return nil
}
