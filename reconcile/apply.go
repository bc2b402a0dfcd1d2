package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// step is updates that wait until the whole file has proved sound.
type step struct {
	// Record is empty for a row that names none.
	Record  string
	Source  payment.Source
	Updates []provider.News
	Rows    []int
	// Finding is that of the last row. If another has replaced it, the step is void.
	Finding span
}

// plan keeps a step for later, if it has anything to apply.
func (r *run) plan(s *step) error {
	if !r.options.Apply || len(s.Updates) == 0 {
		return nil
	}
	at, err := save(r.spool, s)
	r.steps = append(r.steps, at)
	return err
}

func (r *run) apply(ctx context.Context) error {
	r.applied = map[int]bool{}
	for i, at := range r.steps {
		s, err := load[step](r.spool, at)
		// Each step waits for the disk, so progress is told more often.
		if (i+1)%1000 == 0 && r.options.Progress != nil {
			r.options.Progress("findings applied", i+1)
		}
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		if r.findings[s.Rows[len(s.Rows)-1]] != s.Finding {
			continue
		}
		changed, err := r.take(ctx, &s)
		if err != nil {
			return fmt.Errorf("stopped applying at %s, and it is safe to run again: %w", cmp.Or(s.Record, "a row with no record"), err)
		}
		for _, number := range s.Rows {
			r.applied[number] = changed
		}
	}
	return nil
}

func (r *run) take(ctx context.Context, s *step) (changed bool, err error) {
	if s.Record == "" {
		return false, r.payments.Remember(ctx, r.provider, s.Source, s.Updates...)
	}
	before, err := r.versionOf(ctx, s.Record)
	if err != nil {
		return false, err
	}
	// A refund that may be one of idem's own, still unsettled, stays a difference.
	if _, err := r.payments.Apply(ctx, r.provider, s.Source, s.Updates...); err != nil && !errors.Is(err, payment.ErrTooEarly) {
		return false, err
	}
	after, err := r.versionOf(ctx, s.Record)
	return err == nil && after != before, err
}

// versionOf returns zero for a record that has gone. A refund that seemed to be made elsewhere goes
// once it proves to be one of idem's own, which a step can show.
func (r *run) versionOf(ctx context.Context, id string) (int, error) {
	detail, err := r.payments.Detail(ctx, id)
	if errors.Is(err, payment.ErrNotFound) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	return detail.Common().Version, nil
}
