package payment

import (
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/retry"
)

// call makes a change that the application has asked for, and sends what it begins.
func (s *Service) call(ctx context.Context, c change) (*snapshot, error) {
	hold, err := s.joinGuardedRun(ctx, &c)
	if err != nil {
		return nil, err
	}
	var entered *operation.Account
	defer func() {
		if entered != nil {
			entered.Leave()
		}
	}()
	c.beforeSend = func(account *operation.Account) error {
		if entered == nil && !account.Enter() {
			return fmt.Errorf("%w: %d are waiting for %s", ErrOverloaded, operation.MaxWaiting, account.Name)
		}
		entered = account
		return nil
	}

	state, err := s.update(ctx, c)
	if errors.Is(err, order.ErrUnconfirmedID) || errors.Is(err, order.ErrUnconfirmedCaptures) {
		if err = s.confirmByLookup(ctx, c.target); err == nil {
			state, err = s.update(ctx, c)
		}
	}
	if err != nil {
		return nil, err
	}
	if hold != nil {
		hold.watch(ctx, state)
	}
	if state.begun == nil {
		return state, nil
	}
	return s.send(state.rules.Account.Limiter.Foreground(ctx), state)
}

// send sends the operation that a commit has begun, if any, and records the reply. It outlives a
// caller who hangs up.
func (s *Service) send(ctx context.Context, state *snapshot) (*snapshot, error) {
	call := state.begun
	if call == nil {
		return state, nil
	}
	ctx = context.WithoutCancel(ctx)
	reply := order.Reply{Sent: *call, Reply: state.rules.Account.Send(ctx, call.Operation, call.Describe(), state.clock)}

	// The reply to a call with no key cannot be had again, so it must outlast a short outage.
	limit, cancel := context.WithTimeout(ctx, longestSend)
	defer cancel()
	c := change{target: call.Summary().Target(), provider: call.Summary().Provider, input: reply, updates: reply.OwnUpdates(), from: state}
	return retry.Write(limit, func() (*snapshot, error) {
		defer func() { c.from = nil }()
		return s.update(ctx, c)
	})
}
