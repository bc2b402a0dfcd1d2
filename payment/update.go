package payment

import (
	"context"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// change is an input to an order, with what it takes to load and commit it.
type change struct {
	target order.Target
	input  order.Input
	// provider names the account of an attempt that may not exist yet.
	provider string
	// refundCase is set by the call that may create a refund.
	refundCase string
	// updates are the provider's in the input, whose refunds must be loaded.
	updates []provider.News
	// from stands in for the first read. It is what this goroutine has just committed.
	from *snapshot

	// beforeSend, if it is set, can refuse a decision that begins an operation.
	beforeSend func(*operation.Account) error
	// onIDConflict, if it is set, refuses a decision that gives the payment another payment's ID.
	onIDConflict func(owner ID) error
	// creator, if it is set, is the call that would create the target. It learns whether it is a repeat.
	creator *observedCall
	// rewrite stores the target even if nothing changes, because a lease has moved its due time.
	rewrite bool
}

// update loads an order, decides, and commits. It decides again if another change came first.
func (s *Service) update(ctx context.Context, c change) (*snapshot, error) {
	state, conflicts, err := s.updateInTurn(ctx, &c)
	// The other payment's order has a lock of its own, so it is told only after this one's is free.
	for providerID, owner := range conflicts {
		input := order.IDConflict{ProviderID: providerID, With: c.target.ID}
		if _, err := s.update(ctx, change{target: order.Target{ID: owner}, input: input}); err != nil {
			s.config.Logger.Warn("could not flag a payment whose ID another has too", "id", owner.String(), "error", err)
		}
	}
	return state, err
}

func (s *Service) updateInTurn(ctx context.Context, c *change) (_ *snapshot, conflicts map[string]ID, _ error) {
	unlock, err := s.locks.lock(ctx, c.target.OrderStoreID())
	if err != nil {
		return nil, nil, err
	}
	defer unlock()

	var begun *order.Call
	for from := c.from; ; from = nil {
		before, err := s.loadFor(ctx, c, from)
		if err != nil {
			return nil, nil, err
		}
		// A commit that seemed to lose a race may have won it, with its acknowledgement lost.
		if begun != nil && before.resume(*begun) {
			return before, conflicts, nil
		}
		if c.creator != nil {
			_, absent := before.Unfinished(c.target)
			c.creator.isRepeat = absent == nil
		}
		var decision order.Decision
		if decision, conflicts, err = s.decide(ctx, c, before); err != nil {
			return nil, nil, err
		}
		begun = decision.Send
		after, err := s.commit(ctx, c, before, &decision)
		// If nothing was written, only a read shows that the order is still as it was.
		if isCurrent := after != nil && (from == nil || after.version != from.version); isCurrent || err != nil {
			return after, conflicts, err
		}
	}
}

// decide applies the rules, and claims the IDs that the payment has learnt from its provider. It
// also returns the owners of those that are newly found to be other payments'.
func (s *Service) decide(ctx context.Context, c *change, before *snapshot) (order.Decision, map[string]ID, error) {
	decision, err := before.rules.Decide(before.Order, c.input, before.clock.Now)
	if err != nil {
		return decision, nil, err
	}
	if call := decision.Send; call != nil {
		call.Sender = int64(store.NewVersion())
		if c.beforeSend != nil {
			err = c.beforeSend(before.rules.Account)
		}
	}
	if err != nil || decision.Order.Attempt == nil || len(decision.Order.Attempt.Unclaimed) == 0 {
		return decision, nil, err
	}

	owners, err := s.claimAll(ctx, decision.Order.Attempt)
	if err != nil {
		return decision, nil, err
	}
	conflicts := map[string]ID{}
	for providerID, owner := range owners {
		if owner == c.target.ID || before.Attempt != nil && before.Attempt.HasConflictOn(providerID) {
			continue
		}
		if c.onIDConflict != nil {
			return decision, nil, c.onIDConflict(owner)
		}
		conflicts[providerID] = owner
	}
	return before.rules.ApplyClaims(decision, owners, before.clock.Now), conflicts, nil
}
