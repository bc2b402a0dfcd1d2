package demo

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/idemtest/sim"
)

// act is a scene, ready to be played by each shop on an order of its own.
type act struct {
	title, story  string
	without, with func(ctx context.Context, order string) (column, error)
}

// column is how a scene went for one shop.
type column struct {
	steps []step
	// verdict is the count that the scene is about.
	verdict step
	charges []sim.Movement
	// wrong is what the shop got wrong, if anything.
	wrong error
}

type step struct{ label, text string }

func compare(ctx context.Context, p printer, acts []act) error {
	p.opening()
	var plainCharges, guardedCharges []sim.Movement
	var failures []error
	for i, act := range acts {
		order := strconv.Itoa(1001 + i)
		var without, with column
		var shops errgroup.Group
		shops.Go(func() (err error) { without, err = act.without(ctx, order); return err })
		shops.Go(func() (err error) { with, err = act.with(ctx, order); return err })
		if err := shops.Wait(); err != nil {
			return fmt.Errorf("scene %d: %w", i+1, err)
		}
		p.act(i+1, act, without, with)
		plainCharges, guardedCharges = append(plainCharges, without.charges...), append(guardedCharges, with.charges...)
		if with.wrong != nil {
			failures = append(failures, fmt.Errorf("scene %d: with idem, %w", i+1, with.wrong))
		}
	}
	p.closing(len(acts), plainCharges, guardedCharges, len(failures) == 0)
	return errors.Join(failures...)
}
