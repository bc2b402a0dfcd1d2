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
	for _, step := range steps[min(max(c.After, 0), len(steps)):] {
		if err == nil {
			_, err = fmt.Fprintf(out, "-- %s\n%s\n", step.Name, step.SQL)
		}
	}
	return err
}
