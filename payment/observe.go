package payment

import (
	"context"
	"errors"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// observedCall is a call that the observer has been told of.
type observedCall struct {
	report func(outcome string)
	// isRepeat says that the record which the call would create exists already.
	isRepeat bool
}

// observeCall begins a call for the observer. Defer its end.
func (s *Service) observeCall(ctx context.Context, area observe.Area, name string) (context.Context, *observedCall) {
	ctx, report := observe.Begin(ctx, s.config.Observer, area, name)
	return ctx, &observedCall{report: report}
}

// end reports the call's results. A repeat does not report its record's status, or one payment would count many times.
func (c *observedCall) end(status *Status, err *error) {
	if c.isRepeat && *err == nil {
		c.report(observe.Replayed)
		return
	}
	c.report(outcomeOf(*status, *err))
}

func outcomeOf(status Status, err error) string {
	_, isBadInput := errors.AsType[*provider.InputError](err)
	switch {
	case err == nil && status != "":
		return string(status)
	case isBadInput, errors.Is(err, ErrNotFound):
		return observe.Refused
	case errors.Is(err, ErrMismatch), errors.Is(err, downstream.ErrChanged):
		return observe.Mismatch
	case errors.Is(err, ErrOrderHeld), errors.Is(err, ErrOverCap), errors.Is(err, ErrWrongStatus):
		return observe.Conflict
	case errors.Is(err, ErrOverloaded):
		return observe.Shed
	default:
		return observe.Error
	}
}
