package payment

import (
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/ratelimit"
)

// refreshed is the result of a lookup.
type refreshed struct {
	// snapshot is nil if the lookup left nothing to commit.
	*snapshot
	found bool
}

// refresh asks the provider about lookup.Asked, and commits what it says. If the provider
// cannot be asked, the error is an [ErrLookup].
func (s *Service) refresh(ctx context.Context, account *operation.Account, lookup order.Lookup) (_ refreshed, err error) {
	summary := lookup.Asked.Summary()
	lookup.Updates, err = account.LookUp(ctx, lookup.Asked.Describe())
	if err != nil {
		if _, isBusy := errors.AsType[*ratelimit.BusyError](err); !isBusy {
			s.config.Logger.Warn("a lookup failed", "id", summary.ID, "error", err)
		}
		return refreshed{}, fmt.Errorf("%w: %w", ErrLookup, err)
	}
	found := len(lookup.Updates) > 0
	checksID := lookup.Asked.Attempt != nil && lookup.Asked.Attempt.Facts.IDUnconfirmed
	if !found && !lookup.Audit && !checksID {
		return refreshed{}, nil
	}
	state, err := s.update(ctx, change{target: summary.Target(), input: lookup, updates: lookup.Updates})
	return refreshed{state, found}, err
}

// refreshIfPossible looks a payment up for a caller who is waiting. If the provider cannot be asked,
// it returns the payment as it was.
func (s *Service) refreshIfPossible(ctx context.Context, state *snapshot) (*snapshot, error) {
	account := state.rules.Account
	if account == nil {
		return state, nil
	}
	result, err := s.refresh(account.Limiter.Foreground(ctx), account, order.Lookup{Asked: state.Attempt.Lookup()})
	if errors.Is(err, ErrLookup) || err == nil && result.snapshot == nil {
		return state, nil
	}
	return result.snapshot, err
}

// confirmByLookup looks a payment up before money moves on something that the provider has not
// confirmed, such as an ID that an operator gave it.
func (s *Service) confirmByLookup(ctx context.Context, target order.Target) error {
	detail, err := s.detail(ctx, order.Target{ID: target.ID})
	if err != nil {
		return err
	}
	account, err := s.accounts.Get(ctx, detail.Payment.Provider)
	if err != nil {
		return err
	}
	_, err = s.refresh(account.Limiter.Foreground(ctx), account, order.Lookup{Asked: detail.call.Attempt.Lookup()})
	return err
}
