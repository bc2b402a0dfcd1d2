package demo

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/idemtest/sim"
)

// comparison is a scenario, ready to be run by each shop on an order of its own.
type comparison struct {
	title, description string
	without, with      func(ctx context.Context, order string) (column, error)
}

// column is how a scenario went for one shop.
type column struct {
	steps []step
	// verdict is the count that the scenario is about.
	verdict step
	charges []sim.Movement
	// wrong is what the shop got wrong, if anything.
	wrong error
}

type step struct{ label, text string }

func compare(ctx context.Context, p printer, comparisons []comparison) error {
	p.opening()
	var plainCharges, guardedCharges []sim.Movement
	var failures []error
	for i, c := range comparisons {
		order := strconv.Itoa(1001 + i)
		var without, with column
		var shops errgroup.Group
		shops.Go(func() (err error) { without, err = c.without(ctx, order); return err })
		shops.Go(func() (err error) { with, err = c.with(ctx, order); return err })
		if err := shops.Wait(); err != nil {
			return fmt.Errorf("scenario %d: %w", i+1, err)
		}
		p.comparison(i+1, c, without, with)
		plainCharges, guardedCharges = append(plainCharges, without.charges...), append(guardedCharges, with.charges...)
		if with.wrong != nil {
			failures = append(failures, fmt.Errorf("scenario %d: with idem, %w", i+1, with.wrong))
		}
	}
	p.closing(len(comparisons), plainCharges, guardedCharges, len(failures) == 0)
	return errors.Join(failures...)
}
