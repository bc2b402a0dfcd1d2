package payment

import (
	"context"
	"errors"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// observeCall begins a call for the observer. Defer end, with the call's results.
func (s *Service) observeCall(ctx context.Context, area observe.Area, name string) (_ context.Context, end func(*Status, *error)) {
	ctx, report := observe.Begin(ctx, s.config.Observer, area, name)
	return ctx, func(status *Status, err *error) { report(outcomeOf(*status, *err)) }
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
